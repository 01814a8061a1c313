/* The RTL inside a SystemC module, behind the engine interface. SystemC is loaded only here. */
#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "bh_systemc_stamp.h"
#include "sim/bh_wrapper.h"
#include "sim/systemc/bh_systemc_bench.h"

static const bh_systemc_bench_t *bench;

static void destroy(bh_engine_t *engine)
{
    bh_engine_destroy(((bh_wrapper_t *)engine)->inner);
    free(engine);
}

static bh_status_t mirrored(bh_engine_t *engine, bh_status_t status)
{
    bh_wrapper_mirror((bh_wrapper_t *)engine);
    return status;
}

static bh_status_t advance(bh_engine_t *engine, uint64_t until, uint32_t wake, uint32_t *signals,
                           bh_error_t *err)
{
    bh_wrapper_mirror((bh_wrapper_t *)engine);
    return mirrored(engine, bench->advance(until, wake, signals, err));
}

static bh_status_t bus(bh_engine_t *engine, bh_request_t request, uint32_t *data, bh_error_t *err)
{
    *data = request.data;
    return mirrored(engine,
                    bench->transport(request.address, request.write, data, sizeof *data, err));
}

static void write_memory(bh_engine_t *engine, uint32_t address, const void *data, size_t bytes)
{
    (void)engine;
    bench->transport(address, true, (void *)data, bytes, NULL);
}

static void read_memory(bh_engine_t *engine, uint32_t address, void *data, size_t bytes)
{
    (void)engine;
    bench->transport(address, false, data, bytes, NULL);
}

static const bh_engine_ops_t ops = {destroy,
                                    advance,
                                    bus,
                                    write_memory,
                                    read_memory,
                                    bh_wrapper_retired,
                                    bh_wrapper_settle,
                                    bh_wrapper_view,
                                    bh_wrapper_reevaluate,
                                    bh_wrapper_exchange};

static bh_status_t load_bench(bh_error_t *err)
{
    if (bench)
        return BH_FAIL(err, BH_ERR_INPUT, "SystemC can simulate only one machine in a process");
    char program[PATH_MAX] = "", path[PATH_MAX + 64];
    if (readlink("/proc/self/exe", program, sizeof program - 1) < 0)
        strcpy(program, "./");
    snprintf(path, sizeof path, "%.*s/../lib/banyan/bh_systemc_bench.so",
             (int)(strrchr(program, '/') - program), program);
    setenv("SC_COPYRIGHT_MESSAGE", "DISABLE", 0);
    void *library = dlopen(path, RTLD_NOW);
    const bh_systemc_bench_t *found = library ? dlsym(library, "bh_systemc_bench") : NULL;
    if (!found)
        return BH_FAIL(err, BH_ERR_INPUT,
                       "--engine systemc is not available: %s; install libsystemc-dev and, if "
                       "banyan was built without it, configure and build again",
                       dlerror());
    const char *stamp = dlsym(library, "bh_systemc_stamp");
    if (!stamp || strcmp(stamp, BH_SYSTEMC_STAMP) != 0)
        return BH_FAIL(err, BH_ERR_INPUT,
                       "%.1000s is of another build than this program; build or install banyan "
                       "again, with SystemC",
                       path);
    bench = found;
    return BH_OK;
}

bh_status_t bh_systemc_engine_create(bh_engine_t **out, const bh_engine_options_t *options,
                                     bh_firmware_t firmware, bh_error_t *err)
{
    BH_TRY(load_bench(err));
    bh_wrapper_t *wrapper = calloc(1, sizeof *wrapper);
    bh_engine_options_t rtl = *options;
    rtl.kind = BH_ENGINE_RTL;
    const bh_status_t status =
        wrapper ? bh_engine_create(&wrapper->inner, &rtl, firmware, err) : BH_OUT_OF_MEMORY(err);
    if (status != BH_OK) {
        free(wrapper);
        bench = NULL;
        return status;
    }
    wrapper->engine.ops = &ops;
    bench->elaborate(wrapper->inner);
    *out = &wrapper->engine;
    return mirrored(*out, BH_OK);
}
