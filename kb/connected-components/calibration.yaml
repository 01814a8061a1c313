# Measured by 'banyan kb calibrate'. Run that again rather than edit this.
format: 1
depends_on_data: true
alternatives:
  - network: mesh
    code: 'components.c'
    types: [uint8, uint16, int32, float32]
    witness: [339548, 600322, 1633016, 480484]
    run:
      k: [3543, 5616, 5811, 6030]
      k * block_rows(X) * block_columns(X): [105.5, 94.25, 97.7, 94.88]
      P: [1135, 806.1, 793.7, 444.6]
      k * log2(P) * block_rows(X) * block_columns(X): [11.58, 14.23, 9.293, 10.1]
      k * log2(P) * block_columns(X) * (connectivity != 4): [279.7, 232.2, 103.9, 291.3]
      k * (columns(X) % block_columns(X) > 0): [1.791e+04, 1.106e+04, 1.873e+04, 1.339e+04]
      vote * (grid_rows(X) > 1): [2748, 1596, 3723, 5116]
      k * P: [75.78, 249.1, 172.8, 237]
  - network: ring
    code: 'components.c'
    types: [uint8, uint16, int32, float32]
    witness: [833636, 884932, 1172938, 2967264]
    run:
      k: [4687, 4321, 0, 6500]
      k * block_rows(X) * block_columns(X): [106.4, 100.1, 103.4, 94.91]
      k * log2(P) * block_columns(X): [95.82, 100.1, 84.7, 113.2]
      P: [224.8, 227.1, 194.9, 218.6]
      vote * log2(P) * block_columns(X): [25.9, 23.53, 30.54, 29.28]
      vote * block_rows(X): [88.98, 102.9, 103.2, 95.57]
      k * log2(P): [2345, 2681, 3555, 2319]
      k * log2(P) * block_columns(X) * (connectivity != 4): [116, 151.2, 126.4, 149.2]
