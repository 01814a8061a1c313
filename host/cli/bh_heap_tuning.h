/* Changes malloc's settings, which a program may do and a library may not. */
#pragma once

/* Puts the next few MiB of the heap on huge pages, which saves a short run a tenth of its time. */
void bh_tune_heap(void);
