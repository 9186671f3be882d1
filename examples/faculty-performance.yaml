# Faculty performance, in the setting of the ANFIS and factor analysis paper: 29 indicators on 0-100 and an
# overall rating by experts. The indicator list and its five groups are Lectern's own, not the paper's.
name: faculty-performance

columns:
  teacher: teacher
  department: department
  rating: overall
  audit: [gender]
  indicators:
    # Teaching
    - lesson_planning
    - clarity
    - student_engagement
    - assessment_design
    - feedback_quality
    - use_of_technology
    # Research
    - publications
    - citation_impact
    - funded_projects
    - conference_papers
    - research_collaboration
    - knowledge_transfer
    # Students' development
    - thesis_supervision
    - academic_advising
    - learning_gains
    - course_completion
    - competition_coaching
    - career_guidance
    # Service
    - committee_work
    - curriculum_development
    - peer_review
    - community_outreach
    - industry_links
    - mentoring_colleagues
    # Professional conduct
    - reliability
    - academic_integrity
    - teamwork
    - continuing_education
    - openness_to_feedback

scale: [0, 100]

# As in the papers: five grades, and the most accurate model whether or not it is monotone.
ratedBy: panel
bands: papers
search:
  monotone: false

# The paper's retention rule.
factors:
  loading: 0.6
  communality: 0.5
