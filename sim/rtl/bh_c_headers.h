// The C interfaces that the Verilator harness uses.
#pragma once

extern "C" {
#include "base/bh_bits.h"
#include "base/bh_test_ports.h"
#include "base/bh_workers.h"
#include "sim/bh_engine.h"
}
