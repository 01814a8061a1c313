#include "host/common/bh_source.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "host/common/bh_names.h"

enum { SHOWN_BEFORE_CARET = 100, SHOWN_AFTER_CARET = 60, SHOWN_OF_WORD = 40 };

static const char NO_BREAK_SPACE[] = "\xC2\xA0"; /* Comes with text copied from a web page. */

static bool continues_character(char byte)
{
    return (byte & 0xC0) == 0x80;
}

static bool is_name_byte(char byte)
{
    return isalnum((unsigned char)byte) || byte == '_';
}

unsigned bh_position_line(bh_position_t position)
{
    if (position.source->excerpt_line)
        return position.source->excerpt_line;
    unsigned line = 1;
    for (const char *byte = position.source->text; byte < position.at; byte++)
        line += *byte == '\n';
    return line;
}

static void append_excerpt(const char *line, const char *at, bh_error_t *err)
{
    const char *first = at - line > SHOWN_BEFORE_CARET ? at - SHOWN_BEFORE_CARET : line;
    const size_t rest = strcspn(at, "\n");
    const char *end = at + (rest > SHOWN_AFTER_CARET ? SHOWN_AFTER_CARET : rest);
    char indent[SHOWN_BEFORE_CARET + 1] = "", *blank = indent;
    for (const char *byte = first; byte < at; byte++)
        if (!continues_character(*byte))
            *blank++ = *byte == '\t' ? '\t' : ' ';
    const size_t used = strlen(err->message);
    snprintf(err->message + used, sizeof err->message - used, "\n    %.*s\n    %s^",
             (int)(end - first), first, indent);
}

void bh_position_locate(bh_position_t position, bh_error_t *err)
{
    if (!err)
        return;
    const bh_source_t *source = position.source;
    const char *line = position.at;
    unsigned column = 1;
    for (; line > source->text && line[-1] != '\n'; line--)
        column += !continues_character(line[-1]);
    if (source->excerpt_line)
        bh_error_prefix(err, "%s:%u: ", source->path, source->excerpt_line);
    else
        bh_error_prefix(err, "%s:%u:%u: ", source->path, bh_position_line(position), column);
    append_excerpt(line, position.at, err);
    for (char *byte = err->message; *byte; byte++)
        if (iscntrl((unsigned char)*byte) && *byte != '\n' && *byte != '\t')
            *byte = '?'; /* The terminal would obey it. */
}

void bh_position_note(bh_position_t position, const char *note, bh_error_t *err)
{
    if (!err)
        return;
    const size_t used = strlen(err->message);
    snprintf(err->message + used, sizeof err->message - used, "\n  %s %s:%u", note,
             position.source->path, bh_position_line(position));
}

void bh_skip_blanks(bh_position_t *cursor)
{
    for (;;) {
        if (*cursor->at == '#')
            cursor->at += strcspn(cursor->at, "\n");
        else if (isspace((unsigned char)*cursor->at))
            cursor->at++;
        else if (strncmp(cursor->at, NO_BREAK_SPACE, strlen(NO_BREAK_SPACE)) == 0)
            cursor->at += strlen(NO_BREAK_SPACE);
        else
            return;
    }
}

bool bh_accept(bh_position_t *cursor, const char *token)
{
    bh_position_t next = *cursor;
    bh_skip_blanks(&next);
    const size_t length = strlen(token);
    if (strncasecmp(next.at, token, length) != 0 ||
        (is_name_byte(token[0]) && is_name_byte(next.at[length])))
        return false;
    cursor->at = next.at + length;
    return true;
}

bh_status_t bh_expect(bh_position_t *cursor, const char *token, const char *context,
                      bh_error_t *err)
{
    if (bh_accept(cursor, token))
        return BH_OK;
    char wanted[128];
    snprintf(wanted, sizeof wanted, "'%s' %s", token, context);
    return BH_UNEXPECTED(*cursor, wanted, err);
}

void bh_explain_unexpected(bh_position_t cursor, const char *wanted, bh_error_t *err)
{
    bh_position_t next = cursor;
    bh_skip_blanks(&next);
    size_t length = bh_name_length(next.at, true);
    if (!length && *next.at)
        for (length = 1; continues_character(next.at[length]);)
            length++;
    if (length)
        bh_error_set(err, "expected %s, not '%.*s'", wanted,
                     length < SHOWN_OF_WORD ? (int)length : SHOWN_OF_WORD, next.at);
    else
        bh_error_set(err, "expected %s, but the text ends", wanted);
    /* What is missing at the end of a line is shown there, not at the next line's first word. */
    const bool line_ended = memchr(cursor.at, '\n', (size_t)(next.at - cursor.at));
    bh_position_locate(line_ended ? cursor : next, err);
}

size_t bh_name_length(const char *text, bool with_hyphens)
{
    if (isdigit((unsigned char)text[0]))
        return 0;
    size_t length = 0;
    while (is_name_byte(text[length]) ||
           (with_hyphens && length && text[length] == '-' && is_name_byte(text[length + 1])))
        length++;
    return length;
}

bool bh_is_keyword(const char *name)
{
    static const char *const keywords[] = {"primitive", "begin", "end", "for", "to",  "do",
                                           "in",        "out",   "and", "or",  "not", NULL};
    return bh_names_find(keywords, name) >= 0;
}
