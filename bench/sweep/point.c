#include "bench/sweep/point.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "bench/ranks/ranks.h"
#include "bench/sweep/source.h"
#include "bench/sweep/values.h"

enum { USUAL_TIMED_STEPS = 50, MOST_STEPS = 1000000000 };

/* Takes the key out of the settings. */
static bool take_count(const study *of, json_t *settings, const char *key, int low, int high,
                       int *count) {
    const json_t *given = json_object_get(settings, key);
    if (!given) return true;
    const double value = json_is_number(given) ? json_number_value(given) : -1;
    json_object_del(settings, key);
    if (value < low || value > high || value != floor(value))
        return !refuse_study(of->name, "%s must be a whole number from %d to %d", key, low, high);
    *count = (int)value;
    return true;
}

static int take_ranks(const study *of, json_t *settings, grid_point *point) {
    if (!take_count(of, settings, "ranks", 1, 1 << 20, &point->ranks)) return EXIT_BAD_INPUT;
    if (point->ranks > 1 && (of->plans || !of->timing))
        return complain(EXIT_BAD_INPUT, "%s: ranks is for a timing study of a scenario", of->name);
    if (point->ranks > rank_count())
        return complain(EXIT_BAD_INPUT,
                        "%s: it has runs on %d ranks, so start it with mpirun -n %d", of->name,
                        point->ranks, point->ranks);
    return EXIT_SUCCESS;
}

static int take_own_keys(const study *of, json_t *settings, grid_point *point) {
    const char *kind = of->plans ? "plan" : "scenario";
    const char *source = json_string_value(json_object_get(settings, kind));
    if (!source || json_object_get(settings, of->plans ? "scenario" : "plan"))
        return refuse_study(of->name,
                            "a study names either a \"scenario\" or a \"plan\", by a built-in name "
                            "or a path");
    point->source = locate_source(of->name, source, of->plans);
    if (!point->source) return complain(EXIT_BROKE_DOWN, "out of memory");
    json_object_del(settings, kind);

    throng_backend_def *backend = &point->backend;
    point->own = json_incref(json_object_get(settings, "backend"));
    if (point->own) backend->name = json_string_value(point->own);
    json_object_del(settings, "backend");
    if (!backend->name) return refuse_study(of->name, "backend must be a name");
    if (json_object_get(settings, "agents_per_thread"))
        return complain(
            EXIT_BAD_INPUT,
            "%s: agents_per_thread is a number, and goes with threads and without agents",
            of->name);

    int steps = of->timing ? USUAL_TIMED_STEPS : -1;
    if (!take_count(of, settings, "threads", 1, 1024, &backend->threads) ||
        !take_count(of, settings, "lanes", 1, 16, &backend->lanes) ||
        !take_count(of, settings, "device", 0, 1023, &backend->device) ||
        (!of->plans && !take_count(of, settings, "steps", of->timing, MOST_STEPS, &steps)))
        return EXIT_BAD_INPUT;
    point->steps = of->plans ? -1 : steps + of->warm_up;
    return take_ranks(of, settings, point);
}

/* As one word of a POSIX shell. */
static void write_argument(FILE *file, const char *text) {
    const char *safe = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./,:";
    const bool bare = *text && !text[strspn(text, safe)];
    if (!bare) putc('\'', file);
    for (const char *c = text; *c; ++c)
        if (*c == '\'')
            fputs("'\\''", file);
        else
            putc(*c, file);
    if (!bare) putc('\'', file);
}

static void write_command(FILE *file, const study *of, const grid_point *point) {
    if (point->ranks > 1) fprintf(file, "mpirun -n %d ", point->ranks);
    fputs(of->plans ? "throng plan " : "throng run ", file);

    write_argument(file, point->source);
    const char *key;
    json_t *value;
    json_object_foreach(point->settings, key, value) {
        if (!strcmp(key, "seed")) continue;
        fputs(" --set ", file);
        write_argument(file, key);
        putc('=', file);
        write_argument(file, json_string_value(value));
    }
    const throng_backend_def *backend = &point->backend;
    if (point->own) fputs(" --backend ", file), write_argument(file, backend->name);
    if (backend->device >= 0) fprintf(file, " --device %d", backend->device);
    if (backend->lanes) fprintf(file, " --lanes %d", backend->lanes);
    if (backend->threads) fprintf(file, " --threads %d", backend->threads);
    if (point->steps >= 0) fprintf(file, " --steps %" PRId64, point->steps);
}

static void write_labels(FILE *file, const study *of, const json_t *labels) {
    for (size_t i = 0; i < json_array_size(of->keys); ++i) {
        const json_t *value =
            json_object_get(labels, json_string_value(json_array_get(of->keys, i)));
        char *text = json_is_string(value) ? strdup(json_string_value(value)) : setting_text(value);
        putc(',', file);
        if (text && (json_is_number(value) || json_is_boolean(value)))
            fputs(text, file);
        else if (text)
            write_plain_cell(file, text);
        free(text);
    }
}

static bool write_texts(const study *of, json_t *settings, json_t *labels, grid_point *point) {
    bool whole = true;
    const char *key;
    json_t *value;
    json_object_foreach(settings, key, value) {
        char *text = setting_text(value);
        whole &= json_object_set_new(point->settings, key, json_string(text)) == 0;
        free(text);
    }
    size_t size;
    FILE *file = open_memstream(&point->cells, &size);
    if (file) write_labels(file, of, labels);
    if (!file || fclose(file) != 0) return false;
    file = open_memstream(&point->command, &size);
    if (file) write_command(file, of, point);
    return file && fclose(file) == 0 && whole;
}

int make_point(const study *of, size_t index, grid_point *point) {
    *point = (grid_point){.settings = json_object(),
                          .backend = throng_default_backend_def(),
                          .ranks = 1,
                          .survey = {.first_seed = 1}};
    json_t *settings, *labels;
    describe_point(of, index, &settings, &labels);
    int status = take_own_keys(of, settings, point);
    if (status == EXIT_SUCCESS && !write_texts(of, settings, labels, point))
        status = complain(EXIT_BROKE_DOWN, "out of memory");
    json_decref(settings);
    json_decref(labels);
    return status;
}

void take_first_seed(grid_point *point, const char *text) {
    json_t *seed = text ? json_loads(text, JSON_DECODE_ANY, NULL) : NULL;
    const double value = json_is_number(seed) ? json_number_value(seed) : -1;
    if (value >= 0 && json_is_integer(seed))
        point->survey.first_seed = (uint64_t)json_integer_value(seed);
    else if (value >= 0 && value < 0x1p63)
        point->survey.first_seed = (uint64_t)value;
    json_decref(seed);
}

void free_point(grid_point *point) {
    json_decref(point->settings);
    json_decref(point->own);
    free(point->source);
    free(point->cells);
    free(point->command);
    throng_scenario_destroy(point->scenario);
}
