#include "host/cli/bh_kb_entry.h"

#include <string.h>

#include "base/bh_bits.h"
#include "host/files/bh_input_file.h"
#include "host/language/bh_program.h"

enum {
    NETWORK,
    TIME,
    PES,
    INPUT,
    OUTPUT,
    DISTRIBUTIONS,
    CODE,
    MODE,
    STARTS,
    SCRATCH,
    STREAMS,
    WHEN,
    COLUMNS
};

enum { WIDEST_CELL = 34 }; /* On a terminal. */

static const struct {
    const char *title, *key;
} columns[COLUMNS] = {
    [NETWORK] = {"Network", "network"}, [TIME] = {"Execution time", "time"},
    [PES] = {"PEs required", "pes"},    [INPUT] = {"Input", "input"},
    [OUTPUT] = {"Output", "output"},    [CODE] = {"Code", "code"},
    [MODE] = {"Mode", "mode"},          [SCRATCH] = {"Scratch bytes", "scratch"},
    [STREAMS] = {"Streams", "streams"}, [WHEN] = {"Only when", "when"},
    [STARTS] = {"Starts", "starts"},    [DISTRIBUTIONS] = {"Distributions", "distributions"},
};

typedef struct {
    char text[8192];
} cell_t;

typedef struct {
    cell_t cells[COLUMNS];
} row_t;

bh_status_t bh_kb_entry_find(const bh_primitive_t **out, bh_kb_t *kb, const char *name,
                             bh_error_t *err)
{
    BH_TRY(bh_kb_find(kb, name, out, err));
    if (*out)
        return BH_OK;
    bh_nearest_t nearest = {.wanted = name};
    bh_kb_offer_names(kb, &nearest);
    return BH_FAIL(err, BH_ERR_INPUT, "there is no primitive '%s'%s", name,
                   nearest.best ? bh_nearest_hint(&nearest).text : "; see 'banyan kb list'");
}

BH_PRINTF(2) static void append(cell_t *cell, const char *format, ...)
{
    const size_t used = strlen(cell->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cell->text + used, sizeof cell->text - used, format, arguments);
    va_end(arguments);
    for (char *newline; (newline = strchr(cell->text, '\n'));)
        *newline = newline[1] ? ' ' : '\0';
}

static row_t describe_alternative(const bh_primitive_t *primitive,
                                  const bh_alternative_t *alternative)
{
    row_t row = {0};
    append(&row.cells[NETWORK], "%s%s", bh_network_names[alternative->network],
           alternative == primitive->batch ? " (batch)" : "");
    append(&row.cells[TIME], "%s", bh_formula_text(alternative->time));
    append(&row.cells[PES], "%s", alternative->pes ? bh_formula_text(alternative->pes) : "0");
    append(&row.cells[CODE], "%s", alternative->code);
    append(&row.cells[MODE], "%s%s", bh_mode_names[alternative->mode],
           alternative->keeps_mode && alternative->mode == BH_MODE_MIMD ? "-only" : "");
    for (size_t i = 0; i < alternative->start_count; i++)
        append(&row.cells[STARTS], "%s%s: %s", i ? ", " : "", alternative->starts[i].name,
               alternative->starts[i].primitive);
    for (size_t i = 0; i < alternative->distribution_count; i++)
        append(&row.cells[DISTRIBUTIONS], "%s%s", i ? ", " : "",
               bh_distribution_name(alternative->distributions[i]));
    append(&row.cells[SCRATCH], "%s",
           alternative->scratch ? bh_formula_text(alternative->scratch) : "");
    append(&row.cells[STREAMS], "%s",
           alternative->streams ? bh_formula_text(alternative->streams) : "");
    append(&row.cells[WHEN], "%s", alternative->when ? bh_formula_text(alternative->when) : "");
    for (size_t i = 0; i < primitive->operand_count && !primitive->operands[i]->length_of; i++) {
        const bh_layout_rule_t *rule = &alternative->layouts[i];
        cell_t *cell = &row.cells[bh_primitive_writes(primitive, i) ? OUTPUT : INPUT];
        append(cell, "%s%s: ", *cell->text ? ", " : "", primitive->operands[i]->name);
        if (bh_runs_on_a_cp(alternative->mode))
            append(cell, alternative->start_count ? "system memory" : "the CP");
        else if (rule->same_as != BH_NO_OPERAND)
            append(cell, "as %s", primitive->operands[rule->same_as]->name);
        else
            append(cell, "%s%s", rule->any ? "any" : bh_layout_names[rule->layout],
                   rule->any && alternative->follows_speed ? " (by speed)" : "");
    }
    return row;
}

