# Three small studies in one sweep; see docs/sweeps.md.
#   banyan sweep examples/sweep.yaml --database results.db
format: 1
machine: ["2,3,2", "4,5,2"]

grids:
  # How the edge program scales, and what it loses without SIMD.
  - command: run
    program: edges.ban
    input: {photo: camera-small.png}
    mode: [simd, mimd]

  # Latency against load.
  - command: traffic
    pattern: [uniform, tornado]
    rate: {from: 0.05, to: 0.4, step: 0.05}
    cycles: 500

  # The schedulers, on the same generated jobs.
  - command: sched
    policy: [fcfs, easy, predictive]
    jobs: 200
    load: [0.5, 0.8]
    seed: [1, 2]
