name: garage
environment:
  min: [0, 0]
  max: [4, 3]
  obstacles:
    - type: box
      center: [3.2, 1.85]
      size: [1.2, 0.1]
    - type: box
      center: [3.2, 1.15]
      size: [1.2, 0.1]
    - type: sphere
      center: [1.6, 1.3]
      size: [0.3]
robots:
  - type: unicycle1_v0
    start: [0.5, 0.5, 1.5]
    goal: [3.3, 1.5, 0]