static cell_t describe_parameter(const bh_primitive_t *primitive, const bh_parameter_t *parameter)
{
    cell_t text = {""};
    if (parameter->kind == BH_PARAMETER_REAL || parameter->kind == BH_PARAMETER_INTEGER) {
        append(&text, "a %snumber", parameter->kind == BH_PARAMETER_REAL ? "" : "whole ");
        return text;
    }
    if (parameter->any_shape)
        append(&text, "any shape");
    else if (parameter->same_shape_as != BH_NO_OPERAND)
        append(&text, "the shape of %s", primitive->operands[parameter->same_shape_as]->name);
    else if (!parameter->axis_count)
        append(&text, "a scalar");
    for (size_t axis = 0; axis < parameter->axis_count; axis++)
        append(&text, "%s%s%s",
               axis                 ? ", "
               : parameter->is_list ? "[up to "
                                    : "[",
               bh_formula_text(parameter->axes[axis]),
               axis + 1 == parameter->axis_count ? "]" : "");
    const char *names[BH_ELEMENT_TYPES + 1] = {NULL}, **name = names;
    BH_FOR_EACH_BIT (element, parameter->elements)
        *name++ = bh_element_name((bh_element_t)element);
    append(&text, "; %s",
           parameter->element ? bh_formula_text(parameter->element) : bh_names_list(names).text);
    if (parameter->may_be_empty)
        append(&text, "; may be empty");
    return text;
}

static void print_definition(const bh_primitive_t *primitive, bool markdown)
{
    const char *bullet = markdown ? "- " : "  ", *tick = markdown ? "`" : "";
    for (size_t i = 0; i < primitive->parameter_count; i++)
        printf("%s%s%s%s: %s\n", bullet, tick, primitive->parameters[i].name, tick,
               describe_parameter(primitive, &primitive->parameters[i]).text);
    for (size_t i = primitive->first_option; i < primitive->first_let; i++)
        printf("%s%s%s%s: %s\n", bullet, tick, primitive->values[i].name, tick,
               primitive->values[i].summary);
    for (size_t i = primitive->first_let; i < primitive->value_count; i++)
        printf("%s%s%s = %s%s\n", bullet, tick, primitive->values[i].name,
               bh_formula_text(primitive->values[i].formula), tick);
    for (size_t i = 0; i < primitive->requirement_count; i++)
        printf("%sRequires: %s\n", bullet, primitive->requirements[i].message);
    for (size_t i = 0; i < primitive->failure_count; i++)
        printf("%sFails when: %s\n", bullet, primitive->failures[i].message);
    if (primitive->passes.possible)
        printf("%sRuns in passes on data that the machine cannot hold.\n", bullet);
    putchar('\n');
}

static void print_markdown_row(const row_t *row, const int *widths, bool has_formulas)
{
    for (size_t i = 0; i < COLUMNS; i++) {
        const char *text = row->cells[i].text;
        const char *tick =
            has_formulas && *text && (i == TIME || i == PES || i >= SCRATCH) ? "`" : "";
        if (widths[i])
            printf("| %s%s%s ", tick, text, tick);
    }
    puts("|");
}

/* How much of a cell goes on one line. A long sum breaks between terms, or else at a blank. */
static int line_length(const char *text)
{
    if (strlen(text) <= WIDEST_CELL)
        return (int)strlen(text);
    int blank = 0, term = 0, depth = 0;
    for (int i = 0; i <= WIDEST_CELL; i++) {
        depth += (text[i] == '(') - (text[i] == ')');
        if (text[i] == ' ')
            *(!depth && text[i + 1] == '+' ? &term : &blank) = i;
    }
    return term ? term : blank ? blank : WIDEST_CELL;
}

/* Takes the next line off a cell. */
static int take_line(const char **text)
{
    const int length = line_length(*text);
    *text += length + ((*text)[length] == ' ');
    return length;
}

static void print_text_row(const row_t *row, const int *widths)
{
    const char *rest[COLUMNS];
    for (size_t i = 0; i < COLUMNS; i++)
        rest[i] = widths[i] ? row->cells[i].text : "";
    for (bool more = true; more; putchar('\n')) {
        more = false;
        int owed = 0; /* Blanks, which are printed only if text follows them. */
        for (size_t i = 0; i < COLUMNS; i++) {
            const char *line = rest[i];
            if (*line)
                owed -= printf("%*s%.*s", owed, "", take_line(&rest[i]), line);
            owed += widths[i] ? widths[i] + 2 : 0;
            more |= *rest[i] != '\0';
        }
    }
}

