/* banyan cc: the cross-compiler, with the runtime. */
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/bh_bits.h"
#include "host/cli/bh_options.h"
#include "host/common/bh_file_path.h"
#include "host/files/bh_output_file.h"
#include "host/kb/bh_compiler.h"

static bh_status_t compile(bh_compile_kind_t kind, const char *const *arguments, bh_error_t *err)
{
    int exit_status;
    BH_TRY(bh_compile(kind, arguments, NULL, &exit_status, err));
    return exit_status ? BH_FAIL(err, BH_ERR_INPUT, "the compiler failed; see its messages above")
                       : BH_OK;
}

/* With these GCC does not link, or it names other files after its output. */
static bool needs_the_real_output(const char *flag)
{
    static const char *const starts[] = {
        "-c",     "-S",       "-E", "-M", "-save-temps", "-fstack-usage", "-gsplit-dwarf",
        "-fdump", "--output", "@"};
    for (size_t i = 0; i < BH_COUNT_OF(starts); i++)
        if (strncmp(flag, starts[i], strlen(starts[i])) == 0)
            return true;
    return false;
}

/* Copies the arguments but for -o, whose file it returns. */
static const char *take_output(const char **others, char *const *arguments)
{
    const char *output = "a.out";
    for (; *arguments; arguments++) {
        if (strncmp(*arguments, "-o", 2) != 0)
            *others++ = *arguments;
        else if ((*arguments)[2] || !arguments[1])
            output = *arguments + 2;
        else
            output = *++arguments;
    }
    return output;
}

/* A link that fails deletes its output, so that gets a temporary name. `words` has room for the
 * arguments, two more and a NULL. */
static bh_status_t link_staged(bh_outputs_t *outputs, bh_compile_kind_t kind, const char **words,
                               char *const *arguments, bh_error_t *err)
{
    const char *output = take_output(words, arguments), **end = words;
    for (; *end; end++)
        if (bh_is_same_file(*end, output))
            return BH_FAIL(err, BH_ERR_INPUT, "-o %s would replace %s; name another file", output,
                           *end);
    end[0] = "-o";
    BH_TRY(bh_outputs_delegate(outputs, output, &end[1], err));
    BH_TRY(compile(kind, words, err));
    struct stat info; /* Flags such as --version make no file. */
    return stat(end[1], &info) == 0 && info.st_size ? bh_outputs_commit(outputs, err) : BH_OK;
}

/* Removes --firmware from the arguments, which end with NULL. */
static bh_compile_kind_t take_kind(int *argc, char **argv)
{
    for (int i = 1; i < *argc; i++) {
        if (strcmp(argv[i], "--firmware") == 0) {
            memmove((void *)&argv[i], (void *)&argv[i + 1], (size_t)((*argc)-- - i) * sizeof *argv);
            return BH_COMPILE_FIRMWARE;
        }
    }
    return BH_COMPILE_PROGRAM;
}

static bh_status_t run(int argc, char **argv, bh_error_t *err)
{
    const bh_compile_kind_t kind = take_kind(&argc, argv);
    if (argc < 2)
        return BH_FAIL(err, BH_ERR_INPUT, "cc needs %s; see 'banyan cc --help'",
                       bh_cc_command.operands);
    bool stages = true;
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--help") == 0 || strcmp(argv[i], "-h") == 0) {
            bh_options_t options = {.command = &bh_cc_command};
            bh_option_flag(&options, "firmware", "Link a Layer 3 for the CPs instead.", NULL);
            bh_options_print_help(&options);
            return BH_OK;
        }
        stages &= !needs_the_real_output(argv[i]);
    }
    if (!stages)
        return compile(kind, (const char *const *)argv + 1, err);
    const char **words = (const char **)calloc((size_t)argc + 2, sizeof *words);
    bh_outputs_t outputs = {0};
    const bh_status_t status =
        words ? link_staged(&outputs, kind, words, argv + 1, err) : BH_OUT_OF_MEMORY(err);
    bh_outputs_discard(&outputs);
    free((void *)words);
    return status;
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
