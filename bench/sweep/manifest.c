/* study.json: what a folder's runs are of. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <time.h>
#include <unistd.h>

#include "bench/sweep/sweep.h"

static json_t *hash_json(const json_t *value) {
    char *text = json_dumps(value, JSON_COMPACT | JSON_ENCODE_ANY);
    json_t *hash = text ? json_sprintf("%016" PRIx64, hash_bytes(text, strlen(text), 0)) : NULL;
    free(text);
    return hash;
}

/* All that decides the rows. The order of keys matters within "set" and "grid" alone. */
static json_t *hash_study(const study *of) {
    json_t *parts = json_pack("[OO iiib]", json_object_get(of->definition, "set"),
                              json_object_get(of->definition, "grid"), of->seeds, of->repeats,
                              of->warm_up, of->timing);
    json_t *hash = hash_json(parts);
    json_decref(parts);
    return hash;
}

/* Not the paths: a study may move, with its files. */
static json_t *hash_inputs(const json_t *files) {
    json_t *hashes = json_array();
    for (size_t i = 0; i < json_array_size(files); ++i)
        json_array_append(hashes, json_object_get(json_array_get(files, i), "hash"));
    json_t *hash = hash_json(hashes);
    json_decref(hashes);
    return hash;
}

static json_t *machine_json(const sweep *s) {
    const throng_cpu cpu = throng_get_cpu();
    struct utsname system = {0};
    uname(&system);
    bool uses_device = false;
    for (size_t i = 0; i < s->study.point_count; ++i) uses_device |= s->points[i].survey.on_device;
    json_t *devices = json_array();
    throng_device device;
    for (int i = 0; uses_device && throng_get_device(i, &device); ++i)
        json_array_append_new(devices, text_or_null(device.name));
    return json_pack("{so so si so so}", "host", text_or_null(s->host), "cpu",
                     text_or_null(cpu.name), "threads", cpu.threads, "devices", devices, "system",
                     json_sprintf("%s %s %s", system.sysname, system.release, system.machine));
}

/* A result whose name a key has taken, such as "threads", becomes "actual_threads". */
static int name_columns(const study *of, json_t *columns) {
    static const char *const reserved[] = {
        "run",    "point",   "seed",  "repeat",    "status", "error",  "ended",  "finished",
        "metric", "unit",    "count", "mean",      "low",    "high",   "median", "min",
        "max",    "partial", "runs",  "deviation", "failed", "command"};
    add_columns(of, columns);
    json_t *key, *column;
    size_t i, j;
    json_array_foreach(of->keys, i, key) {
        const char *name = json_string_value(key);
        for (j = 0; j < sizeof reserved / sizeof *reserved; ++j)
            if (!strcmp(name, reserved[j]))
                return refuse_study(
                    of->name, "grid.%s: the tables have a column of that name%s", name,
                    strcmp(name, "seed") ? "" : "; \"seeds\" says how many there are");
        json_array_foreach(columns, j, column) {
            if (j >= 2 + json_array_size(of->keys) &&
                json_equal(json_object_get(column, "name"), key))
                json_object_set_new(column, "name", json_sprintf("actual_%s", name));
        }
    }
    return EXIT_SUCCESS;
}

int make_manifest(sweep *s, json_t *warnings, json_t *resolved) {
    const study *of = &s->study;
    char date[32], *directory = getcwd(NULL, 0);
    struct tm now;
    strftime(date, sizeof date, "%FT%TZ", gmtime_r(&(time_t){time(NULL)}, &now));
    json_t *columns = json_array(), *name = json_string(of->name);
    json_t *hashes =
        json_pack("{so so}", "study", hash_study(of), "inputs", hash_inputs(s->inputs.files));
    s->manifest = json_pack(
        "{si so so sb sb si si sI sI sO sO sO sO? sO ss ss so ss so so so}", "format_version",
        SWEEP_FORMAT_VERSION, "id", hash_json(hashes), "name", name ? name : json_string("study"),
        "plans", of->plans, "timing", of->timing, "seeds", of->seeds, "repeats", of->repeats,
        "points", (json_int_t)of->point_count, "runs", (json_int_t)run_count(of), "keys", of->keys,
        "study", of->definition, "inputs", s->inputs.files, "resolved", resolved, "warnings",
        warnings, "version", throng_version(), "compiler", throng_compiler(), "machine",
        machine_json(s), "started", date, "directory", text_or_null(directory), "hashes", hashes,
        "columns", columns);
    free(directory);
    return s->manifest ? name_columns(of, columns) : complain(EXIT_BROKE_DOWN, "out of memory");
}

static bool agree(const json_t *a, const json_t *b, const char *key, const char *inner) {
    a = json_object_get(a, key), b = json_object_get(b, key);
    return inner ? agree(a, b, inner, NULL) : json_equal(a, b);
}

const char *difference_from(const sweep *s, const json_t *stored) {
    const json_t *own = s->manifest;
    if (!agree(own, stored, "hashes", "study")) return "of another study, or other options";
    if (!agree(own, stored, "hashes", "inputs"))
        return "from before a change to a file that the study reads";
    if (!agree(own, stored, "version", NULL) || !agree(own, stored, "columns", NULL) ||
        !agree(own, stored, "id", NULL) || !agree(own, stored, "runs", NULL))
        return "of another version of throng";
    bool takes_cores = false;
    for (size_t i = 0; i < s->study.point_count; ++i) takes_cores |= !s->points[i].backend.threads;
    if (s->study.timing &&
        !(agree(own, stored, "machine", "cpu") && agree(own, stored, "machine", "devices") &&
          agree(own, stored, "compiler", NULL) &&
          (!takes_cores || agree(own, stored, "machine", "threads"))))
        return "that were timed with other hardware, cores or compiler";
    return NULL;
}
