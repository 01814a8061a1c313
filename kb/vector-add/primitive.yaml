format: 1
name: Vector-Add
summary: >-
  The sums of corresponding elements. Integers widen: uint8 and uint16 to int32, and int32 to int64.

parameters:
  - {name: X, direction: in, types: [uint8, uint16, int32, int64, float32, complex64], shape: any}
  - {name: Y, direction: in, types: [uint8, uint16, int32, int64, float32, complex64], shape: X}
  - name: Z
    direction: out
    type: if(max(type(X), type(Y)) <= uint16, int32, max(type(X), type(Y), int64))
    shape: X
failures:
  1: a sum is too large for int64; scale the data down, or give it as float32

passes: {split: [X, Y, Z]}

# Nothing is sent, so one alternative serves every box.
alternatives:
  - network: mesh
    mode: simd
    code: add.c
    layouts: {X: any, Y: X, Z: X}
    shares: speed
    pes: count(X) / 64
    time: 150 * k + 6 * k * count(X) / P + 30 * k * block_rows(X)

batch:
  network: mesh
  mode: simd
  code: add.c
  pes: calls
  time: 150 * k + 6 * k * count(X) * block_rows(X) + 30 * k * block_rows(X)
