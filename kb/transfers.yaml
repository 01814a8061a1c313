# Measured by 'banyan kb calibrate'. Run that again rather than edit this.
format: 1
load:
  k * words: [1]
  k * code_words: [0.9986]
  1: [1506]
  k * transfers: [6.852]
  vote * transfers: [1.249]
  transfers: [3.21]
  vote: [3.844]
unload:
  k * words: [0.9979]
  1: [245]
  k * transfers: [6.899]
  (transfers > 0): [161.1]
  vote * transfers: [1.556]
