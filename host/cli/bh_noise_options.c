#include "host/cli/bh_noise_options.h"

#include "host/common/bh_network_settings.h"

static bh_status_t store_rate(const bh_option_t *option, const char *text, bh_error_t *err)
{
    return bh_bit_error_rate_parse(option->target, "--bit-error-rate", text, err);
}

void bh_noise_declare(bh_noise_options_t *noise, bh_options_t *options)
{
    bh_option_add(options, "bit-error-rate", "P", "Flip one bit in this part of link transfers.",
                  store_rate, &noise->threshold);
    bh_option_count(options, "bit-error-seed", "S", "Picks those transfers.", 0, UINT32_MAX,
                    &noise->seed);
}

void bh_noise_apply(const bh_noise_options_t *noise, const bh_options_t *options,
                    bh_machine_t *machine)
{
    if (bh_option_given(options, "bit-error-rate"))
        machine->noise.threshold = noise->threshold;
    if (bh_option_given(options, "bit-error-seed"))
        machine->noise.seed = (uint32_t)noise->seed;
}
