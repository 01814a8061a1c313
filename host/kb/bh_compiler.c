#include "host/kb/bh_compiler.h"

#include <stdlib.h>
#include <string.h>

#include "base/bh_bits.h"
#include "host/common/bh_home.h"
#include "host/common/bh_process.h"

bh_status_t bh_compile(bh_compile_kind_t kind, const char *const *arguments, const char *log_path,
                       int *exit_status, bh_error_t *err)
{
    static const char *const kinds[] = {[BH_COMPILE_PROGRAM] = "program",
                                        [BH_COMPILE_KERNEL] = "kernel",
                                        [BH_COMPILE_FIRMWARE] = "firmware"};
    bh_path_t runtime, flags, headers;
    BH_TRY(bh_home_path(&runtime, "runtime", err));
    BH_TRY(bh_path_format(&flags, err, "@%s/%s.flags", runtime.text, kinds[kind]));
    BH_TRY(bh_path_format(&headers, err, "%s/include", runtime.text));
    const char *const lead[] = {BH_COMPILER, flags.text, "-I", headers.text, "-L", runtime.text};

    size_t count = 0;
    while (arguments[count])
        count++;
    const char **words = (const char **)calloc(BH_COUNT_OF(lead) + count + 1, sizeof *words);
    if (!words)
        return BH_OUT_OF_MEMORY(err);
    memcpy((void *)words, (const void *)lead, sizeof lead);
    memcpy((void *)(words + BH_COUNT_OF(lead)), (const void *)arguments, count * sizeof *words);
    bh_error_t reason;
    const bh_status_t status = bh_process_run(words, log_path, exit_status, &reason);
    free((void *)words);
    if (status != BH_OK)
        return BH_FAIL(err, status,
                       "%.1000s; on Debian, install gcc-riscv64-unknown-elf and "
                       "picolibc-riscv64-unknown-elf",
                       reason.message);
    return BH_OK;
}
