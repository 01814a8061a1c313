#include "host/page/bh_page_rules.h"

// clang-format off
#define COUNT(path) {path, BH_JSON_COUNT}
#define NUMBER(path) {path, BH_JSON_NUMBER}
#define TEXT(path) {path, BH_JSON_TEXT}
#define OBJECT(path) {path, BH_JSON_OBJECT}
#define LIST(path) {path, BH_JSON_LIST}

#define MACHINE(at) COUNT(at ".h"), COUNT(at ".k"), COUNT(at ".s"), COUNT(at ".pes")
#define PLACE_AND_TIME(at)                                                                         \
    COUNT(at ".start"), COUNT(at ".end"), COUNT(at ".load_cycles"), COUNT(at ".run_cycles"),       \
    COUNT(at ".unload_cycles"), COUNT(at ".pes"), COUNT(at "?cp"), COUNT(at "?box.first_level"),   \
    COUNT(at "?box.levels"), COUNT(at "?box.base"), COUNT(at "?box.free_mask")
#define WAY(at) COUNT(at ".pes"), COUNT(at ".predicted_cycles"), COUNT(at "?grid*")

/* Keys that reports have not always had are optional. */
const bh_json_rule_t bh_run_rules[] = {
    MACHINE(".machine"), OBJECT(".machine?levels*"),
    COUNT(".cycles"), COUNT(".pe_instructions"),
    TEXT("?command*"), TEXT("?inputs*.path"),
    OBJECT("?scheduling?overrides"), OBJECT("?parallelism"),
    TEXT("?programs*.path"), COUNT("?programs*.status"),

    TEXT(".tasks*.primitive"), PLACE_AND_TIME(".tasks*"), COUNT(".tasks*?grid*"),
    COUNT(".tasks*?predicted_cycles"), COUNT(".tasks*?ready"), NUMBER(".tasks*?lane_use"),
    COUNT(".tasks*?pe_instructions"), COUNT(".tasks*?broadcasts"),
    TEXT(".tasks*?loaded*"), TEXT(".tasks*?resident*"), TEXT(".tasks*?unloaded*"),
    TEXT(".tasks*?choice.reason"), WAY(".tasks*?choice?chosen"), WAY(".tasks*?choice?rivals*"),
    TEXT(".tasks*?subtasks*.primitive"), PLACE_AND_TIME(".tasks*?subtasks*"),
    TEXT("?moves*.array"), PLACE_AND_TIME("?moves*"),
    COUNT("?moves*?from?grid*"), COUNT("?moves*?to?grid*"),

    COUNT("?links.column_nodes"), COUNT("?links.busiest*.flits"), COUNT("?links.rows*.level"),
    TEXT("?links.rows*.way"), COUNT("?links.rows*.index"), COUNT("?links.rows*.most*"),

    TEXT("?arrays*.name"), COUNT("?arrays*.shape*"), TEXT("?arrays*?png"), LIST("?arrays*?means"),
    {NULL},
};

const bh_json_rule_t bh_sweep_rules[] = {
    TEXT(".axes*"), TEXT(".points*.command"), TEXT(".points*.outcome"),
    OBJECT(".points*.settings"), OBJECT(".points*?figures"),
    {NULL},
};

const bh_json_rule_t bh_traffic_rules[] = {
    MACHINE("*.machine"), NUMBER("*.rate"), NUMBER("*.accepted_rate"), NUMBER("*.mean_latency"),
    TEXT("*.state"),
    {NULL},
};
// clang-format on
