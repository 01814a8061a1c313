/* An entry of the knowledge base, as its primitive.yaml gives it. docs/knowledge-base.md defines
 * each field. A formula that the file leaves out is NULL. */
#pragma once
#include "host/common/bh_formula.h"
#include "host/common/bh_yaml.h"
#include "host/files/bh_array.h"

enum {
    BH_MAX_PARAMETERS = BH_MAX_OPERANDS + BH_MAX_VALUES,
    BH_MAX_ALTERNATIVES = 4,
    BH_MAX_STARTS = 16,
    BH_NO_OPERAND = -1,
};

typedef enum {
    BH_NETWORK_MESH,
    BH_NETWORK_CUBE,
    BH_NETWORK_RING,
    BH_NETWORK_TREE,
    BH_NETWORK_NONE, /* Of code that runs on a CP. */
} bh_network_t;

/* The names of networks, modes and layouts, in the order of their enums and ending with NULL. */
extern const char *const bh_network_names[], *const bh_mode_names[], *const bh_layout_names[];

typedef enum {
    BH_DISTRIBUTION_DEFAULT, /* None is chosen. */
    BH_DISTRIBUTION_BLOCK,
    BH_DISTRIBUTION_CYCLIC,
    BH_DISTRIBUTION_BLOCK_CYCLIC,
    BH_DISTRIBUTION_GROUP_BLOCK,
} bh_distribution_t;

enum { BH_DISTRIBUTION_COUNT = BH_DISTRIBUTION_GROUP_BLOCK };

/* From BH_DISTRIBUTION_BLOCK on, and ending with NULL. */
extern const char *const bh_distribution_names[];

static inline const char *bh_distribution_name(bh_distribution_t distribution)
{
    return bh_distribution_names[distribution - BH_DISTRIBUTION_BLOCK];
}

/* The names of the networks and modes that code on the PEs can have. */
extern const char *const bh_pe_network_names[], *const bh_pe_mode_names[];

static inline bool bh_runs_on_a_cp(bh_mode_t mode)
{
    return mode == BH_MODE_SERIAL || mode == BH_MODE_HIGH_LEVEL;
}

typedef enum {
    BH_PARAMETER_INPUT,
    BH_PARAMETER_OUTPUT,
    BH_PARAMETER_REAL,
    BH_PARAMETER_INTEGER,
} bh_parameter_kind_t;

typedef struct bh_parameter {
    const char *name;
    bh_parameter_kind_t kind;
    size_t slot; /* Its place among the kernel's operands or, for a number, among its values. */

    /* Of an array. Its shape is that of an earlier operand, or any, or else given by `axes`: names
     * or numbers for an input and formulas for an output. */
    int same_shape_as;
    bool any_shape;
    const bh_formula_t *axes[BH_MAX_DIMENSIONS];
    uint32_t axis_count;
    uint32_t elements;           /* Of an input: a bit for each type that it takes. */
    const bh_formula_t *element; /* Of an output. */
    bool split;                  /* It is cut into bands when the primitive runs in passes. */
    bool may_be_empty;           /* Of an input. */
    bool is_list;                /* Of an output: its first axis is only a bound. */
    const struct bh_parameter *length_of; /* Of the output that tells a list's length: that list. */
} bh_parameter_t;

/* What the kernel gets in one of its values: a parameter, an option or a `let`. */
typedef struct {
    const char *name;
    const char *summary;         /* Of an option. */
    const bh_formula_t *formula; /* An option's default or a let's definition. */
    bool is_real;                /* Formulas cannot use it, as a program may compute it. */
} bh_named_value_t;

typedef struct {
    const bh_formula_t *condition;
    const char *message;
} bh_requirement_t;

typedef struct {
    uint32_t status;
    const char *message;
} bh_failure_t;

typedef struct {
    bh_layout_t layout; /* For `any`, the one to use where the array is not resident. */
    bool any;
    int same_as; /* An earlier operand, or BH_NO_OPERAND. */
} bh_layout_rule_t;

