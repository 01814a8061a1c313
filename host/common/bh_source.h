/* Text that is being parsed, and messages that point into it with a caret. */
#pragma once
#include <stdbool.h>
#include <stddef.h>

#include "base/bh_status.h"

typedef struct {
    const char *path;
    const char *text;
    unsigned excerpt_line; /* If the text is only a value within the file, its line; otherwise 0. */
} bh_source_t;

typedef struct {
    const bh_source_t *source;
    const char *at;
} bh_position_t;

unsigned bh_position_line(bh_position_t position);

/* Puts the file, line and column before the message, and the line with a caret after it. */
void bh_position_locate(bh_position_t position, bh_error_t *err);

/* Adds the line "NOTE FILE:LINE" to the message. */
void bh_position_note(bh_position_t position, const char *note, bh_error_t *err);

#define BH_FAIL_AT(position, err, ...)                                                             \
    (bh_error_set((err), __VA_ARGS__), bh_position_locate((position), (err)), BH_ERR_INPUT)

/* A position also serves as a parser's cursor. All of these first skip blanks and comments. */
void bh_skip_blanks(bh_position_t *cursor);

/* Steps over `token` if it comes next. A word must be whole, and may be in any case. */
bool bh_accept(bh_position_t *cursor, const char *token);

/* Steps over `token`, or fails with "expected 'TOKEN' CONTEXT". */
BH_MUST_CHECK bh_status_t bh_expect(bh_position_t *cursor, const char *token, const char *context,
                                    bh_error_t *err);

/* Explains that `wanted` should have come next, and what came instead. */
void bh_explain_unexpected(bh_position_t cursor, const char *wanted, bh_error_t *err);

#define BH_UNEXPECTED(cursor, wanted, err)                                                         \
    (bh_explain_unexpected((cursor), (wanted), (err)), BH_ERR_INPUT)

/* The length of the name that `text` starts with, or 0. Only primitives' names have hyphens. */
size_t bh_name_length(const char *text, bool with_hyphens);

/* Whether it is a word of the language, which no primitive can be called. */
bool bh_is_keyword(const char *name);
