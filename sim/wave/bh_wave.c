#include "sim/wave/bh_wave.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/bh_bits.h"
#include "sim/wave/bh_wave_file.h"

typedef struct {
    const uint32_t *pc;
    const uint8_t *status;
} core_t;

struct bh_wave {
    bh_wave_options_t options;
    bh_engine_t *rtl; /* NULL unless it is being recorded. */
    bh_wave_file_t file;
    bool triggered;
    core_t *cores; /* Those that a pc trigger watches. */
    size_t core_count;
    bh_wave_span_t span;
    bh_status_t status;
    bh_error_t error;
};

bh_status_t bh_wave_create(bh_wave_t **out, const bh_wave_options_t *options, bh_error_t *err)
{
    BH_TRY(bh_wave_file_check(options->path, err));
    bh_wave_t *wave = calloc(1, sizeof *wave);
    if (!wave)
        return BH_OUT_OF_MEMORY(err);
    wave->options = *options;
    wave->triggered = options->trigger == BH_TRIGGER_NONE;
    *out = wave;
    return BH_OK;
}

void bh_wave_destroy(bh_wave_t *wave)
{
    if (wave)
        free(wave->cores);
    free(wave);
}

void bh_wave_trigger(bh_wave_t *wave, uint64_t cycle)
{
    wave->triggered |= wave->options.trigger == BH_TRIGGER_CALL && cycle >= wave->options.from;
}

bh_advice_t bh_wave_advise(const bh_engine_options_t *options, bh_block_kind_t block,
                           uint32_t instance, uint64_t first, uint64_t last)
{
    enum { BEFORE = 24, AFTER = 6 };
    bh_advice_t advice = {""};
    char scope[32];
    bh_selection_spell(&options->machine, block, instance, scope, sizeof scope);
    const uint64_t from = first > options->rtl_from + BEFORE ? first - BEFORE : options->rtl_from;
    /* Up to there lockstep has found the twin as good as the RTL, and it is quicker. */
    const bool may_skip =
        options->kind == BH_ENGINE_LOCKSTEP && !options->random_start && !options->flip.name;
    if (!options->wave)
        snprintf(advice.text, sizeof advice.text,
                 "\n  see it: add --wave bug.fst --wave-scope %s --%s %" PRIu64
                 " --wave-to %" PRIu64,
                 scope, may_skip ? "rtl-from" : "wave-from", from, last + AFTER);
    return advice;
}

/* `scope` may be NULL, for every core. */
static void watch_cores(bh_wave_t *wave, bh_engine_t *rtl, const bh_selection_t *scope)
{
    static const struct {
        bh_block_kind_t block;
        const char *pc, *status;
    } kinds[] = {{BH_BLOCK_TILE, "u_pe.u_core.pc_q", "u_pe.u_core.status_q"},
                 {BH_BLOCK_LEVEL_CONTROL, "u_cp.u_core.pc_q", "u_cp.u_core.status_q"},
                 {BH_BLOCK_UPPER_CONTROL, "u_cp.u_core.pc_q", "u_cp.u_core.status_q"}};
    for (size_t kind = 0; kind < BH_COUNT_OF(kinds); kind++) {
        const bh_block_kind_t block = kinds[kind].block;
        const uint32_t pc = bh_register_find(block, kinds[kind].pc);
        const uint32_t status = bh_register_find(block, kinds[kind].status);
        for (uint32_t i = 0; i < bh_block_instances(&rtl->machine, block); i++)
            if (!scope || bh_selection_has(scope, &rtl->machine, block, i))
                wave->cores[wave->core_count++] =
                    (core_t){(const uint32_t *)rtl->ops->view(rtl, pc, i).first,
                             rtl->ops->view(rtl, status, i).first};
    }
}

bh_status_t bh_wave_attach(bh_wave_t *wave, bh_engine_t *rtl, bh_tracer_t *tracer, bh_error_t *err)
{
    const bh_wave_options_t *options = &wave->options;
    if (options->trigger == BH_TRIGGER_PC) {
        wave->cores = calloc(bh_machine_pes(&rtl->machine) + rtl->machine.h + 1, sizeof(core_t));
        if (!wave->cores)
            return BH_OUT_OF_MEMORY(err);
        watch_cores(wave, rtl, &options->scope);
        if (!wave->core_count)
            watch_cores(wave, rtl, NULL);
    }
    BH_TRY(bh_wave_file_open(&wave->file, options->path, tracer, &options->scope, err));
    wave->rtl = rtl;
    return BH_OK;
}

static bool a_core_is_at_the_pc(const bh_wave_t *wave)
{
    for (size_t i = 0; i < wave->core_count; i++)
        if (*wave->cores[i].pc == wave->options.pc && *wave->cores[i].status == BH_CORE_RUNNING)
            return true;
    return false;
}

static bh_status_t outcome(const bh_wave_t *wave, bh_error_t *err)
{
    return wave->status == BH_OK ? BH_OK : BH_FAIL(err, wave->status, "%s", wave->error.message);
}

bh_status_t bh_wave_sample(bh_wave_t *wave, bh_error_t *err)
{
    const bh_wave_options_t *options = &wave->options;
    if (!wave->rtl)
        return BH_OK;
    const uint64_t cycle = wave->rtl->cycle;
    if (cycle < options->from || (options->to && cycle > options->to) ||
        (options->cycles && wave->span.cycles == options->cycles))
        return BH_OK;
    wave->triggered = wave->triggered || a_core_is_at_the_pc(wave);
    if (!wave->triggered)
        return BH_OK;
    if (wave->span.cycles++ == 0)
        wave->span.first = cycle;
    wave->status = bh_wave_file_add(&wave->file, cycle, &wave->error);
    if (wave->status != BH_OK)
        wave->rtl = NULL;
    return outcome(wave, err);
}

void bh_wave_detach(bh_wave_t *wave)
{
    if (wave->rtl)
        wave->status = bh_wave_file_commit(&wave->file, &wave->rtl->machine, &wave->error);
    wave->rtl = NULL;
}

bh_status_t bh_wave_finish(bh_wave_t *wave, bh_wave_span_t *span, bh_error_t *err)
{
    bh_wave_detach(wave);
    *span = wave->span;
    return outcome(wave, err);
}
