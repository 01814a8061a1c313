format: 1
name: QR-Iteration
summary: >-
  The eigenvalues, ascending, of the symmetric tridiagonal T that Tridiagonal-Reduction gives, and Q
  times its eigenvectors.

parameters:
  - {name: d, direction: in, types: [float32], shape: [N]}
  - {name: e, direction: in, types: [float32], shape: [N]}
  - {name: Q, direction: in, types: [float32], shape: [N, N]}
  - {name: values, direction: out, type: float32, shape: [N]}
  - {name: vectors, direction: out, type: float32, shape: [N, N]}
options:
  - {name: sweeps, default: 30, summary: The most sweeps for one eigenvalue.}
let:
  batch: min(512, 2 * N + 16)  # Words of rotations that travel together.
requires:
  - {that: sweeps >= 1 and sweeps <= 1000, message: sweeps must be from 1 to 1000}
failures:
  1: d, e or Q holds a NaN or an infinity
  2: the QR iteration has not converged; allow more sweeps
  3: an eigenvalue is too large for float32; scale the matrix down
trials: none  # They are too small to show the cubic term; `time` was fitted up to order 300.

alternatives:
  - network: mesh
    mode: mimd
    code: iterate.c
    layouts: {d: blocks, e: blocks, Q: distributed, values: blocks, vectors: distributed}
    pes: N / 2
    # Two batches or the tables, and a fastest PE's band, with its share of what others cannot take.
    scratch: >-
      4 * max(2 * batch, N + 2 * block_rows(Q)) +
      4 * N * min(N + 2, ceil((N + 16) * speed_ratio / capacity) + 1)
    # The rotations of a random matrix, at the pace of the master or else of the bands, to which
    # making and forwarding add as much as 12 + 1.9 P rows would; moving Q; sorting; setting up.
    time: >-
      0.861 * N * (N + 8.8) * max(60 * k_fastest, 5 * k * (N + 12 + 1.9 * P) / capacity) +
      34.2 * k * busiest_cells(Q) + 425 * k_fastest * N + 223 * k * box_levels
