/* The standard streams. Output leaves a line at a time, since each ecall stops the partition. */
#include <stdio.h>
#include <unistd.h>

typedef struct {
    FILE file; /* First, so that picolibc's pointer leads to the rest. */
    int stream;
    unsigned length;
    char line[120];
} console_t;

static int flush(FILE *file)
{
    console_t *console = (console_t *)file;
    if (console->length)
        write(console->stream, console->line, console->length);
    console->length = 0;
    return 0;
}

static int put(char character, FILE *file)
{
    console_t *console = (console_t *)file;
    console->line[console->length++] = character;
    if (character == '\n' || console->length == sizeof console->line)
        flush(file);
    return (unsigned char)character;
}

static int get(FILE *file)
{
    (void)file;
    return _FDEV_EOF;
}

static FILE input = FDEV_SETUP_STREAM(NULL, get, NULL, _FDEV_SETUP_READ);
static console_t output = {.file = FDEV_SETUP_STREAM(put, NULL, flush, _FDEV_SETUP_WRITE),
                           .stream = STDOUT_FILENO};
static console_t errors = {.file = FDEV_SETUP_STREAM(put, NULL, flush, _FDEV_SETUP_WRITE),
                           .stream = STDERR_FILENO};

FILE *const stdin = &input;
FILE *const stdout = &output.file;
FILE *const stderr = &errors.file;

void bh_console_flush(void)
{
    flush(stdout);
    flush(stderr);
}
