/* An entry of the knowledge base as text for a terminal, as Markdown, or as JSON. */
#pragma once
#include "host/cli/bh_json.h"
#include "host/kb/bh_kb.h"

/* The entry that a command line names. Fails, with the nearest name, if there is none. */
BH_MUST_CHECK bh_status_t bh_kb_entry_find(const bh_primitive_t **out, bh_kb_t *kb,
                                           const char *name, bh_error_t *err);

/* Prints the definition, and the alternatives as a row of the primitives table. */
BH_MUST_CHECK bh_status_t bh_kb_entry_print(const bh_primitive_t *primitive, bool markdown,
                                            bh_error_t *err);

/* The caller owns *out. */
BH_MUST_CHECK bh_status_t bh_kb_entry_json(json_t **out, const bh_primitive_t *primitive,
                                           bh_error_t *err);
