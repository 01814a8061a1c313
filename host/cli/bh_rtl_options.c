#include "host/cli/bh_rtl_options.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "host/common/bh_number.h"
#include "host/driver/bh_code.h"
#include "sim/wave/bh_wave_file.h"

void bh_rtl_options_declare(bh_rtl_options_t *rtl, bh_engine_options_t *engine,
                            bh_options_t *options)
{
    bh_option_text(options, "wave", "FILE.fst|.vcd",
                   "Write a waveform; the default engine becomes rtl.", &rtl->wave.path);
    bh_option_texts(options, "wave-scope", "BLOCKS",
                    "Trace only these, as in tile:0.4-7,bus:0,cp:upper.", &rtl->scopes);
    bh_option_count(options, "wave-from", "CYCLE", "The waveform's first cycle.", 0, UINT64_MAX,
                    &rtl->wave.from);
    bh_option_count(options, "wave-to", "CYCLE", "Its last cycle.", 1, UINT64_MAX, &rtl->wave.to);
    bh_option_text(options, "wave-trigger", "EVENT",
                   "Start it at task=PRIMITIVE|NUMBER or pc=0xADDRESS|FUNCTION.", &rtl->trigger);
    bh_option_count(options, "wave-cycles", "N", "End it after N cycles.", 1, UINT64_MAX,
                    &rtl->wave.cycles);
    bh_option_count(options, "rtl-from", "CYCLE",
                    "Run on the twin until then, and on the RTL after.", 0, UINT64_MAX,
                    &engine->rtl_from);
    bh_option_count(options, "random-start", "SEED",
                    "Fill the RTL's registers with noise before reset.", 0, UINT64_MAX,
                    &engine->start_seed);
    bh_option_text(options, "flip", "BLOCK,REGISTER,BIT,CYCLE", "Turn over one bit of the RTL.",
                   &rtl->flip);
}

static const char *first_given(const bh_options_t *options, const char *const *names)
{
    while (*names && !bh_option_given(options, *names))
        names++;
    return *names;
}

const char *bh_rtl_options_given(const bh_options_t *options)
{
    return first_given(options,
                       (const char *const[]){"wave", "rtl-from", "random-start", "flip", NULL});
}

static bh_status_t read_trigger(bh_rtl_options_t *rtl, bh_error_t *err)
{
    const char *text = rtl->trigger;
    if (strncmp(text, "task=", 5) == 0 && text[5]) {
        rtl->wave.trigger = BH_TRIGGER_CALL;
        rtl->trigger_task = text + 5;
        return BH_OK;
    }
    rtl->wave.trigger = BH_TRIGGER_PC;
    if (strncmp(text, "pc=", 3) == 0 && (isalpha((unsigned char)text[3]) || text[3] == '_')) {
        rtl->trigger_function = text + 3;
        return BH_OK;
    }
    char *end = NULL;
    const unsigned long long pc = strncmp(text, "pc=0x", 5) == 0 ? strtoull(text + 3, &end, 16) : 0;
    if (!end || *end || pc > UINT32_MAX || pc % 4)
        return BH_FAIL(err, BH_ERR_INPUT,
                       "--wave-trigger %s: write task=PRIMITIVE, task=NUMBER, pc=FUNCTION or "
                       "pc=0x80000040, an instruction's address",
                       text);
    rtl->wave.pc = (uint32_t)pc;
    return BH_OK;
}

static bh_status_t check_window(bh_wave_options_t *wave, uint64_t rtl_from,
                                const bh_options_t *options, bh_error_t *err)
{
    const bool has_start = bh_option_given(options, "wave-from");
    if (has_start && wave->from < rtl_from)
        return BH_FAIL(err, BH_ERR_INPUT,
                       "--wave-from %" PRIu64 " lies before --rtl-from %" PRIu64
                       ", and the twin has no signals to trace; lower --rtl-from",
                       wave->from, rtl_from);
    wave->from = has_start ? wave->from : rtl_from;
    if (wave->to && wave->to < wave->from)
        return BH_FAIL(err, BH_ERR_INPUT,
                       "--wave-to %" PRIu64 " lies before --%s %" PRIu64 "; swap them", wave->to,
                       has_start ? "wave-from" : "rtl-from", wave->from);
    return BH_OK;
}

static bh_status_t check_wave(bh_rtl_options_t *rtl, const bh_engine_options_t *engine,
                              const bh_options_t *options, bh_error_t *err)
{
    if (!rtl->wave.path) {
        const char *stray =
            first_given(options, (const char *const[]){"wave-scope", "wave-from", "wave-to",
                                                       "wave-trigger", "wave-cycles", NULL});
        return stray
                   ? BH_FAIL(err, BH_ERR_INPUT, "options such as --%s need --wave FILE.fst", stray)
                   : BH_OK;
    }
    if (!rtl->scopes.count)
        rtl->scopes.items[rtl->scopes.count++] = "all";
    for (size_t i = 0; i < rtl->scopes.count; i++) {
        const char *scope = rtl->scopes.items[i];
        if (bh_selection_add(&rtl->wave.scope, &engine->machine, scope, err) != BH_OK) {
            bh_error_prefix(err, "--wave-scope %s: ", scope);
            return BH_ERR_INPUT;
        }
    }
    if (rtl->trigger)
        BH_TRY(read_trigger(rtl, err));
    BH_TRY(check_window(&rtl->wave, engine->rtl_from, options, err));
    return bh_wave_file_check(rtl->wave.path, err);
}