/* 0 for a column that no alternative fills, which is left out. */
static int column_width(const row_t *rows, size_t count, size_t column)
{
    int width = 0;
    for (size_t i = 0; i < count; i++) {
        for (const char *text = rows[i].cells[column].text; *text;) {
            const int length = take_line(&text);
            width = length > width ? length : width;
        }
    }
    const int title = (int)strlen(columns[column].title);
    return width && width < title ? title : width;
}

static void print_table(const bh_primitive_t *primitive, bool markdown)
{
    row_t titles = {0}, rule = {0}, rows[BH_MAX_ALTERNATIVES + 1];
    size_t count = 0;
    for (; count < primitive->alternative_count; count++)
        rows[count] = describe_alternative(primitive, &primitive->alternatives[count]);
    if (primitive->batch)
        rows[count++] = describe_alternative(primitive, primitive->batch);

    int widths[COLUMNS];
    for (size_t i = 0; i < COLUMNS; i++) {
        append(&titles.cells[i], "%s", columns[i].title);
        append(&rule.cells[i], "---");
        widths[i] = column_width(rows, count, i);
    }
    if (markdown) {
        print_markdown_row(&titles, widths, false);
        print_markdown_row(&rule, widths, false);
    } else {
        print_text_row(&titles, widths);
    }
    for (size_t i = 0; i < count; i++) {
        if (markdown)
            print_markdown_row(&rows[i], widths, true);
        else
            print_text_row(&rows[i], widths);
    }
}

static bh_status_t print_composite(const bh_primitive_t *primitive, bool markdown, bh_error_t *err)
{
    bh_content_t text;
    BH_TRY(bh_text_file_read(&text, primitive->composite, BH_MAX_PROGRAM_BYTES, err));
    const char *fence = markdown ? "```\n" : "";
    printf("%s%s%s%s", fence, text.data, text.size && text.data[text.size - 1] == '\n' ? "" : "\n",
           fence);
    free(text.data);
    return BH_OK;
}

bh_status_t bh_kb_entry_print(const bh_primitive_t *primitive, bool markdown, bh_error_t *err)
{
    bh_hint_t usage;
    BH_TRY(bh_primitive_usage(&usage, primitive, err));
    if (markdown)
        printf("## %s\n\n`%s`\n\n%s\n", primitive->name, usage.text, primitive->summary);
    else
        printf("%s\n%s\n", usage.text, primitive->summary);
    for (size_t i = 0; i < primitive->alias_count; i++)
        printf("Also called %s.\n", primitive->aliases[i]);
    putchar('\n');
    if (primitive->composite)
        return print_composite(primitive, markdown, err);
    print_definition(primitive, markdown);
    print_table(primitive, markdown);
    return BH_OK;
}

bh_status_t bh_kb_entry_json(json_t **out, const bh_primitive_t *primitive, bh_error_t *err)
{
    bh_hint_t usage;
    BH_TRY(bh_primitive_usage(&usage, primitive, err));
    json_t *aliases = json_array(), *networks = json_array(), *alternatives = json_array();
    int failed = 0;
    for (size_t i = 0; i < primitive->alias_count; i++)
        failed |= json_array_append_new(aliases, json_string(primitive->aliases[i]));
    for (size_t i = 0; i < primitive->alternative_count; i++) {
        const row_t row = describe_alternative(primitive, &primitive->alternatives[i]);
        json_t *alternative = json_object();
        for (size_t j = 0; j < COLUMNS; j++)
            if (*row.cells[j].text)
                failed |= json_object_set_new(alternative, columns[j].key,
                                              bh_json_text(row.cells[j].text));
        failed |= json_array_append_new(alternatives, alternative);
        failed |= json_array_append_new(networks, json_string(row.cells[NETWORK].text));
    }
    *out = json_pack("{ss so so so ss sb so}", "name", primitive->name, "networks", networks,
                     "aliases", aliases, "usage", bh_json_text(usage.text), "summary",
                     primitive->summary, "composite", primitive->composite != NULL, "alternatives",
                     alternatives);
    if (*out && !failed)
        return BH_OK;
    json_decref(*out);
    return BH_OUT_OF_MEMORY(err);
}
