/* THRONG_READER chooses the reader. */
#include "tests/fuzz/fuzz.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    const char *name;
    const char *file; /* that the input is saved as */
    void (*use)(const char *source);
    const char *document; /* that names the file; NULL if it stands alone */
} reader;

static const reader readers[] = {
    {"scenario", "input.json", try_scenario, NULL},
    {"table", "input.csv", try_scenario,
     "{\"agents\": \"input.csv\", \"groups\": {\"robots\": {\"radius\": 0.3}}}"},
    {"map", "input.map", try_scenario, "{\"map\": \"input.map\", \"agents\": 2}"},
    {"tasks", "input.scen", try_scenario, NULL},
    {"config", "input.json", try_problem, NULL},
    {"yaml", "input.yaml", try_problem, NULL},
    {"obstacles", "input.txt", try_problem,
     "{\"model\": {\"type\": \"unicycle\", \"obstacle file\": \"input.txt\"}, \"goal\": [9, 6]}"},
    {"queries", "input.csv", try_problem,
     "{\"model\": {\"type\": \"unicycle\"}, \"queries\": \"input.csv\"}"},
    {"changes", "input.json", try_problem,
     "{\"model\": {\"type\": \"unicycle\", \"obstacle file\": \"yard-posts.txt\"},"
     " \"goal\": [9, 6], \"changes\": \"input.json\"}"},
    {"torques", "tables/gravel_turn_rad.txt", try_problem,
     "{\"model\": {\"type\": \"skid steer\", \"energy planning\": true, \"table folder\": "
     "\"tables\", \"surface\": \"gravel\"}, \"goal\": [9, 6]}"},
    {"rules", "input.json", try_rules, NULL},
    {"soccer", "input.json", try_soccer, NULL},
    {"study", "input.json", try_study, NULL},
    {"sweep", "input.txt", try_sweep, NULL},
};

static const reader *chosen;
static char folder[PATH_MAX];
static bool in_reader;

/* An input that asks for a large world meets a small machine, so that each stays quick. */
static bool fits(size_t count, size_t size) {
    enum { LARGEST_BLOCK = 3 << 20 };
    if (!in_reader || (double)count * (double)size <= LARGEST_BLOCK) return true;
    errno = ENOMEM;
    return false;
}

/* A search takes this much at once, and touches little of it. */
enum { PLANNER_SLAB = 32 << 20 };

/* A study is read into a block of the largest size that it may have. */
static bool is_study_text(size_t count, size_t size) {
    return chosen && chosen->use == try_study && size == 1 && count < 32 << 20;
}

#define GUARDED(type, name, parameters, arguments, allowed, refusal)                               \
    type __real_##name parameters;                                                                 \
    type __wrap_##name parameters { return allowed ? __real_##name arguments : refusal; }
GUARDED(void *, malloc, (size_t size), (size), fits(1, size), NULL)
GUARDED(void *, calloc, (size_t count, size_t size), (count, size),
        (is_study_text(count, size) || fits(count, size)), NULL)
GUARDED(void *, reallocarray, (void *old, size_t count, size_t size), (old, count, size),
        fits(count, size), NULL)
GUARDED(int, posix_memalign, (void **memory, size_t alignment, size_t size),
        (memory, alignment, size), (size == PLANNER_SLAB || fits(1, size)), ENOMEM)

/* An input must not reach the machine's own files. */
static bool is_ours(const char *path) {
    errno = EACCES;
    return !in_reader || (!strstr(path, "..") && (path[0] != '/' || strstr(path, folder) == path));
}
GUARDED(int, open, (const char *path, int flags, mode_t mode), (path, flags, mode), is_ours(path),
        -1)

void save(const char *path, const void *bytes, size_t size) {
    /* Some file systems flush a file that is emptied and written again. */
    remove(path);
    FILE *file = fopen(path, "wbe");
    if (!file || fwrite(bytes, 1, size, file) != size || fclose(file)) abort();
}

int LLVMFuzzerInitialize(const int *, char ***) {
    const char *name = getenv("THRONG_READER");
    const size_t count = sizeof readers / sizeof readers[0];
    for (size_t i = 0; name && i < count; ++i)
        if (!strcmp(name, readers[i].name)) chosen = readers + i;
    for (size_t i = 0; !chosen && i < count; ++i) puts(readers[i].name);
    if (!chosen || !getcwd(folder, sizeof folder)) exit(name ? EXIT_FAILURE : EXIT_SUCCESS);
    if (chosen->document) save("document.json", chosen->document, strlen(chosen->document));
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    save(chosen->file, bytes, size);
    in_reader = true;
    chosen->use(chosen->document ? "document.json" : chosen->file);
    in_reader = false;
    return 0;
}
