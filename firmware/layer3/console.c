/* printf for the firmware, on any CP and in any thread. The linker leaves it out unless it is used.
 * The whole CP waits while a piece of text goes up, so pieces cannot overtake other messages. */
#include <stdio.h>

#include "cp.h"

typedef struct {
    FILE file; /* First, so that picolibc's pointer leads to the rest. */
    bh_output_t output;
} console_t;

static int flush(FILE *file)
{
    bh_output_t *output = &((console_t *)file)->output;
    const uint32_t enabled = mmio_read(BH_CP_BASE + BH_CP_ENABLED);
    output->kind = BH_MESSAGE_OUTPUT;
    output->id = BH_FIRMWARE_ID;
    output->rank = mmio_read(BH_CP_BASE + BH_CP_ID);
    output->stream = file == stderr ? 2 : 1;
    sleep_until(line(BH_LINE_UP_EMPTY));
    copy_message(BH_MAILBOX_BASE + BH_MAILBOX_UP, (uint32_t)output->words);
    mmio_write(BH_MAILBOX_BASE + BH_MAILBOX_UP_FULL, 1);
    /* The caller may have seen that there is room, and be about to use it. */
    sleep_until(line(BH_LINE_UP_EMPTY));
    enable_lines(enabled);
    output->length = 0;
    return 0;
}

static int put(char character, FILE *file)
{
    bh_output_t *output = &((console_t *)file)->output;
    output->text[output->length++] = character;
    if (character == '\n' || output->length == BH_OUTPUT_BYTES)
        flush(file);
    return (unsigned char)character;
}

static console_t results = {.file = FDEV_SETUP_STREAM(put, NULL, flush, _FDEV_SETUP_WRITE)};
static console_t errors = {.file = FDEV_SETUP_STREAM(put, NULL, flush, _FDEV_SETUP_WRITE)};

FILE *const stdout = &results.file;
FILE *const stderr = &errors.file;
