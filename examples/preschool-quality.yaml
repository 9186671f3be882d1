# Preschool quality, in the setting of the AHP and fuzzy comprehensive evaluation paper. It needs no ratings.
# The tree and its judgements are Lectern's own illustration, not the paper's: replace them with your experts'.
name: preschool-quality

columns:
  teacher: teacher

# The paper's method, graded on its five levels. Without this line, the score is the weighted mean.
method: fce

scale: [0, 100]
scales:
  children_per_adult: [2, 20]
  free_play_share: [0, 1]

# The leaves are the indicators. [a, b, 3] says that a matters three times as much as b.
tree:
  name: quality
  judgements:
    # One list per expert.
    - [[teaching, care, 2], [teaching, environment, 3], [care, environment, 2]]
    - [[teaching, care, 1], [teaching, environment, 3], [care, environment, 3]]
  children:
    - name: teaching
      judgements:
        - [interaction, activity_design, 2]
        - [interaction, free_play_share, 4]
        - [activity_design, free_play_share, 2]
      children:
        - interaction
        - activity_design
        - { name: free_play_share, best: 0.4 }
    - name: care
      children:
        - { name: safety, weight: 2 }
        - { name: health, weight: 1 }
        - { name: children_per_adult, weight: 1, reverse: true }
    # Without judgements or weights, the children count equally.
    - name: environment
      children: [space, materials, family_contact]
