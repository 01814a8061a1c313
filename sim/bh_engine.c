#include "sim/bh_engine.h"

#include <string.h>

static void load_firmware(bh_engine_t *engine, bh_block_kind_t block, bh_firmware_t firmware)
{
    const uint32_t memory = bh_register_find(block, "u_cp.firmware_q");
    for (uint32_t cp = 0; cp < bh_block_instances(&engine->machine, block); cp++)
        memcpy(engine->ops->view(engine, memory, cp).first, firmware.image, firmware.bytes);
}

void bh_engine_load_firmware(bh_engine_t *engine, bh_firmware_t firmware)
{
    load_firmware(engine, BH_BLOCK_UPPER_CONTROL, firmware);
    load_firmware(engine, BH_BLOCK_LEVEL_CONTROL, firmware);
}

bh_status_t bh_engine_create(bh_engine_t **out, const bh_engine_options_t *options,
                             bh_firmware_t firmware, bh_error_t *err)
{
    BH_TRY(bh_machine_check(&options->machine, err));
    if (firmware.bytes > BH_FIRMWARE_BYTES)
        return BH_FAIL(err, BH_ERR_INPUT, "the firmware has %zu bytes, and a CP has room for %u",
                       firmware.bytes, BH_FIRMWARE_BYTES);
    if (options->kind == BH_ENGINE_LOCKSTEP)
        return bh_lockstep_engine_create(out, options, firmware, err);
    if (options->kind == BH_ENGINE_CSIM && options->wave)
        return BH_FAIL(err, BH_ERR_INPUT,
                       "waveforms come from the RTL; use --engine rtl or --engine lockstep");
    if (options->kind == BH_ENGINE_CSIM)
        return bh_csim_engine_create(out, options, firmware, err);
    if (options->kind == BH_ENGINE_SYSTEMC)
        return bh_systemc_engine_create(out, options, firmware, err);
    return options->rtl_from ? bh_fast_forward_engine_create(out, options, firmware, err)
                             : bh_rtl_engine_create(out, options, firmware, err);
}

void bh_engine_destroy(bh_engine_t *engine)
{
    if (engine)
        engine->ops->destroy(engine);
}
