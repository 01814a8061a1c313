#include "sim/rtl/bh_wave.h"

#include <strings.h>
#include <unistd.h>

#include <cstdio>
#include <stdexcept>

#include "gtkwave/fstapi.h"

namespace bh
{
namespace
{

bool HasExtension(const std::string &path, const char *extension)
{
    const size_t dot = path.rfind('.');
    return dot != std::string::npos && strcasecmp(path.c_str() + dot, extension) == 0;
}

// A Verilated model traces in one format only, so a VCD is an FST read back.
bool ConvertToVcd(const std::string &fst, const std::string &vcd)
{
    void *reader = fstReaderOpen(fst.c_str());
    FILE *out = reader ? fopen(vcd.c_str(), "w") : nullptr;
    bool done = out && fstReaderProcessHier(reader, out);
    if (done) {
        fstReaderSetFacProcessMaskAll(reader);
        fstReaderIterBlocks(reader, nullptr, nullptr, out);
        done = !ferror(out);
    }
    if (reader)
        fstReaderClose(reader);
    return out && fclose(out) == 0 && done;
}

} // namespace

Wave::Wave(Harness &harness, const bh_engine_options_t &options)
    : harness_(harness), path_(options.wave_path),
      draft_(path_ + "." + std::to_string(getpid()) + ".part"),
      wants_vcd_(HasExtension(path_, ".vcd")), from_(options.wave_from),
      to_(options.wave_to ? options.wave_to : UINT64_MAX)
{
    if (!wants_vcd_ && !HasExtension(path_, ".fst"))
        throw std::runtime_error(path_ + ": a waveform's name must end in .fst or .vcd");
    FILE *probe = fopen(draft_.c_str(), "w");
    if (!probe || fclose(probe) != 0)
        throw std::runtime_error(path_ + ": cannot write the waveform: " + strerror(errno));

    harness.ForEachBlock([&](auto &model) { model.trace(&file_, 99); });
    file_.open(draft_.c_str());
}

Wave::~Wave()
{
    file_.close();
    const std::string whole = wants_vcd_ ? draft_ + ".vcd" : draft_;
    if (!wants_vcd_ || ConvertToVcd(draft_, whole))
        rename(whole.c_str(), path_.c_str());
    remove(whole.c_str());
    remove(draft_.c_str());
}

void Wave::Sample(uint64_t cycle)
{
    if (cycle < from_ || cycle > to_)
        return;
    harness_.SettleInputs();
    file_.dump(cycle);
}

} // namespace bh
