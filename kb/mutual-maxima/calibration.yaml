# Measured by 'banyan kb calibrate'. Run that again rather than edit this.
format: 1
depends_on_data: false
alternatives:
  - network: mesh
    code: 'maxima.c'
    types: [float32]
    witness: [1955634]
    run:
      k * busiest_cells(C): [20.84]
      k * busiest_rows(C): [111.6]
      k * busiest_columns(C): [44.98]
      k * busiest_columns(C) * grid_columns(C): [3.534]
      k * (k_fastest / k) * grid_rows(C): [70.54]
      k * (k_fastest / k) * grid_columns(C): [53.63]
      k: [1857]
