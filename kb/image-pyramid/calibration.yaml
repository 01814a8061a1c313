# Measured by 'banyan kb calibrate'. Run that again rather than edit this.
format: 1
depends_on_data: false
alternatives:
  - network: mesh
    code: 'pyramid.c'
    types: [uint8, uint16, int32, float32]
    witness: [168956, 157966, 178428, 153620]
    run:
      k * block_rows(X) * block_columns(X) * (1 - (1 / (4 ^ level))): [6.185, 5.717, 11.69, 6.016]
      k * block_rows(X) * (1 - (1 / (2 ^ level))): [48.14, 29.51, 42.24, 25.06]
      k * block_columns(X) * (grid_rows(X) > 1) * ((block_rows(X) % 4) > 0) * (level > 1): [17.47, 16.64, 24.8, 2.16]
      k * block_columns(X) * ceil(block_rows(X) / (2 ^ level)) * (1 / (2 ^ level)): [18.32, 13.97, 14.1, 7.124]
      k * ceil(block_rows(X) / (2 ^ level)): [15.96, 271.2, 122.6, 158.6]
      k * ceil(block_rows(X) / (2 ^ level)) * ((block_columns(X) % (2 ^ level)) > 0) * (grid_columns(X) > 1): [413.1, 257.9, 144.2, 168.3]
      k * level: [1371, 1397, 1406, 1393]
      vote * level: [122.9, 123.4, 167, 146.8]
      vote * block_rows(X) * block_columns(X): [0.4514, 0.6778, 0.5723, 0.436]
      k * block_rows(X) * (1 - (1 / (2 ^ level))) * (columns(X) % block_columns(X) > 0): [45.68, 60.92, 91.46, 76.62]
      k * block_rows(X) * (1 - (1 / (2 ^ level))) * (block_columns(X) % 4): [9.27, 14.44, 21.24, 16.43]
      k * block_columns(X) * (grid_rows(X) > 1) * ((block_rows(X) % 4) > 0) * grid_rows(Y): [0.2608, 0.4094, 0.4569, 0.5612]
      vote * block_rows(Y): [69.62, 5.512, 17.91, 39.52]
      k * block_columns(X) * (1 - (1 / (2 ^ level))) * (block_rows(X) % 2) * (grid_rows(X) > 1): [21.16, 26.71, 8.161, 36.6]
  - network: ring
    code: 'pyramid.c'
    types: [uint8, uint16, int32, float32]
    witness: [115433, 149148, 151366, 102542]
    run:
      k * block_rows(X) * block_columns(X): [7.191, 7.608, 12.79, 6.137]
      k * (P > 1) * block_columns(X) * (block_rows(X) % 2): [23.16, 28.98, 38.29, 22.04]
      k * (P > 1) * block_columns(X) * ((block_rows(X) % 4) > 0) * (level > 1): [10.75, 0.7136, 14.18, 1.033]
      k * ceil(block_rows(X) / (2 ^ level)): [231.2, 268.3, 89, 248.4]
      k * level: [1530, 1599, 1616, 1618]
      block_columns(X): [27.94, 24.82, 20.53, 29.69]
      vote * block_rows(X): [16.89, 20.81, 40.72, 20.66]
      vote * (P > 1) * block_columns(X) * ((block_rows(X) % 4) > 0) * (level > 1): [1.156, 6.494, 3.526, 7.609]
      vote * log2(P) * level: [26.73, 15.51, 16.47, 15.42]
