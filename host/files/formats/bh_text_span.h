/* Lines and words of a text, as pointers into it. */
#pragma once
#include "host/files/bh_array.h"

typedef struct {
    const char *start, *end;
} bh_text_span_t;

typedef struct {
    const char *rest; /* Ends with a NUL. */
    size_t number;    /* Of the line last taken, from 1. */
} bh_lines_t;

/* Takes a line, without its newline. False at the end of the text. */
bool bh_lines_next(bh_lines_t *lines, bh_text_span_t *line);

static inline bool bh_span_is_empty(bh_text_span_t span)
{
    return span.start == span.end;
}

/* Without spaces, tabs, and the no-break and zero-width spaces that come with pasted text. */
bh_text_span_t bh_span_trim(bh_text_span_t span);

/* Takes the text up to the next space or tab from *rest. Empty if there is none. */
bh_text_span_t bh_span_take_word(bh_text_span_t *rest);

/* Takes `prefix` from the start of *span if it is there, in either case. */
bool bh_span_take(bh_text_span_t *span, const char *prefix);

/* Whether `span` is `word`, in either case. */
bool bh_span_is(bh_text_span_t span, const char *word);

/* For a message: shortened, and with '?' for each control character. */
bh_phrase_t bh_span_quote(bh_text_span_t span);
