# Measured by 'banyan kb calibrate'. Run that again rather than edit this.
format: 1
depends_on_data: true
alternatives:
  - network: tree
    code: 'minimum.c'
    types: [uint8, uint16, int32, int64, float32]
    witness: [28416, 7978, 251864, 22528, 15264]
    run:
      k: [93.1, 170.5, 180.2, 139.5, 124.2]
      k * block_rows(X) * block_columns(X): [6.511, 6.495, 6.491, 5.644, 10.23]
      vote * block_rows(X) * block_columns(X): [0.2452, 0.2513, 0.2477, 3.278, 0.2359]
      vote * block_rows(X): [4.229, 9.713, 10.47, 4.008, 9.626]
      vote * log2(P): [6.3, 7.989, 10.55, 11.71, 6.482]
      k * block_rows(X): [29.42, 18.77, 15.68, 24.23, 15.73]
      1: [515.6, 361.8, 294.3, 507.8, 481.6]
      k * log2(P): [30.3, 25.87, 20.17, 30.58, 34.2]
      vote * box_levels: [12.41, 9.824, 10.13, 7.02, 9.926]
      k * (grid_rows(X) > 1): [45.26, 59.11, 59.48, 21.21, 58.66]
      k * block_rows(X) * (columns(X) % block_columns(X) > 0): [7.699, 5.246, 6.891, 18.47, 13.5]
  - network: cube
    code: 'minimum.c'
    types: [uint8, uint16, int32, int64, float32]
    witness: [54188, 86076, 101838, 5544, 53276]
    run:
      k * block_rows(X) * block_columns(X): [6.534, 6.476, 6.532, 5.358, 10.2]
      vote * block_rows(X) * block_columns(X): [0.2372, 0.2614, 0.2423, 3.125, 0.2606]
      vote * block_rows(X): [8.328, 5.557, 8.137, 7.547, 5.253]
      k * block_rows(X): [23.12, 26.6, 22, 17.14, 23.73]
      k * block_rows(X) * (columns(X) % block_columns(X) > 0): [7.341, 20.49, 7.264, 23.46, 17.66]
      vote: [62.91, 50.08, 87.57, 71.62, 92.67]
      k * log2(P): [42.03, 47.83, 39.82, 41.63, 45.42]
      k * (grid_rows(X) > 1): [35.57, 77.62, 60.86, 60.48, 58.95]
      k * log2(P) * count(X) * (1 / P): [0, 0, 0, 0.2236, 0.003399]
      k * max(block_columns(X) % 4, columns(X) % block_columns(X) % 4): [14.08, 13.14, 7.947, 29.81, 9.094]
      1: [323.2, 348.6, 178.5, 368.2, 138.1]
batch:
  network: tree
  code: 'minimum.c'
  types: [uint8, uint16, int32, int64, float32]
  witness: [17360, 647794, 10024, 97488, 151026]
  run:
    k: [140.7, 149.2, 151, 153.9, 149.5]
    k * count(X) * block_rows(X): [6.492, 6.49, 6.484, 5.607, 10.2]
    vote * block_rows(X) * block_columns(X): [0.2522, 0.253, 0.2558, 3.235, 0.2623]
    vote: [16.81, 16.94, 19.22, 18.83, 18.27]
    k * block_rows(X): [23.39, 24.82, 25.59, 19.75, 24.6]
    1: [377.9, 360.5, 354.5, 365.4, 355.8]
    k * block_rows(X) * (block_columns(X) % 4): [2.121, 3.283, 1.634, 5.609, 2.968]
    vote * block_rows(X): [5.97, 6.699, 5.728, 5.014, 6.715]
