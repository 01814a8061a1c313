# Measured by 'banyan kb calibrate'. Run that again rather than edit this.
format: 1
depends_on_data: false
alternatives:
  - network: mesh
    code: 'gradient.c'
    types: [uint8, uint16, int32, float32]
    witness: [67916, 140014, 815408, 34880]
    run:
      k: [592.8, 565.9, 599.4, 600.4]
      k * block_rows(X) * max(block_columns(X) % 4, (N % block_columns(X)) % 4): [45, 59.6, 156.5, 58.39]
      k * (block_rows(X) + block_columns(X)): [10.31, 13.46, 23.79, 11.37]
      vote * block_rows(X) * block_columns(X): [0.5296, 0.6112, 8.495, 0.6206]
      k * block_rows(X) * floor(block_columns(X) / 4): [135.5, 189.7, 595.8, 186.5]
      vote: [82.79, 97.03, 81.34, 79.46]
      vote * max(block_columns(X) % 4, (N % block_columns(X)) % 4): [26.33, 18.84, 22.21, 22.78]
      vote * (block_rows(X) + block_columns(X)): [3.057, 1.968, 0, 2.293]
  - network: cube
    code: 'gradient.c'
    types: [uint8, uint16, int32, float32]
    witness: [165192, 24132, 294240, 298040]
    run:
      k: [808.8, 794.6, 849.5, 765]
      k * block_rows(X) * max(block_columns(X) % 4, (N % block_columns(X)) % 4): [49.01, 61.89, 158.3, 60.86]
      vote * (block_rows(X) + block_columns(X)): [3.604, 4.723, 6.234, 5.383]
      k * block_rows(X) * floor(block_columns(X) / 4): [136.8, 95.62, 303.2, 94.19]
      vote * block_rows(X) * block_columns(X): [0.49, 0.4115, 7.398, 0.3709]
      (P > 1): [496.6, 441.7, 333.1, 388.7]
      k * block_columns(X): [7.322, 6.681, 10.45, 6.617]
      vote * max(block_columns(X) % 4, (N % block_columns(X)) % 4): [8.948, 12.79, 22.62, 19.56]
      k * (P > 1) * block_rows(X) * floor(block_columns(X) / 4): [0, 96.45, 305.9, 95.01]
  - network: ring
    code: 'gradient.c'
    types: [uint8, uint16, int32, float32]
    witness: [235496, 138796, 212783, 38920]
    run:
      k: [567.8, 562.1, 585.3, 552]
      k * block_rows(X) * block_columns(X): [16.64, 23.36, 73.9, 22.93]
      k * block_rows(X) * max(block_columns(X) % 4, (N % block_columns(X)) % 4): [29.77, 36.79, 77.36, 36.85]
      k * (block_rows(X) + block_columns(X)): [11.52, 11.78, 16.12, 11.02]
      vote * block_rows(X) * block_columns(X): [0.4742, 0.4772, 7.792, 0.542]
      vote: [49.32, 74.32, 65.09, 58.18]
      max(block_columns(X) % 4, (N % block_columns(X)) % 4): [80.51, 86.81, 154, 89.67]
      vote * (block_rows(X) + block_columns(X)): [2.69, 2.834, 2.157, 2.541]
      1: [351.4, 205, 229.7, 376.2]
      k * block_rows(X) * floor(block_columns(X) / 4): [69.29, 97.37, 308.8, 95.58]
