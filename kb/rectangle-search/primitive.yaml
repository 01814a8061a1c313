format: 1
name: Rectangle-Search
summary: >-
  Looks in the votes of Hough-Transform for the four sides of each part that is only expected, and
  replaces it by its likeliest placings, the best first. Other rows are copied.

parameters:
  - {name: votes, direction: in, types: [int32], shape: [distances, 180]}
  - {name: matches, direction: in, types: [float32], shape: [R, 10], may_be_empty: true}
  - {name: placings, direction: out, type: float32, shape: [R * tries, 10], list: true}
options:
  - {name: reach, default: 12, summary: How many pixels from the expected place to look.}
  - {name: tries, default: 6, summary: The most placings of one part.}
requires:
  - {that: reach >= 0 and reach <= 32, message: reach must be from 0 to 32}
  - {that: tries >= 1, message: tries must be at least 1}
trials: none

alternatives:
  - network: ring
    mode: mimd
    code: search.c
    layouts: {votes: columns, matches: replicated, placings: rank-rows}
    pes: 180
    scratch: (624 + 40 * tries) * ceil(R / P)
    time: >-
      3000 * k + 100 * k * R + 50 * k * (reach + 2) * R * block_columns(votes)
      + 1500 * k * tries * ceil(R / P)
