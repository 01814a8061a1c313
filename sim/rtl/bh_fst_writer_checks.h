// Read before Verilator's FST writer is compiled. That of 5.052 has a debugging check which aborts
// the process after a failed write; without it, errno tells, as sim/wave/bh_wave_file.c expects.
#pragma once
#if __has_include("fstcpp/fstcpp_assertion.h")
#include "fstcpp/fstcpp_assertion.h"
#undef FST_DCHECK_EQ
#define FST_DCHECK_EQ(a, b)
#endif
