# Measured by 'banyan kb calibrate'. Run that again rather than edit this.
format: 1
depends_on_data: false
alternatives:
  - network: mesh
    code: 'gather.c'
    types: [uint8, uint16, int32, float32]
    witness: [57992, 250590, 213052, 149576]
    run:
      k: [389.8, 415.1, 408.4, 424.1]
      k * (size ^ 2) * block_rows(X): [30, 32.82, 33.09, 34.3]
      k * (size ^ 2) * block_rows(X) * floor(block_columns(X) / 4): [13.47, 13.07, 13.4, 12.47]
      k * (size ^ 2) * block_rows(X) * max(block_columns(X) % 4, (N % block_columns(X)) % 4): [8.566, 9.109, 7.441, 9.516]
      k * block_rows(X) * floor(block_columns(X) / 4): [13.12, 13.42, 13.98, 13.86]
      k * block_rows(X) * max(block_columns(X) % 4, (N % block_columns(X)) % 4): [7.181, 10.12, 11.12, 4.613]
      k * (size - 1) * block_columns(X): [6.355, 7.049, 5.393, 7.381]
      vote * (size ^ 2) * block_rows(X): [6.387, 5.366, 5.542, 5.045]
      block_rows(X): [92.69, 77.89, 61.75, 86.37]
      vote * (size ^ 2) * block_rows(X) * block_columns(X): [0.3195, 0.3845, 0.3809, 0.4185]
      vote * (size ^ 2) * (columns(X) % block_columns(X) > 0): [20.49, 19.53, 32.06, 20.83]
      vote: [96.91, 63.63, 76.09, 66.56]
  - network: cube
    code: 'gather.c'
    types: [uint8, uint16, int32, float32]
    witness: [2123053, 175424, 578276, 264908]
    run:
      k: [471.1, 448.5, 464.6, 516.3]
      k * (size ^ 2) * block_rows(X): [32.51, 34.63, 33.9, 32.3]
      k * (size ^ 2) * block_rows(X) * floor(block_columns(X) / 4): [12.85, 13.06, 13.38, 13.34]
      k * (size ^ 2) * block_rows(X) * max(block_columns(X) % 4, (N % block_columns(X)) % 4): [8.947, 9.956, 9.801, 9.964]
      k * block_rows(X) * floor(block_columns(X) / 4): [14.56, 13.48, 14.79, 13.41]
      k * (size - 1) * block_columns(X): [10.03, 7.007, 9.365, 5.225]
      vote * (size ^ 2) * block_rows(X): [6.012, 5.646, 5.935, 5.515]
      vote * block_rows(X) * max(block_columns(X) % 4, (N % block_columns(X)) % 4): [2.215, 4.193, 4.608, 4.302]
      vote * (size ^ 2) * block_rows(X) * block_columns(X): [0.3263, 0.3294, 0.2752, 0.3802]
      vote * block_rows(X): [9.786, 13.57, 10.23, 8.905]
      vote * size: [37.9, 30.72, 36.97, 46.68]
  - network: ring
    code: 'gather.c'
    types: [uint8, uint16, int32, float32]
    witness: [126900, 69468, 157345, 6564]
    run:
      k: [363.1, 415.4, 362.4, 402.7]
      k * (size ^ 2) * block_rows(X): [33.4, 25.33, 29.23, 30.92]
      k * (size ^ 2) * block_rows(X) * floor(block_columns(X) / 4): [13.6, 14.06, 13.41, 13.26]
      k * (size ^ 2) * block_rows(X) * max(block_columns(X) % 4, (N % block_columns(X)) % 4): [9.59, 9.245, 11.22, 11.3]
      k * block_rows(X) * floor(block_columns(X) / 4): [13.01, 11.76, 13.32, 12.19]
      k * (size - 1) * block_columns(X): [4.228, 4.508, 4.562, 4.183]
      k * (size - 1): [40.14, 130.1, 89.42, 94.08]
      vote * (size ^ 2) * block_rows(X): [3.903, 8.538, 4.864, 4.319]
      vote * (size ^ 2) * block_rows(X) * block_columns(X): [0.266, 0.2208, 0.3171, 0.3274]
      vote: [61.57, 49.32, 76.45, 55.98]
      k * block_rows(X): [5.575, 23.03, 15.29, 22.11]
      block_columns(X): [3.905, 4.325, 4.279, 5.759]
      max(block_columns(X) % 4, (N % block_columns(X)) % 4): [109.5, 173.4, 87.28, 33.04]
      vote * block_rows(X) * block_columns(X): [0.09277, 0.2282, 0.01445, 0.09262]
      vote * (size ^ 2) * block_columns(X): [0.2216, 0.1158, 0.07599, 0.1309]
      vote * block_rows(X) * size: [10.78, 2.324, 6.827, 5.471]
      (size ^ 2): [19.52, 0, 24.37, 21.69]
