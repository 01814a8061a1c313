# A machine of 24 small PEs, too small for the whole photo, which therefore runs in passes.
#   banyan run examples/edges.ban -i photo=examples/camera.png --machine examples/machine.yaml -v
format: 1
h: 3
k: 3
s: 2
slots: 4
pe_memory_kib: 32
queue_depth: 4
