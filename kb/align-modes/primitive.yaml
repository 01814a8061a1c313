format: 1
name: Align-Modes
summary: >-
  From what Eigen gives for two proximity matrices, each point's coordinates in the strongest modes:
  a row of F for each point of the first shape, and of G for the second. The second's modes are
  signed and mixed to agree with the first's, and weak modes are damped.

parameters:
  - {name: A_values, direction: in, types: [float32], shape: [M]}
  - {name: A_vectors, direction: in, types: [float32], shape: [M, M]}
  - {name: B_values, direction: in, types: [float32], shape: [N]}
  - {name: B_vectors, direction: in, types: [float32], shape: [N, N]}
  - {name: F, direction: out, type: float32, shape: [M, K]}
  - {name: G, direction: out, type: float32, shape: [N, K]}
options:
  - {name: modes, default: 16, summary: "How many modes to use, if both shapes have that many."}
let:
  K: min(modes, M, N)
requires:
  - {that: modes >= 1, message: modes must be at least 1}
failures:
  1: the values must rise to a positive one, and the vectors be finite, as Eigen gives them
# `time` is fitted to real outlines. How soon a choice of signs is given up depends on them.
trials: none

alternatives:
  - network: mesh
    mode: mimd
    code: align.c
    layouts:
      {A_values: replicated, A_vectors: distributed, B_values: replicated, B_vectors: distributed,
       F: distributed, G: distributed}
    pes: M * N / 64
    # The modes at three sets of points; the distances; the mixture, vectors and lines.
    scratch: >-
      4 * K * (block_rows(F) + block_rows(G) + block_columns(B_vectors)) +
      4 * (block_rows(F) + 1) * block_columns(B_vectors) + 4 * K * (K + 9) + 4 * N +
      56 * block_rows(F) + 20 * (grid_rows(F) + grid_columns(F))
    time: >-
      46 * k * K * sqrt(busiest_cells(A_vectors) * busiest_cells(B_vectors)) +
      140 * k * K * busiest_rows(F) + 140 * k * K * busiest_rows(F) * (grid_columns(F) > 1) +
      2500 * k * K + 2100 * k_fastest * K + 79 * k_fastest * K * grid_rows(F) +
      89 * k_fastest * K * grid_columns(F) + 31 * k * K * busiest_cells(G)
