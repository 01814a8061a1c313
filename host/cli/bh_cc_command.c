/* banyan cc: the cross-compiler, with the runtime. */
#include <string.h>

#include "host/cli/bh_options.h"
#include "host/kb/bh_compiler.h"

static bh_status_t run(int argc, char **argv, bh_error_t *err)
{
    if (argc < 2)
        return BH_FAIL(err, BH_ERR_INPUT, "cc needs %s; see 'banyan cc --help'",
                       bh_cc_command.operands);
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--help") == 0 || strcmp(argv[i], "-h") == 0) {
            bh_options_print_help(&(bh_options_t){.command = &bh_cc_command});
            return BH_OK;
        }
    }
    int exit_status;
    BH_TRY(bh_compile(BH_COMPILE_PROGRAM, (const char *const *)argv + 1, NULL, &exit_status, err));
    return exit_status ? BH_FAIL(err, BH_ERR_INPUT, "the compiler failed; see its messages above")
                       : BH_OK;
}

const bh_cli_command_t bh_cc_command = {
    .name = "cc",
    .operands = "FILE.c... -o PROG.elf",
    .summary = "Compile C for the machine, with the runtime and printf.",
    .details =
        "Include <bh_kernel.h> for ranks, remote stores and barriers. The code is optimised and\n"
        "has debug information. Every other flag goes to " BH_COMPILER ".",
    .run = run,
};
