#include "host/cli/bh_json.h"

bh_status_t bh_json_print(json_t *value, bh_error_t *err)
{
    if (!value)
        return BH_OUT_OF_MEMORY(err);
    json_dumpf(value, stdout, BH_JSON_STYLE);
    putchar('\n');
    json_decref(value);
    return BH_OK;
}

json_t *bh_json_machine(const bh_machine_t *machine)
{
    return json_pack("{si si si si}", "h", machine->h, "k", machine->k, "s", machine->s, "pes",
                     bh_machine_pes(machine));
}
