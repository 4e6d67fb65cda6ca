/* The keys of a def, described once for files, settings, checks and lists. */
#include "engine/soccer/settings.h"

#include <stdio.h>
#include <sys/stat.h>

#include "engine/backend/backend.h"
#include "engine/scenario/document.h"
#include "engine/scenario/fields.h"
#include "engine/support/c_locale.h"
#include "engine/support/error.h"

#define NAME "soccer"
#define AT(field) offsetof(throng_soccer_def, field)
#define VALUE(name, summary) {"values." #name, AT(values.name), {0, 1000, false}, {NULL}, summary}

enum { MOST_WORDS = 3, LARGEST_FILE = 1 << 16 };

static const struct soccer_key {
    const char *name;
    size_t offset; /* of an int if the range is whole, and else of a double */
    value_range range;
    const char *words[MOST_WORDS]; /* for a choice, the names of the range's values */
    const char *summary;
} keys[] = {
    {"matches", AT(matches), {1, 1e6, true}, {NULL}, "how many are played"},
    {"cycles", AT(cycles), {0, 2e9, true}, {NULL}, "of 0.1 s in a match; also --steps"},
    {"coordination",
     AT(coordination),
     {0, 1, true},
     {"graph", "none"},
     "graph, or none for receivers that only react"},
    {"observability",
     AT(observability),
     {0, 1, true},
     {"full", "partial"},
     "full, or partial for a view cone and a memory each"},
    {"opponents",
     AT(opponents),
     {0, 2, true},
     {"marking", "reactive", "coordinated"},
     "marking, reactive or coordinated"},
    {"solve_alone_every",
     AT(solve_alone_every),
     {1, 2e9, true},
     {NULL},
     "cycles between those in which each player solves alone, if all see all"},
    {"pass_lead", AT(pass_lead), {0, 20, false}, {NULL}, "m from a receiver to where a pass goes"},
    {"opponent_pass_lead", AT(opponent_pass_lead), {0, 20, false}, {NULL}, "the opponents'"},
    VALUE(intercept, "rule 1"),
    VALUE(pass_near, "rules 2, 6 and 7, for a pass that ends at the goal"),
    VALUE(pass_far, "and for one that ends a pitch's length from it"),
    VALUE(dribble, "rule 3"),
    VALUE(clear, "rule 4"),
    VALUE(score, "rule 5"),
    VALUE(position, "rules 8 and 9"),
};

throng_soccer_def throng_default_soccer_def(void) {
    return (throng_soccer_def){.seed = 1,
                               .matches = 20,
                               .cycles = 6000,
                               .solve_alone_every = 50,
                               .pass_lead = 3,
                               .opponent_pass_lead = 0,
                               .values = {.intercept = 10,
                                          .pass_near = 7,
                                          .pass_far = 5,
                                          .dribble = 2,
                                          .clear = 0.1,
                                          .score = 10,
                                          .position = 1},
                               .backend = throng_default_backend_def()};
}

static double value_of(const throng_soccer_def *def, const struct soccer_key *key) {
    const void *field = (const char *)def + key->offset;
    return key->range.whole ? *(const int *)field : *(const double *)field;
}

throng_status throng_soccer_check(const throng_soccer_def *def) {
    for (size_t i = 0; i < COUNT_OF(keys); ++i)
        THRONG_TRY(throng_check_value(keys[i].name, value_of(def, keys + i), keys[i].range));
    return throng_check_value("threads", def->backend.threads,
                              (value_range){0, MOST_THREADS, true});
}

bool throng_get_soccer_key(const throng_soccer_def *def, int index, throng_entry *entry) {
    IN_C_LOCALE;
    static thread_local char text[32];
    if (!def || !entry || index < 0 || (size_t)index >= COUNT_OF(keys)) return false;
    const struct soccer_key *key = keys + index;
    const double value = value_of(def, key);
    snprintf(text, sizeof text, "%.15g", value);
    const bool named = key->words[0] && value >= 0 && value <= key->range.high;
    *entry = (throng_entry){key->name, named ? key->words[(int)value] : text, key->summary};
    return true;
}

