# Measured by 'banyan kb calibrate'. Run that again rather than edit this.
format: 1
load:
  k * words: [0.9999]
  k * code_words: [0.9956]
  1: [1496]
  k * transfers: [6.93]
  vote * transfers: [1.128]
  transfers: [3.962]
  vote: [5.05]
  k: [2.746]
unload:
  k * words: [0.9979]
  1: [245]
  k * transfers: [6.942]
  (transfers > 0): [157.4]
  vote * transfers: [1.557]
