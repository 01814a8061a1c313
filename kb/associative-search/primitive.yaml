format: 1
name: Associative-Search
summary: >-
  Where X equals the key: a list of positions in the flattened array, from 0 and ascending.

parameters:
  - {name: X, direction: in, types: [uint8, uint16, int32, float32], shape: any, may_be_empty: true}
  - {name: key, direction: in, scalar: real}
  - {name: Y, direction: out, type: int32, shape: [bound], list: true}

options:
  - {name: most, default: 1024, summary: The most positions that may be found.}

let:
  bound: min(most, count(X))

requires:
  - {that: most >= 1, message: most must be at least 1}

# The level buses count and order the responders, so one alternative serves every box.
alternatives:
  - network: mesh
    mode: simd
    code: search.c
    layouts: {X: blocks, Y: root}
    pes: count(X) / 64
    scratch: 4 * (min(bound, block_columns(X)) + 4)
    time: 200 * k + 10 * k * block_columns(X) + 2 * k * min(P, bound)