static throng_status read_word(const json_t *object, const struct soccer_key *key, double *value) {
    const char *given = "";
    THRONG_TRY(throng_read_text(object, key->name, &given));
    const size_t count = (size_t)key->range.high + 1;
    for (size_t i = 0; i < count; ++i) {
        *value = (double)i;
        if (!strcmp(given, key->words[i])) return THRONG_OK;
    }
    return throng_unknown_name(key->name, given, key->words, count);
}

static throng_status read_key(const json_t *object, const struct soccer_key *key,
                              throng_soccer_def *def) {
    if (!json_object_get(object, key->name)) return THRONG_OK;
    double value = 0;
    THRONG_TRY(key->words[0] ? read_word(object, key, &value)
                             : throng_read_number(object, key->name, key->range, &value));
    void *field = (char *)def + key->offset;
    if (key->range.whole)
        *(int *)field = (int)value;
    else
        *(double *)field = value;
    return THRONG_OK;
}

/* Moves what is under "values" up, with dotted keys. */
static throng_status flatten_values(json_t *root) {
    json_t *values = json_object_get(root, "values");
    if (!values) return THRONG_OK;
    if (!json_is_object(values)) return throng_wrong_type("values", "an object", values);
    for (void *at = json_object_iter(values); at; at = json_object_iter_next(values, at)) {
        char name[64];
        snprintf(name, sizeof name, "values.%s", json_object_iter_key(at));
        if (json_object_set_nocheck(root, name, json_object_iter_value(at))) return OUT_OF_MEMORY();
    }
    json_object_del(root, "values");
    return THRONG_OK;
}

static throng_status read_keys(json_t *root, throng_soccer_def *def) {
    const char *names[COUNT_OF(keys) + 1] = {"seed"};
    for (size_t i = 0; i < COUNT_OF(keys); ++i) names[i + 1] = keys[i].name;
    THRONG_TRY(flatten_values(root));
    THRONG_TRY(throng_check_keys(root, names, COUNT_OF(names)));
    throng_soccer_def changed = *def;
    THRONG_TRY(throng_read_seed(root, &changed.seed));
    for (size_t i = 0; i < COUNT_OF(keys); ++i) THRONG_TRY(read_key(root, keys + i, &changed));
    *def = changed;
    return THRONG_OK;
}

throng_status throng_soccer_set(throng_soccer_def *def, const char *key, const char *value) {
    REQUIRE(def);
    REQUIRE(key);
    REQUIRE(value);
    json_t *root = NULL;
    throng_status status = throng_with_setting(NULL, NAME, key, value, &root);
    if (status == THRONG_OK) status = read_keys(root, def);
    json_decref(root);
    return status;
}

/* Release `root` also on failure. */
static throng_status load(const char *path, json_t **root) {
    THRONG_TRY(throng_load_json(path, "it is no soccer file", root));
    const char *generator = json_string_value(json_object_get(*root, "generator"));
    if (!generator || strcmp(generator, NAME) != 0)
        return INVALID("%s has no \"generator\": \"" NAME "\"", path);
    json_object_del(*root, "generator");
    return THRONG_OK;
}

bool throng_is_soccer(const char *source) {
    if (!source) return false;
    if (!strcmp(source, NAME)) return true;
    /* Any other scenario is read again, which would find a pipe empty and a long file slow. */
    struct stat about;
    if (stat(source, &about) != 0 || !S_ISREG(about.st_mode) || about.st_size > LARGEST_FILE)
        return false;
    json_t *root;
    const bool found = load(source, &root) == THRONG_OK;
    json_decref(root);
    return found;
}

throng_status throng_soccer_read(throng_soccer_def *def, const char *source) {
    REQUIRE(def);
    REQUIRE(source);
    if (!strcmp(source, NAME)) return THRONG_OK;
    json_t *root;
    throng_status status = load(source, &root);
    if (status == THRONG_OK) status = throng_within(source, read_keys(root, def));
    json_decref(root);
    return status;
}
