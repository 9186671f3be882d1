# Research capability, in the setting of the T-S fuzzy network paper: several professors rate each teacher,
# and scores fall into five levels. The cuts between the levels are the paper's; the indicator list is Lectern's own.
name: research-capability

columns:
  teacher: teacher
  department: department
  # One overall rating per expert. Their mean is learned, and their agreement is reported as kappa.
  ratings: [expert_1, expert_2, expert_3]
  audit: [age_group]
  indicators:
    - journal_articles
    - conference_papers
    - books
    - citations
    - national_projects
    - regional_projects
    - funding
    - patents
    - research_awards
    - doctoral_students

# The indicators are counts, so only the rating has a scale.
ratingScale: [0, 100]

bands: papers

# Of the models within noise of the best, take the simplest. As in the paper, it need not be monotone.
search:
  prefer: simplest
  monotone: false
