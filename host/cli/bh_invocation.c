#include "host/cli/bh_invocation.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static char **words; /* Ends with NULL. */
static bool simulated;
static uint64_t last_cycle;

bool bh_invocation_record(int argc, char **argv)
{
    words = calloc((size_t)argc + 1, sizeof *words);
    if (words)
        memcpy(words, argv, (size_t)argc * sizeof *words);
    return words;
}

void bh_invocation_began_simulation(void)
{
    simulated = true;
}

void bh_invocation_was_cut_short(uint64_t cycle)
{
    last_cycle = cycle;
}

void bh_print_shell_word(FILE *out, const char *word)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                                "0123456789_-+=.,/:@%";
    if (*word && !word[strspn(word, plain)]) {
        fputs(word, out);
        return;
    }
    fputc('\'', out);
    for (; *word; word++) {
        if (*word == '\'')
            fputs("'\\'", out);
        fputc(*word, out);
    }
    fputc('\'', out);
}

void bh_invocation_print_replay(FILE *out)
{
    if (!simulated)
        return;
    fputs("  replay:", out);
    bool limited = !last_cycle;
    for (char **word = words;; word++) {
        /* After "--" it would be an operand. */
        if (!limited && (!*word || strcmp(*word, "--") == 0)) {
            fprintf(out, " --max-cycles %" PRIu64, last_cycle);
            limited = true;
        }
        if (!*word)
            break;
        fputc(' ', out);
        bh_print_shell_word(out, *word);
    }
    fputc('\n', out);
}

json_t *bh_invocation_json(void)
{
    json_t *list = json_array();
    for (char **word = words + 1; *word; word++)
        json_array_append_new(list, bh_json_text(*word));
    return list;
}
