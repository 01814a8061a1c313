format: 1
name: Shape-Areas
summary: >-
  The area of each shape. A row is a kind and two lengths: 0 for a circle with its radius first, 1
  for a rectangle, 2 for a triangle with its base and height.

parameters:
  - {name: shapes, direction: in, types: [int32, float32], shape: [N, 3]}
  - {name: areas, direction: out, type: float32, shape: [N]}

failures:
  1: a shape's kind must be 0, 1 or 2

alternatives:
  - network: mesh
    mode: simd
    streams: 3
    code: areas.c
    layouts: {shapes: rank-rows, areas: blocks}
    pes: N
    time: 200 * k + 30 * k * block_rows(shapes) + 20 * k * block_rows(shapes) / streams
