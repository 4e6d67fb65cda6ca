#include "engine/scenario/generators/generator.h"

#include <pthread.h>
#include <throng/catalog.h>

#include "engine/scenario/document.h"
#include "engine/support/c_locale.h"
#include "engine/support/error.h"

#define GENERATOR_ADDRESS(prefix, name) &throng_##prefix##_generator,
#define GENERATOR_NAME(prefix, name) name,
static const generator *const generators[] = {THRONG_GENERATORS(GENERATOR_ADDRESS)};
static const char *const names[] = {THRONG_GENERATORS(GENERATOR_NAME)};

const generator *throng_find_generator(const char *name) {
    for (size_t i = 0; i < COUNT_OF(names); ++i)
        if (!strcmp(name, names[i])) return generators[i];
    return NULL;
}

throng_status throng_unknown_generator(const char *kind, const char *name) {
    return throng_unknown_name(kind, name, names, COUNT_OF(names));
}

bool throng_get_generator(int index, throng_entry *entry) {
    if (!entry || index < 0 || (size_t)index >= COUNT_OF(names)) return false;
    *entry =
        (throng_entry){names[index], generators[index]->default_count, generators[index]->summary};
    return true;
}

bool throng_get_generator_parameter(int generator_index, int index, throng_entry *entry) {
    if (!throng_get_generator(generator_index, entry) || index < 0 ||
        index >= MOST_GENERATOR_PARAMETERS)
        return false;
    const generator_parameter *parameter = generators[generator_index]->parameters + index;
    *entry = (throng_entry){parameter->name, parameter->default_text, parameter->summary};
    return parameter->name != NULL;
}

/* keys.json, embedded by the build. */
extern const char throng_built_in_keys[];
static json_t *built_in_keys;

static void load_keys(void) {
    IN_C_LOCALE;
    built_in_keys = json_loads(throng_built_in_keys, 0, NULL);
}

/* Objects merge, and anything else replaces. Neither is changed. */
static json_t *overlay(json_t *below, json_t *above) {
    if (!json_is_object(below) || !json_is_object(above)) return json_incref(above);
    json_t *merged = throng_shallow_copy(below), *value;
    const char *key;
    json_object_foreach(above, key, value) {
        if (!json_object_set_new_nocheck(merged, key, overlay(json_object_get(below, key), value)))
            continue;
        json_decref(merged);
        return NULL;
    }
    return merged;
}

throng_status throng_with_built_in_keys(json_t *root, json_t **merged) {
    static pthread_once_t loaded = PTHREAD_ONCE_INIT;
    const char *name = json_string_value(json_object_get(root, "generator"));
    if (name) pthread_once(&loaded, load_keys);
    if (name && !built_in_keys) return OUT_OF_MEMORY();
    json_t *own = name && throng_find_generator(name) ? json_object_get(built_in_keys, name) : NULL;
    const char *family = json_string_value(json_object_get(own, "family"));
    json_t *below = overlay(family ? json_object_get(built_in_keys, family) : NULL, own);
    if (family) json_object_del(below, "family");
    *merged = own && !below ? NULL : overlay(below, root);
    json_decref(below);
    return *merged ? THRONG_OK : OUT_OF_MEMORY();
}

void throng_make_placed_agent(const generator_input *input, size_t index, throng_agent_def *agent) {
    const spot place = throng_place(&input->layout, index, (draw_key){input->seed, index, 0});
    throng_stand_at(&place, input->dimensions, agent);
}

void throng_pedestrian_defaults(throng_agent_def *defaults) {
    defaults->radius = 0.25;
    defaults->pref_speed = 1.3;
    defaults->max_speed = 2;
}

void throng_indoor_defaults(throng_agent_def *defaults) {
    throng_pedestrian_defaults(defaults);
    defaults->time_horizon_obstacles = INDOOR_HORIZON;
}