/* Of a bus, that is the stage at its root. */
static bh_status_t find_block(bh_flip_t *flip, const bh_machine_t *machine, const char *text,
                              bh_error_t *err)
{
    bh_selection_t selection = {0};
    BH_TRY(bh_selection_add(&selection, machine, text, err));
    char first[32] = "", name[32];
    for (bh_block_kind_t block = BH_BLOCK_TILE; block <= BH_BLOCK_UPPER_CONTROL; block++) {
        for (uint32_t i = 0; i < bh_block_instances(machine, block); i++) {
            if (block == BH_BLOCK_CONTEXT || !bh_selection_has(&selection, machine, block, i))
                continue;
            bh_selection_spell(machine, block, i, *first ? name : first, sizeof name);
            if (!flip->name)
                *flip = (bh_flip_t){.block = block, .instance = i, .name = ""};
            else if (strcmp(name, first) != 0)
                return BH_FAIL(err, BH_ERR_INPUT, "name one block, such as %s", first);
        }
    }
    return BH_OK;
}

static bh_status_t read_flip(bh_rtl_options_t *rtl, bh_engine_options_t *engine, bh_error_t *err)
{
    char block[32], bit[24], cycle[24], extra;
    bh_flip_t *flip = &engine->flip;
    const bool has_parts = sscanf(rtl->flip, "%31[^,],%127[^,],%23[^,],%23[^,]%c", block,
                                  rtl->flip_register, bit, cycle, &extra) == 4;
    if (has_parts)
        BH_TRY(find_block(flip, &engine->machine, block, err));
    if (!has_parts || !bh_parse_count(bit, &flip->bit) || !bh_parse_count(cycle, &flip->cycle))
        return BH_FAIL(err, BH_ERR_INPUT,
                       "write BLOCK,REGISTER,BIT,CYCLE, as in tile:0.3,u_pe.u_core.pc_q,2,5000");
    if (flip->cycle < engine->rtl_from)
        return BH_FAIL(err, BH_ERR_INPUT, "the RTL starts later; lower --rtl-from");
    flip->name = rtl->flip_register;
    return BH_OK;
}

bh_status_t bh_rtl_options_check(bh_rtl_options_t *rtl, bh_engine_options_t *engine,
                                 const bh_options_t *options, bh_error_t *err)
{
    engine->random_start = bh_option_given(options, "random-start");
    if (engine->random_start && engine->rtl_from)
        return BH_FAIL(err, BH_ERR_INPUT,
                       "--rtl-from would overwrite what --random-start leaves; use one of them");
    if (rtl->flip && read_flip(rtl, engine, err) != BH_OK) {
        bh_error_prefix(err, "--flip %s: ", rtl->flip);
        return BH_ERR_INPUT;
    }
    return check_wave(rtl, engine, options, err);
}

bh_status_t bh_rtl_options_find_function(bh_rtl_options_t *rtl, const bh_binary_t *program,
                                         const char *firmware_path, bh_error_t *err)
{
    if (!rtl->trigger_function)
        return BH_OK;
    bh_code_t firmware;
    BH_TRY(bh_code_of_layer3(&firmware, firmware_path, err));
    const bh_elf_symbol_t *symbol = bh_binary_symbol_named(program, rtl->trigger_function);
    if (!symbol)
        symbol = bh_binary_symbol_named(firmware.binary, rtl->trigger_function);
    if (symbol && symbol->is_code) {
        rtl->wave.pc = symbol->address;
        rtl->trigger_function = NULL;
    }
    bh_code_release(&firmware);
    return BH_OK;
}

bh_status_t bh_rtl_options_start(const bh_rtl_options_t *rtl, bh_engine_options_t *engine,
                                 bh_error_t *err)
{
    if (rtl->trigger_function && rtl->wave.trigger == BH_TRIGGER_PC)
        return BH_FAIL(err, BH_ERR_INPUT,
                       "--wave-trigger %s: there is no such function in the firmware or a program "
                       "of exec; it may have been inlined, so try an address",
                       rtl->trigger);
    return rtl->wave.path ? bh_wave_create(&engine->wave, &rtl->wave, err) : BH_OK;
}

bh_status_t bh_rtl_options_finish(const bh_rtl_options_t *rtl, const bh_engine_options_t *engine,
                                  uint64_t cycle, bh_error_t *err)
{
    if (cycle < engine->rtl_from)
        fprintf(stderr,
                "banyan: note: the run ended at cycle %" PRIu64
                ", before --rtl-from, so the RTL never ran\n",
                cycle);
    else if (cycle < engine->flip.cycle)
        fprintf(stderr, "banyan: note: the run ended at cycle %" PRIu64 ", before --flip\n", cycle);
    if (!engine->wave)
        return BH_OK;
    bh_wave_span_t span;
    BH_TRY(bh_wave_finish(engine->wave, &span, err));
    if (!span.cycles)
        fprintf(stderr,
                "banyan: note: %s is empty: the run ended at cycle %" PRIu64 " and never met %s\n",
                rtl->wave.path, cycle, rtl->trigger ? "--wave-trigger" : "its window");
    else if (rtl->trigger)
        fprintf(stderr, "banyan: note: %s holds the cycles %" PRIu64 " to %" PRIu64 "\n",
                rtl->wave.path, span.first, span.first + span.cycles - 1);
    return BH_OK;
}
