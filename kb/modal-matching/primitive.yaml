format: 1
name: Modal-Matching
summary: >-
  A and B hold a point per row. pairs[i] is the row of B, from 0, that matches row i of A, or -1.
  The shapes may be moved, turned, scaled and slightly bent, and are compared by their strongest
  `modes`.
composite: modal-matching.ban
