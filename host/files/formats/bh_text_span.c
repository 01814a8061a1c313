#include "host/files/formats/bh_text_span.h"

#include <ctype.h>
#include <string.h>

#include "base/bh_bits.h"

static const char *const UNICODE_SPACES[] = {"\u00A0", "\u2009", "\u200B", "\u202F", "\uFEFF"};

bool bh_lines_next(bh_lines_t *lines, bh_text_span_t *line)
{
    if (!*lines->rest)
        return false;
    *line = (bh_text_span_t){lines->rest, strchrnul(lines->rest, '\n')};
    lines->rest = line->end + (*line->end == '\n');
    lines->number++;
    return true;
}

/* The length of the space at one end of `span`, or 0. */
static size_t space_bytes(bh_text_span_t span, bool at_end)
{
    if (bh_span_is_empty(span))
        return 0;
    const unsigned char edge = at_end ? span.end[-1] : span.start[0];
    if (isascii(edge))
        return isspace(edge) != 0;
    for (size_t i = 0; i < BH_COUNT_OF(UNICODE_SPACES); i++) {
        const ptrdiff_t length = (ptrdiff_t)strlen(UNICODE_SPACES[i]);
        if (length <= span.end - span.start &&
            memcmp(at_end ? span.end - length : span.start, UNICODE_SPACES[i], length) == 0)
            return length;
    }
    return 0;
}

bh_text_span_t bh_span_trim(bh_text_span_t span)
{
    for (size_t bytes; (bytes = space_bytes(span, false));)
        span.start += bytes;
    for (size_t bytes; (bytes = space_bytes(span, true));)
        span.end -= bytes;
    return span;
}

bh_text_span_t bh_span_take_word(bh_text_span_t *rest)
{
    *rest = bh_span_trim(*rest);
    const char *start = rest->start;
    while (!bh_span_is_empty(*rest) && !space_bytes(*rest, false))
        rest->start++;
    return (bh_text_span_t){start, rest->start};
}

bool bh_span_take(bh_text_span_t *span, const char *prefix)
{
    const char *at = span->start;
    for (; *prefix; prefix++, at++)
        if (at == span->end || tolower((unsigned char)*at) != tolower((unsigned char)*prefix))
            return false;
    span->start = at;
    return true;
}

bool bh_span_is(bh_text_span_t span, const char *word)
{
    return bh_span_take(&span, word) && bh_span_is_empty(span);
}

bh_phrase_t bh_span_quote(bh_text_span_t span)
{
    enum { MAX_BYTES = 40 };
    bh_phrase_t phrase = {""};
    size_t length = span.end - span.start;
    if (length > MAX_BYTES) {
        for (length = MAX_BYTES; length > 0 && (span.start[length] & 0xC0) == 0x80;)
            length--; /* Not in the middle of a UTF-8 character. */
        memcpy(phrase.text + length, "...", sizeof "...");
    }
    for (size_t i = 0; i < length; i++)
        phrase.text[i] = iscntrl((unsigned char)span.start[i]) ? '?' : span.start[i];
    return phrase;
}
