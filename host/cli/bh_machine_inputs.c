#include "host/cli/bh_machine_inputs.h"

#include "host/common/bh_file_path.h"

bh_status_t bh_check_spares_machine(const char *output, const bh_options_t *options,
                                    const bh_machine_t *machine, bh_error_t *err)
{
    const char *file = bh_option_value(options, "machine");
    if (!output || !file)
        return BH_OK;
    if (bh_is_same_file(output, file))
        return BH_FAIL(err, BH_ERR_INPUT, "%s is the machine file; name another output", output);
    if (bh_is_same_file(output, machine->routing_file))
        return BH_FAIL(err, BH_ERR_INPUT, "%s has the machine's path tables; name another output",
                       output);
    return BH_OK;
}
