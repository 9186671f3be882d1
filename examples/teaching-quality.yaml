# Teaching quality, in the setting of the GA-SVM paper: 16 indicators on 0-100, and a grade as the rating.
# The indicator list, its four groups and the grade words are Lectern's own, not the paper's.
name: teaching-quality

columns:
  teacher: teacher
  section: section
  rating: overall
  indicators:
    # Attitude
    - preparation
    - punctuality
    - patience
    - homework_feedback
    # Content
    - clear_objectives
    - accuracy
    - key_points
    - links_to_practice
    # Method
    - explanation
    - interaction
    - use_of_media
    - classroom_order
    # Effect
    - student_interest
    - understanding
    - problem_solving
    - independent_study

scale: [0, 100]

# Worst first. A rating with any other word is an error.
grades: [fail, pass, good, excellent]

# The paper's method, and those that it is compared with, unconstrained as in the paper.
search:
  models: [ga-svm, svm, naive-bayes, knn, decision-tree]
  monotone: false
