// Catches what Verilator would print on standard output. A failed assertion is kept for the engine
// to report; the rest, such as $display, goes to standard error. Where Verilator would abort, a
// std::runtime_error is thrown. Thread-safe.
#pragma once
#include <string>

namespace bh
{

// Verilator's runtime is compiled with this as VL_PRINTF.
void PrintForVerilator(const char *format, ...) __attribute__((format(printf, 1, 2)));

// "FILE:LINE: Assertion failed in BLOCK.MODULE: TEXT", for one of those since the last call.
std::string TakeFailedAssertion();

} // namespace bh
