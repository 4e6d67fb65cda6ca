/* Starting and ending the ranks. */
#include "bench/ranks/ranks.h"

#include <mpi.h>
#include <omp.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include "bench/command/command.h"
#include "bench/ranks/failure.h"
#include "bench/ranks/launcher.h"

static int rank, ranks = 1, rank_on_machine;
static MPI_Comm ending;

static struct {
    FILE *real;
    char *text;
    size_t size;
} held_errors;

int own_rank(void) { return rank; }
int rank_count(void) { return ranks; }

static void tell_cause(void) {
    if (!held_errors.real || fflush(stderr) != 0 || !held_errors.size) return;
    const char *last = memrchr(held_errors.text, '\n', held_errors.size - 1);
    fprintf(held_errors.real, "rank %d: %s", rank, last ? last + 1 : held_errors.text);
}

static void stop_ranks(int exit_status, void *) {
    const int first =
        first_of_failed(ending, exit_status != EXIT_SUCCESS && exit_status != EXIT_INTERRUPTED);
    if (first < 0 || first == rank) tell_cause();
    if (first < 0) MPI_Abort(MPI_COMM_WORLD, exit_status);
    MPI_Finalize();
}

/* A launcher also serves to farm out different commands. */
static bool share_one_command(int argc, char **argv) {
    uint64_t hash = 0;
    for (int i = 1; i < argc; ++i) hash = XXH3_64bits_withSeed(argv[i], strlen(argv[i]) + 1, hash);
    uint64_t bits[2] = {hash, ~hash};
    MPI_Allreduce(MPI_IN_PLACE, bits, 2, MPI_UINT64_T, MPI_BOR, MPI_COMM_WORLD);
    return !(bits[0] & bits[1]);
}

/* Unbound ranks would each start a thread for every core. */
static void share_machine(void) {
    MPI_Comm machine;
    int neighbors;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    MPI_Comm_rank(machine, &rank_on_machine);
    MPI_Comm_size(machine, &neighbors);
    MPI_Comm_free(&machine);
    const int share = (int)sysconf(_SC_NPROCESSORS_ONLN) / neighbors;
    if (!getenv("OMP_NUM_THREADS") && share < omp_get_max_threads())
        omp_set_num_threads(share ? share : 1);
}

int start_ranks(int argc, char **argv) {
    if (!is_one_of_several()) return EXIT_SUCCESS;
    int granted;
    MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &granted);
    share_machine();
    if (!share_one_command(argc, argv)) {
        MPI_Finalize();
        return EXIT_SUCCESS;
    }
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    MPI_Comm_dup(MPI_COMM_WORLD, &ending);
    on_exit(stop_ranks, NULL);
    if (rank == 0) return EXIT_SUCCESS;

    FILE *held = open_memstream(&held_errors.text, &held_errors.size);
    if (!held || !freopen("/dev/null", "we", stdout))
        return complain(EXIT_BROKE_DOWN, "out of memory");
    held_errors.real = stderr;
    stderr = held;
    return EXIT_SUCCESS;
}

void choose_own_gpu(throng_backend_def *backend) {
    if (!rank_on_machine || backend->device >= 0 || strcmp(backend->name, "opencl") != 0) return;
    throng_device device;
    int gpus = 0;
    for (int index = 0; throng_get_device(index, &device); ++index) gpus += device.gpu;
    for (int index = 0, nth = 0; gpus && throng_get_device(index, &device); ++index)
        if (device.gpu && nth++ == rank_on_machine % gpus) backend->device = index;
}
