#include "bh_messages.h"

#include <cstdarg>
#include <cstdio>
#include <cstring>
#include <mutex>
#include <stdexcept>
#include <utility>

#include "verilated.h"

namespace bh
{
namespace
{

std::mutex mutex;
std::string assertion;

} // namespace

void PrintForVerilator(const char *format, ...)
{
    char text[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);

    const char *error = strstr(text, "%Error: ");
    if (!error || !strstr(error, "Assertion failed")) {
        if (!error || !strstr(error, "Verilog $stop")) // That follows every assertion.
            fputs(text, stderr);
        return;
    }
    error += strlen("%Error: ");
    const std::string line(error, strcspn(error, "\n"));
    const std::lock_guard<std::mutex> lock(mutex);
    if (assertion.empty() || line < assertion) // The same one, in whatever order threads come.
        assertion = line;
}

std::string TakeFailedAssertion()
{
    const std::lock_guard<std::mutex> lock(mutex);
    return std::exchange(assertion, "");
}

} // namespace bh

// NOLINTNEXTLINE(readability-identifier-naming): the name is Verilator's.
void vl_fatal(const char *filename, int linenum, const char *, const char *msg)
{
    const bool has_place = filename && *filename;
    throw std::runtime_error(std::string("Verilator gave up: ") +
                             (has_place ? filename + (":" + std::to_string(linenum) + ": ") : "") +
                             msg);
}