/* What a sub-task is given for one parameter: an array's type and shape, or else a number. */
typedef struct {
    const bh_yaml_t *node; /* Its key is the parameter's name. */
    const bh_formula_t *element, *axes[BH_MAX_DIMENSIONS], *number;
    uint32_t axis_count;
} bh_subtask_argument_t;

/* An entry of `starts`. */
typedef struct {
    const bh_yaml_t *node;
    const char *name, *primitive;
    const bh_formula_t *levels;
    bh_subtask_argument_t *arguments;
    size_t argument_count;
} bh_subtask_entry_t;

typedef struct {
    bh_network_t network;
    bh_mode_t mode;
    bool keeps_mode; /* Whichever the user asks for. */
    bh_subtask_entry_t *starts;
    size_t start_count;
    const char *code;
    bh_layout_rule_t layouts[BH_MAX_OPERANDS];
    bh_distribution_t distributions[BH_DISTRIBUTION_COUNT]; /* The first is the default. */
    size_t distribution_count;                              /* 0 unless an array is distributed. */
    bool follows_speed; /* Its `any` arrays may be cut in proportion to speed. */
    const bh_formula_t *pes, *scratch, *streams, *when, *time;
} bh_alternative_t;

static inline bool bh_alternative_is_distributed(const bh_alternative_t *alternative)
{
    return alternative->distribution_count;
}

typedef struct {
    bool possible;
    const bh_formula_t *halo, *shrink;
    const char *combine; /* Or NULL. */
} bh_passes_t;

/* What calibration gives a primitive to work on. With none, it keeps its own `time`. */
typedef enum {
    BH_TRIALS_ON_PATCHES,
    BH_TRIALS_ON_OUTLINES,
    BH_TRIALS_ON_DOMINANT,
    BH_TRIALS_ON_NOISE,
    BH_NO_TRIALS
} bh_trial_data_t;

typedef struct {
    const char *folder;
    bool built_in;
    const char *name, *summary;
    const char **aliases;
    size_t alias_count;
    const char *composite; /* The path of its .ban file, or NULL. If it has one, the rest is 0. */

    bh_parameter_t parameters[BH_MAX_PARAMETERS];
    size_t parameter_count;
    /* The array parameters, and then a length for each list, which no call names. */
    const bh_parameter_t *operands[BH_MAX_OPERANDS];
    size_t operand_count;
    size_t specialised;    /* The operand for whose element type the code is compiled. */
    bool is_compiled_once; /* For float32, whatever that type. */
    bh_named_value_t values[BH_MAX_VALUES];
    size_t first_option, first_let, value_count;

    bh_requirement_t *requirements;
    size_t requirement_count;
    bh_failure_t *failures;
    size_t failure_count;

    bh_trial_data_t trial_data;
    bh_passes_t passes;
    bh_alternative_t alternatives[BH_MAX_ALTERNATIVES];
    size_t alternative_count;
    const bh_alternative_t *batch; /* Or NULL. */
} bh_primitive_t;

/* Reads `folder`/primitive.yaml. *out lives in `arena`. */
BH_MUST_CHECK bh_status_t bh_primitive_read(bh_primitive_t **out, bh_arena_t *arena,
                                            const char *folder, bh_error_t *err);

/* The operand that has `name`, or BH_NO_OPERAND. */
int bh_primitive_operand(const bh_primitive_t *primitive, const char *name);

/* Whether `name` is its name or an alias, in any case. */
bool bh_primitive_is_called(const bh_primitive_t *primitive, const char *name);

static inline bool bh_primitive_writes(const bh_primitive_t *primitive, size_t operand)
{
    return primitive->operands[operand]->kind == BH_PARAMETER_OUTPUT;
}

static inline bool bh_primitive_makes_lists(const bh_primitive_t *primitive)
{
    return primitive->operands[primitive->operand_count - 1]->length_of;
}

/* The text of a formula, as the file has it. */
static inline const char *bh_formula_text(const bh_formula_t *formula)
{
    return formula->position.source->text;
}

/* Fails unless a program could call a primitive of that name. */
BH_MUST_CHECK bh_status_t bh_primitive_name_check(const char *name, bh_error_t *err);
