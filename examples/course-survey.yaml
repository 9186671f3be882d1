# A course survey with a row per student's response. Its 15 items in three groups follow the setting of the
# HMIPSO-BP paper, which does not print its items: these are Lectern's own.
name: course-survey

columns:
  teacher: instructor
  section: course
  department: department
  enrolled: enrolled
  rating: overall
  indicators:
    # Content
    - clear_goals
    - organisation
    - subject_knowledge
    - examples
    - useful_assignments
    # Methods
    - explanations
    - pace
    - encourages_questions
    - availability
    - timely_feedback
    # Effectiveness
    - interest
    - amount_learned
    - practical_use
    - independent_thinking
    - confidence

scale: [1, 5]
likert: [Strongly disagree, Disagree, Neutral, Agree, Strongly agree]
notApplicable: [99]
minResponses: 5

# `overall` is the students' own answer, so it is the score. A class in which under a tenth responded gets none.
ratedBy: students
minResponseRate: 10%

calendar:
  timeZone: America/Toronto
  terms:
    # Every year. {year} is the year in which the term closes.
    - { term: "{year}-Winter", closes: 05-15T18:00 }
    - { term: "{year}-Summer", closes: 09-15T18:00 }
    - { term: "{year-1}-Fall", closes: 01-15T18:00 }
