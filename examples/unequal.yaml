# Six levels of 32 PEs, each level with a kind of PE of its own: the slowest take five times as long.
#   banyan run examples/edges.ban -i photo=examples/camera.png --machine examples/unequal.yaml -v
format: 1
h: 6
k: 5
s: 2
levels:
  - {frames_per_instruction: 2, pe_memory_kib: 64}
  - {frames_per_instruction: 2, pe_memory_kib: 64}
  - {frames_per_instruction: 3, pe_memory_kib: 64}
  - {frames_per_instruction: 3, pe_memory_kib: 64}
  - {frames_per_instruction: 8, pe_memory_kib: 64}
  - {frames_per_instruction: 10, pe_memory_kib: 64}
