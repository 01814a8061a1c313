# Measured by 'banyan kb calibrate'. Run that again rather than edit this.
format: 1
depends_on_data: false
alternatives:
  - network: mesh
    code: 'proximity.c'
    types: [uint8, uint16, int32, float32]
    witness: [1706134, 1083682, 5471694, 4621650]
    run:
      k * N * D: [41.89, 42.12, 0, 35.83]
      k: [732.3, 900.5, 513.2, 705.9]
      k * busiest_cells(H): [35.79, 37.15, 31.62, 35.63]
      k * D * busiest_cells(H): [6.953, 7.006, 6.788, 7.272]
      k * N * floor(block_columns(points) / 4): [0, 0, 177.2, 0]
      k * N * (grid_rows(H) > 1): [6.12, 41.15, 0.06344, 35.1]
      k * (k_fastest / k) * N: [62.52, 17.53, 101, 0.6876]
