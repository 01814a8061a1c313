# Measured by 'banyan kb calibrate'. Run that again rather than edit this.
format: 1
depends_on_data: true
alternatives:
  - network: none
    code: 'dijkstra.c'
    types: [uint8, int32, float32]
    witness: [9649, 4306, 1373345]
    run:
      block_rows(W) * block_columns(W): [9.319, 15.23, 15.97]
