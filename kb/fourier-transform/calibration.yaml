# Measured by 'banyan kb calibrate'. Run that again rather than edit this.
format: 1
depends_on_data: false
alternatives:
  - network: cube
    code: 'spread.c'
    types: [uint8, uint16, int32, float32, complex64]
    witness: [483768, 80946, 120232, 55312, 132062]
    run:
      k: [853.9, 741, 866.5, 930.1, 825.8]
      k * log2(P) * transforms: [217, 233.5, 241.5, 216.4, 215]
      k * (log2(P) + 7) * if(smooth and ((N % P) == 0), (vectors * N) / P, ((2 * vectors) + 1) * (2 ^ ceil(log2(ceil((2 * N) / P))))): [23.31, 22.87, 22.96, 23.38, 23.71]
      vote * (log2(P) + 7) * block_rows(X) * block_columns(X): [0.7053, 0.7634, 1.022, 0.7853, 1.414]
      vote * log2(P) * (log2(P) + 7) * if(smooth and ((N % P) == 0), (vectors * N) / P, ((2 * vectors) + 1) * (2 ^ ceil(log2(ceil((2 * N) / P))))): [0.3662, 0.3257, 0.389, 0.3699, 0.2455]
      k * if(smooth and ((N % P) == 0), (vectors * N) / P, ((2 * vectors) + 1) * (2 ^ ceil(log2(ceil((2 * N) / P))))) * smooth: [37.16, 38.05, 24.38, 25.96, 18.34]
      vote * transforms: [75.92, 125.7, 78.89, 136.2, 180.6]
      k * if(smooth and ((N % P) == 0), (vectors * N) / P, ((2 * vectors) + 1) * (2 ^ ceil(log2(ceil((2 * N) / P))))) * padded: [0.002299, 0.00507, 0.002927, 0.003687, 0.004104]
      k * max(block_columns(X) % 4, columns(X) % block_columns(X) % 4): [712.2, 776.9, 282.1, 302.8, 748.8]
  - network: mesh
    code: 'spread.c'
    types: [uint8, uint16, int32, float32, complex64]
    witness: [215923, 308476, 789968, 1519516, 2331648]
    run:
      k: [723.7, 384.8, 428.2, 704.9, 368.1]
      k * transforms * sqrt(P): [119.9, 99.61, 157.4, 168, 178.4]
      k * (sqrt(P) + 3) * if(smooth and ((N % P) == 0), (vectors * N) / P, ((2 * vectors) + 1) * (2 ^ ceil(log2(ceil((2 * N) / P))))): [43.15, 42.98, 43.24, 43.18, 44.02]
      k * block_rows(X) * block_columns(X): [42.32, 3.743, 42.52, 32.08, 39.54]
      vote * sqrt(P) * if(smooth and ((N % P) == 0), (vectors * N) / P, ((2 * vectors) + 1) * (2 ^ ceil(log2(ceil((2 * N) / P))))): [7.693, 7.786, 6.767, 6.934, 6.409]
      vote * vectors: [161.5, 57.51, 270.7, 199.5, 185.3]
      k * transforms * smooth: [425.4, 1351, 490.1, 291.4, 325.9]
      k * block_columns(X): [30.89, 62.32, 14.03, 42.62, 39.41]
  - network: ring
    code: 'rows.c'
    types: [uint8, uint16, int32, float32, complex64]
    witness: [23930, 4226116, 998417, 262412, 765964]
    run:
      k: [768.9, 795.1, 866.5, 910.8, 837]
      k * ((padded * log2(padded)) + 15) * transforms * block_rows(X) * (1 / rows(X)): [7.293, 8.223, 7.761, 7.574, 7.161]
      block_rows(X): [308.5, 112.3, 191, 102, 41.49]
      k * transforms * block_rows(X) * (1 / rows(X)) * N * (block_columns(X) % 4): [11.08, 9.964, 12.42, 11.79, 11]
      k * padded * if(smooth, 1, 6) * if(smooth, 1, 6): [4.012, 3.586, 3.817, 3.853, 4.302]
      padded: [43.26, 34.14, 20.39, 23.77, 19.06]
batch:
  network: ring
  code: 'rows.c'
  types: [uint8, uint16, int32, float32, complex64]
  witness: [49312, 47310, 45052, 110712, 76089]
  run:
    k: [946.7, 884.5, 750.9, 847.9, 827.7]
    k * padded * if(smooth, 1, 6): [17.52, 12.02, 21.89, 19.97, 17.6]
    k * ((padded * log2(padded)) + 15) * transforms * ceil(calls / P): [6.588, 7.578, 7.273, 6.789, 6.035]
    k * transforms * ceil(calls / P) * N * max(block_columns(X) % 4, columns(X) % block_columns(X) % 4): [12, 8.248, 6.6, 9.104, 11.49]
    k * log2(P) * transforms * ceil(calls / P) * max(block_columns(X) % 4, columns(X) % block_columns(X) % 4): [2.543, 16.64, 11.53, 13.2, 2.4]
    if(smooth, 1, 6) * block_rows(X) * block_columns(X): [23.98, 9.962, 17.67, 21.54, 17.08]
