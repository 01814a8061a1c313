#include "host/sweep/bh_ranks.h"

#include <dlfcn.h>
#include <mpi.h>
#include <stdlib.h>
#include <string.h>

// clang-format off
#define FUNCTIONS(X)                                                                               \
    X(Allreduce) X(Comm_free) X(Comm_rank) X(Comm_size) X(Comm_split_type) X(Finalize)             \
    X(Get_count) X(Init) X(Iprobe) X(Recv) X(Send)
// clang-format on

enum { TAG = 0, JSON_FLAGS = JSON_COMPACT | JSON_ENCODE_ANY };

/* Each function is that of the name with MPI_ before it. */
#define MEMBER(name) __typeof__(&MPI_##name) name;
static struct {
    FUNCTIONS(MEMBER)
    MPI_Comm world;
    MPI_Datatype byte;
    MPI_Op bitwise_or;
    MPI_Info no_info;
} mpi;

/* Globally, since Open MPI's own plug-ins look for its symbols. Its constants are addresses. */
static bool load(void)
{
    void *library = dlopen(BH_LIBMPI_SONAME, RTLD_LAZY | RTLD_GLOBAL);
    bool loaded = library && (mpi.world = dlsym(library, "ompi_mpi_comm_world")) &&
                  (mpi.byte = dlsym(library, "ompi_mpi_byte")) &&
                  (mpi.bitwise_or = dlsym(library, "ompi_mpi_op_bor")) &&
                  (mpi.no_info = dlsym(library, "ompi_mpi_info_null"));
#define LOOK_UP(name) loaded = loaded && (mpi.name = dlsym(library, "MPI_" #name));
    FUNCTIONS(LOOK_UP)
    return loaded;
}

bh_status_t bh_ranks_join(bh_ranks_t *ranks, bh_error_t *err)
{
    if (!load())
        return BH_FAIL(err, BH_ERR_INPUT,
                       "cannot load Open MPI: %s; put its folder in LD_LIBRARY_PATH", dlerror());
    setenv("OMPI_MCA_mpi_warn_on_fork", "0", false); /* Each fork is followed by an exec. */
    mpi.Init(NULL, NULL);
    mpi.Comm_rank(mpi.world, &ranks->rank);
    mpi.Comm_size(mpi.world, &ranks->count);
    MPI_Comm host;
    mpi.Comm_split_type(mpi.world, MPI_COMM_TYPE_SHARED, 0, mpi.no_info, &host);
    mpi.Comm_size(host, &ranks->on_this_host);
    mpi.Allreduce(MPI_IN_PLACE, &ranks->cores, sizeof ranks->cores, mpi.byte, mpi.bitwise_or, host);
    mpi.Comm_free(&host);
    return BH_OK;
}

bh_status_t bh_ranks_send(int rank, const json_t *message, bh_error_t *err)
{
    char *text = json_dumps(message, JSON_FLAGS);
    if (!text)
        return BH_OUT_OF_MEMORY(err);
    mpi.Send(text, (int)strlen(text), mpi.byte, rank, TAG, mpi.world);
    free(text);
    return BH_OK;
}

bh_status_t bh_ranks_receive(json_t **out, int *sender, bh_error_t *err)
{
    *out = NULL;
    int has_come = false, bytes;
    MPI_Status status;
    /* One probe may only fetch the message, for the next to find. */
    for (int probes = 0; probes < 2 && !has_come; probes++)
        mpi.Iprobe(MPI_ANY_SOURCE, TAG, mpi.world, &has_come, &status);
    if (!has_come)
        return BH_OK;
    mpi.Get_count(&status, mpi.byte, &bytes);
    char *text = malloc((size_t)bytes);
    if (!text)
        return BH_OUT_OF_MEMORY(err);
    *sender = status.MPI_SOURCE;
    mpi.Recv(text, bytes, mpi.byte, *sender, TAG, mpi.world, MPI_STATUS_IGNORE);
    *out = json_loadb(text, (size_t)bytes, JSON_DECODE_ANY, NULL);
    free(text);
    return *out ? BH_OK : BH_OUT_OF_MEMORY(err);
}

void bh_ranks_leave(void)
{
    mpi.Finalize();
}
