#include "host/cli/bh_junit.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "host/cli/bh_invocation.h"
#include "host/files/bh_output_file.h"

/* What XML cannot hold becomes '?': bytes that are not UTF-8, controls, U+FFFE and U+FFFF. */
static void write_text(FILE *out, const char *text)
{
    json_t *valid = bh_json_text(text);
    for (const char *at = valid ? json_string_value(valid) : ""; *at; at++) {
        if (strchr("<>&\"\n\t", *at)) {
            fprintf(out, "&#%d;", *at);
        } else if (strncmp(at, "\xEF\xBF\xBE", 3) == 0 || strncmp(at, "\xEF\xBF\xBF", 3) == 0) {
            fputc('?', out);
            at += 2;
        } else {
            fputc((unsigned char)*at < ' ' ? '?' : *at, out);
        }
    }
    json_decref(valid);
}

static bool begin_case(bh_junit_t *junit, const char *kind, const char *name)
{
    if (!junit->cases)
        junit->cases = open_memstream(&junit->text, &junit->size);
    junit->incomplete |= !junit->cases;
    if (!junit->cases)
        return false;
    junit->tests++;
    fprintf(junit->cases, "    <testcase classname=\"banyan\" name=\"%s ", kind);
    write_text(junit->cases, name);
    fputs("\">", junit->cases);
    return true;
}

static void write_replay(FILE *out)
{
    char *line = NULL;
    size_t size;
    FILE *stream = open_memstream(&line, &size);
    if (!stream)
        return;
    fputc('\n', stream);
    bh_invocation_print_replay(stream);
    if (fclose(stream) == 0)
        write_text(out, line);
    free(line);
}

void bh_junit_add(bh_junit_t *junit, const char *kind, const char *name, bh_status_t status,
                  const char *message)
{
    if (!begin_case(junit, kind, name))
        return;
    if (status != BH_OK) {
        /* For JUnit, an error is a test that could not be made. */
        const char *tag = status == BH_ERR_INPUT ? "error" : "failure";
        ++*(status == BH_ERR_INPUT ? &junit->errors : &junit->failures);
        bh_error_t headline;
        bh_error_set(&headline, "%.*s", (int)strcspn(message, "\n"), message);
        fprintf(junit->cases, "<%s type=\"status %d\" message=\"", tag, status);
        write_text(junit->cases, headline.message);
        fputs("\">", junit->cases);
        write_text(junit->cases, message);
        write_replay(junit->cases);
        fprintf(junit->cases, "</%s>", tag);
    }
    fputs("</testcase>\n", junit->cases);
}

void bh_junit_skip(bh_junit_t *junit, const char *kind, const char *name)
{
    junit->skipped++;
    if (begin_case(junit, kind, name))
        fputs("<skipped/></testcase>\n", junit->cases);
}

bh_status_t bh_junit_write(bh_junit_t *junit, const char *path, const char *engine, uint64_t cycles,
                           bh_error_t *err)
{
    if (junit->incomplete || !junit->cases || fflush(junit->cases) != 0)
        return BH_OUT_OF_MEMORY(err);
    bh_outputs_t outputs = {0};
    FILE *out;
    BH_TRY(bh_outputs_open(&outputs, path, &out, err));
    fprintf(out,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
            "  <testsuite name=\"banyan\" tests=\"%u\" failures=\"%u\" errors=\"%u\" "
            "skipped=\"%u\">\n"
            "    <properties>\n"
            "      <property name=\"version\" value=\"" BH_VERSION "\"/>\n"
            "      <property name=\"engine\" value=\"%s\"/>\n"
            "      <property name=\"cycles\" value=\"%" PRIu64 "\"/>\n"
            "    </properties>\n%s  </testsuite>\n</testsuites>\n",
            junit->tests, junit->failures, junit->errors, junit->skipped, engine, cycles,
            junit->text);
    return bh_outputs_commit(&outputs, err);
}

void bh_junit_release(bh_junit_t *junit)
{
    if (junit->cases)
        fclose(junit->cases);
    free(junit->text);
    *junit = (bh_junit_t){0};
}
