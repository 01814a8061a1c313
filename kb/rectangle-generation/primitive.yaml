format: 1
name: Rectangle-Generation
summary: >-
  A rectangle for each region that shows three of its corners, from the list of Corner-Detection.
  They form a right angle, and the rectangle that they span holds all the region's other corners.

parameters:
  - {name: corners, direction: in, types: [int32], shape: [N, 5], may_be_empty: true}
  - {name: rectangles, direction: out, type: float32, shape: [most, 10], list: true}
options:
  - {name: shortest, default: 10, summary: The least length of a side.}
  - {name: most, default: 128, summary: The most rectangles that there is room for.}
requires:
  - {that: shortest >= 1 and most >= 1, message: shortest and most must be at least 1}
trials: none

alternatives:
  - network: tree
    mode: mimd
    code: generate.c
    layouts: {corners: replicated, rectangles: root}
    pes: N / 16
    scratch: 40 * min(most, ceil(N / P))
    time: 2000 * k + 35 * k * N + 400 * k * N / P + 0.2 * k * N * N / P
