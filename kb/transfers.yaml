# Measured by 'banyan kb calibrate'. Run that again rather than edit this.
format: 1
load:
  k * words: [0.9999]
  k * code_words: [0.9962]
  1: [1496]
  k * transfers: [6.927]
  vote * transfers: [1.133]
  transfers: [3.931]
  vote: [5.064]
  k: [2.415]
unload:
  k * words: [0.9979]
  1: [245]
  k * transfers: [6.941]
  (transfers > 0): [157.3]
  vote * transfers: [1.558]
