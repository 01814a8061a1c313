format: 1
name: Graph-Matching
summary: >-
  Fits each model to the rectangles, by their sizes, greys, links and depths in D. For each model
  that has two parts among them, the best first, it lists every part as seen or as expected.

parameters:
  - {name: rectangles, direction: in, types: [float32], shape: [R, 10], may_be_empty: true}
  - {name: D, direction: in, types: [uint16, int32, float32], shape: [M, N]}
  - {name: models, direction: in, types: [int32, float32], shape: [parts, 9]}
  - {name: matches, direction: out, type: float32, shape: [parts, 10], list: true}
options:
  - {name: reach, default: 14, summary: How many pixels a part may be from the end of its link.}
  - {name: tolerance, default: 90, summary: How far it may be from its depth.}
requires:
  - {that: reach >= 1 and tolerance >= 1, message: reach and tolerance must be at least 1}
failures:
  1: a model's number must be whole, from 0 to 16777215, and its rows must follow one another
  2: a model must have 2 to 32 parts, in rows that follow one another
  3: a part's parent must be 0, or the number of an earlier part of its model, counted from 1
  4: a part's width must be at least 1, and no more than its length
  5: >-
    a part's grey must be from 0 to 255; the columns are model, parent, dx, dy, length, width, angle,
    grey and depth, in that order
  6: a part has a number that is not finite
specialise: D
trials: none

alternatives:
  - network: mesh
    mode: mimd
    code: match.c
    layouts: {rectangles: replicated, D: tiles, models: replicated, matches: root}
    pes: parts
    scratch: 24 * R + 60 * parts + 2 * min(parts, 32) * R
    time: 3000 * k + 300 * k * R + 150 * k * parts + 1000 * k * R * ceil(parts / P)
