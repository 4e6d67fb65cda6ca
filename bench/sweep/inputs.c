#include "bench/sweep/inputs.h"

#include <inttypes.h>
#include <sys/stat.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include "bench/command/summary.h"

uint64_t hash_bytes(const void *bytes, size_t size, uint64_t seed) {
    return XXH3_64bits_withSeed(bytes, size, seed);
}

static json_t *hash_file(const char *path) {
    FILE *file = fopen(path, "rbe");
    if (!file) return NULL;
    XXH3_state_t state;
    XXH3_64bits_reset(&state);
    char block[1 << 16];
    while (!feof(file) && !ferror(file))
        XXH3_64bits_update(&state, block, fread(block, 1, sizeof block, file));
    const bool failed = ferror(file);
    fclose(file);
    return failed ? NULL : json_sprintf("%016" PRIx64, (uint64_t)XXH3_64bits_digest(&state));
}

/* Returns what is wrong with the file, or NULL. */
static const char *take_in(input_set *inputs, const char *path) {
    struct stat about;
    if (stat(path, &about) != 0 || !S_ISREG(about.st_mode))
        return "is not a plain file, and a sweep reads it many times";
    json_t *stamp = json_pack("[IIII]", (json_int_t)about.st_ino, (json_int_t)about.st_size,
                              (json_int_t)about.st_ctim.tv_sec, (json_int_t)about.st_ctim.tv_nsec);
    const json_t *earlier = json_object_get(inputs->seen, path);
    const bool untouched = json_equal(stamp, earlier), is_new = !earlier;
    json_object_set_new_nocheck(inputs->seen, path, stamp);
    if (untouched) return NULL;

    json_t *hash = hash_file(path), *file;
    if (!hash) return "cannot be read";
    json_t *entry = json_pack("{so so}", "path", text_or_null(path), "hash", hash);
    if (is_new && !inputs->closed) json_array_append(inputs->files, entry);
    bool known = false;
    size_t i;
    json_array_foreach(inputs->files, i, file) known |= json_equal(file, entry);
    json_decref(entry);
    return known ? NULL : "has changed since the sweep began";
}

static void note_file(void *context, const char *path) {
    input_set *inputs = context;
    pthread_mutex_lock(&inputs->lock);
    const char *fault = take_in(inputs, path);
    if (fault && !inputs->fault[0])
        snprintf(inputs->fault, sizeof inputs->fault, "%s %s", path, fault);
    pthread_mutex_unlock(&inputs->lock);
}

void watch_inputs(input_set *inputs) { throng_watch_files(note_file, inputs); }

const char *input_fault(input_set *inputs) {
    pthread_mutex_lock(&inputs->lock);
    const char *fault = inputs->fault[0] ? inputs->fault : NULL;
    pthread_mutex_unlock(&inputs->lock);
    return fault;
}

void free_inputs(input_set *inputs) {
    json_decref(inputs->files);
    json_decref(inputs->seen);
}
