#include "tests/ranks/mpirun.h"

#include <glob.h>
#include <unistd.h>

pid_t start_under_ranks(int ranks, const char *const *wrapper, const char *const *arguments) {
    if (!*THRONG_MPIEXEC) cr_skip_test("this build has no MPI");
    const char *const settings[][2] = {
        {"OMPI_ALLOW_RUN_AS_ROOT", "1"},
        {"OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "1"},
        {"OMPI_MCA_rmaps_base_oversubscribe", "1"},
        {"OMPI_MCA_hwloc_base_binding_policy", "none"},
        {"OMPI_MCA_mpi_yield_when_idle", "1"},
        /* Shared memory alone, and no search for networks. */
        {"OMPI_MCA_pml", "ob1"},
        {"OMPI_MCA_btl", "self,vader"},
        /* Launchers that start at once would race to make one folder. */
        {"OMPI_MCA_orte_tmpdir_base", scratch_path("")},
        /* Open MPI leaks, in plug-ins that are gone by the time that names are looked up. */
        {"LSAN_OPTIONS", "detect_leaks=0"}};
    for (size_t i = 0; i < COUNT(settings); ++i) setenv(settings[i][0], settings[i][1], 1);
    char count[16];
    snprintf(count, sizeof count, "%d", ranks);
    const char *words[16] = {THRONG_MPIEXEC, "-n", count};
    for (int i = 0; wrapper[i]; ++i) words[3 + i] = wrapper[i];
    return start_under(words, arguments);
}

pid_t start_on_ranks(int ranks, const char *const *arguments) {
    return start_under_ranks(ranks, (const char *[]){NULL}, arguments);
}

static bool has_variable(long process, const char *wanted) {
    char path[64], *variable = NULL;
    snprintf(path, sizeof path, "/proc/%ld/environ", process);
    FILE *file = fopen(path, "re");
    bool found = false;
    for (size_t size = 0; file && !found && getdelim(&variable, &size, '\0', file) > 0;)
        found = !strcmp(variable, wanted);
    free(variable);
    if (file) fclose(file);
    return found;
}

static long parent_in(const char *status_path) {
    FILE *file = fopen(status_path, "re");
    long parent = 0;
    for (char line[256]; file && !parent && fgets(line, sizeof line, file);)
        if (!strncmp(line, "PPid:", 5)) parent = strtol(line + 5, NULL, 10);
    if (file) fclose(file);
    return parent;
}

pid_t process_of_rank(pid_t launcher, int rank) {
    char wanted[32];
    snprintf(wanted, sizeof wanted, "PMIX_RANK=%d", rank);
    for (long found = 0;; usleep(1000)) {
        glob_t all;
        cr_assert_eq(glob("/proc/[0-9]*/status", 0, NULL, &all), 0);
        for (size_t i = 0; i < all.gl_pathc; ++i) {
            const long process = strtol(all.gl_pathv[i] + strlen("/proc/"), NULL, 10);
            if (parent_in(all.gl_pathv[i]) == launcher && has_variable(process, wanted))
                found = process;
        }
        globfree(&all);
        if (found) return (pid_t)found;
    }
}

int times_said(const char *words) {
    int count = 0;
    for (const char *at = err; (at = strstr(at, words)); ++at) ++count;
    return count;
}
