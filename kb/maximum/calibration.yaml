# Measured by 'banyan kb calibrate'. Run that again rather than edit this.
format: 1
depends_on_data: true
alternatives:
  - network: tree
    code: 'maximum.c'
    types: [uint8, uint16, int32, int64, float32]
    witness: [28368, 7932, 251800, 22588, 15196]
    run:
      k: [140, 168.7, 158.6, 181.5, 142.8]
      k * block_rows(X) * block_columns(X): [6.487, 6.536, 6.484, 5.539, 10.28]
      vote * block_rows(X) * block_columns(X): [0.2518, 0.2396, 0.2571, 3.344, 0.2398]
      vote * block_rows(X): [7.699, 6.569, 6.75, 2.986, 8.019]
      log2(P): [96.39, 108, 67.58, 162.3, 71.44]
      k * block_rows(X): [14.4, 18.01, 21.65, 28.41, 17.78]
      vote * (1 / P): [84.37, 70.98, 0, 82.77, 7.266]
      k * log2(P) * box_levels: [2.862, 2.859, 3.057, 2.892, 3.066]
      vote * (P > 1): [40.11, 40.8, 63.22, 12.94, 63.06]
      k * log2(P): [20.44, 15.34, 18.87, 18.68, 25.1]
      k * (grid_rows(X) > 1): [71.19, 55.97, 48.11, 6.297, 43.76]
      k * block_rows(X) * (block_columns(X) % 4): [3.31, 5.361, 1.156, 6.878, 3.108]
      k * (block_columns(X) % 4) * columns(X): [0.0002302, 0, 0, 0.01097, 0]
      vote * block_rows(X) * max(columns(X) % block_columns(X) % 4 - block_columns(X) % 4, 0): [14.07, 2.522, 2.456, 12.24, 4.115]
  - network: cube
    code: 'maximum.c'
    types: [uint8, uint16, int32, int64, float32]
    witness: [54120, 86020, 101792, 5542, 53260]
    run:
      k: [123.5, 128.1, 105.5, 139.1, 108.2]
      k * block_rows(X) * block_columns(X): [6.498, 6.473, 6.504, 4.965, 10.23]
      vote * block_rows(X) * block_columns(X): [0.2475, 0.2559, 0.2506, 3.262, 0.257]
      vote * block_rows(X): [6.456, 7.685, 7.312, 9.547, 5.862]
      log2(P): [74.35, 32.43, 58.25, 98.85, 57.93]
      k * block_rows(X): [18.58, 18.14, 19, 13.77, 19.5]
      k * block_rows(X) * max(columns(X) % block_columns(X) % 4 - block_columns(X) % 4, 0): [10.31, 14.52, 10.7, 19.51, 15.01]
      k * log2(P) * count(X) * (1 / P): [0, 0, 0, 0.2244, 0]
      vote: [65.21, 79.78, 73, 52.49, 71.54]
      k * log2(P): [18.21, 28.5, 22.3, 21.13, 28.07]
      k * (grid_rows(X) > 1): [65, 40.48, 57.06, 38.73, 63.76]
      k * block_rows(X) * (block_columns(X) % 4): [2.819, 4.144, 2.974, 4.272, 3.419]
      k * block_rows(X) * columns(X): [0.0001823, 0, 0.0007214, 0.007458, 0.0002645]
      k * block_columns(X) * (block_columns(X) % 4): [0.0002616, 0.001315, 0.001529, 0.2052, 0]
batch:
  network: tree
  code: 'maximum.c'
  types: [uint8, uint16, int32, int64, float32]
  witness: [17288, 647764, 9900, 97690, 150986]
  run:
    k: [135, 141.9, 141.3, 145.7, 144]
    k * N * block_rows(X): [6.501, 6.5, 6.499, 5.611, 10.25]
    vote * block_rows(X) * block_columns(X): [0.2496, 0.2503, 0.2508, 3.251, 0.2507]
    vote: [15.23, 15.09, 17.57, 18.35, 16.92]
    k * block_rows(X): [23.29, 25.29, 25.33, 20.12, 24.4]
    1: [384.2, 373, 363, 357.3, 360.9]
    k * block_rows(X) * (block_columns(X) % 4): [2.092, 3.057, 1.634, 5.989, 3.082]
    vote * block_rows(X): [5.971, 6.61, 5.819, 4.607, 6.725]
