format: 1
name: Top-Down-Probe
summary: >-
  Tests each placing against the depth image D and the intensity image X. It gives the number of the
  model that has the fewest parts missing and then the most evidence, and that model's parts. The
  number is -1, with no parts, if every model lacks over a quarter.

parameters:
  - {name: placings, direction: in, types: [float32], shape: [R, 10], may_be_empty: true}
  - {name: D, direction: in, types: [uint16, int32, float32], shape: [M, N]}
  - {name: X, direction: in, types: [uint8], shape: D}
  - {name: model, direction: out, type: int32, shape: []}
  - {name: parts, direction: out, type: float32, shape: [32, 10], list: true}
options:
  - {name: tolerance, default: 80, summary: How far a pixel of a part may be from its depth.}
requires:
  - {that: tolerance >= 1, message: tolerance must be at least 1}
failures:
  1: a model has over 32 parts; the placings of one part must follow one another
specialise: D
trials: none

alternatives:
  - network: mesh
    mode: mimd
    code: probe.c
    layouts: {placings: replicated, D: tiles, X: tiles, model: root, parts: root}
    pes: M * N / 4096
    scratch: 4 * R
    time: 2000 * k + 150 * k * R + 2500 * k * R / sqrt(P)
