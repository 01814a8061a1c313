#include "host/calibrate/bh_table_writer.h"

static void write_head(FILE *file)
{
    fprintf(file,
            "# Measured by 'banyan kb calibrate'. Run that again rather than edit this.\n"
            "format: %d\n",
            BH_CALIBRATION_FORMAT);
}

static void write_quoted(FILE *file, const char *text)
{
    fputc('\'', file);
    for (; *text; text++)
        fprintf(file, *text == '\'' ? "%c'" : "%c", *text);
    fputc('\'', file);
}

/* A formula starts with a letter, a digit or a bracket and has no colon, so it needs no quotes. */
static void write_table(FILE *file, int indent, const bh_fitted_formula_t *formula, int groups)
{
    const bh_model_t *model = &formula->model;
    for (size_t i = 0; i < model->term_count; i++) {
        const bh_term_t *term = &model->terms[i];
        const size_t first = term->count > 1 && term->factors[0] == BH_UNIT_COUNT - 1;
        fprintf(file, "%*s", indent, "");
        for (size_t j = first; j < term->count; j++)
            fprintf(file, "%s%s", j > first ? " * " : "", formula->factors.names[term->factors[j]]);
        for (int group = 0; group < groups; group++)
            fprintf(file, "%s%.4g", group ? ", " : ": [", model->coefficients[group][i]);
        fprintf(file, "]\n");
    }
}

static void write_entry(FILE *file, const char *lead, int indent,
                        const bh_alternative_t *alternative, const bh_fitted_entry_t *entry)
{
    const int groups = __builtin_popcount(entry->elements);
    fprintf(file, "%snetwork: %s\n%*scode: ", lead, bh_network_names[alternative->network], indent,
            "");
    write_quoted(file, alternative->code);
    fprintf(file, "\n%*stypes: [", indent, "");
    const char *separator = "";
    BH_FOR_EACH_BIT (element, entry->elements) {
        fprintf(file, "%s%s", separator, bh_element_name((bh_element_t)element));
        separator = ", ";
    }
    fprintf(file, "]\n%*switness: [", indent, "");
    for (int group = 0; group < groups; group++)
        fprintf(file, "%s%.0f", group ? ", " : "", entry->witness[group]);
    fprintf(file, "]\n%*srun:%s\n", indent, "", entry->run.model.term_count ? "" : " {}");
    write_table(file, indent + 2, &entry->run, groups);
}

void bh_write_calibration(FILE *file, const bh_fitted_primitive_t *fitted)
{
    const bh_primitive_t *primitive = fitted->primitive;
    write_head(file);
    fprintf(file, "depends_on_data: %s\nalternatives:\n",
            fitted->depends_on_data ? "true" : "false");
    for (size_t i = 0; i < primitive->alternative_count; i++)
        write_entry(file, "  - ", 4, &primitive->alternatives[i], &fitted->entries[i]);
    if (primitive->batch)
        write_entry(file, "batch:\n  ", 2, primitive->batch, &fitted->entries[BH_BATCH_ENTRY]);
}

void bh_write_transfers(FILE *file, const bh_fitted_formula_t *load,
                        const bh_fitted_formula_t *unload)
{
    write_head(file);
    fprintf(file, "load:\n");
    write_table(file, 2, load, 1);
    fprintf(file, "unload:\n");
    write_table(file, 2, unload, 1);
}
