/* A config's "model": which one it is, its parameters and its body. */
#include <stdlib.h>
#include <throng/catalog.h>

#include "engine/problem/problem.h"
#include "engine/support/c_locale.h"

static const char *const body_keys[] = {"type",
                                        "bounding box",
                                        "radius",
                                        "obstacle file",
                                        "ignore radius",
                                        "ignore close obstacles",
                                        "obstacle grid resolution"};
static const char *const torque_keys[] = {"surface", "slope", "payload", "table folder",
                                          "torque table"};

json_t *throng_parse_defaults(const char *text) {
    IN_C_LOCALE;
    char *json = strdup(text);
    for (char *quote = json; quote && (quote = strchr(quote, '\''));) *quote = '"';
    json_t *parsed = json ? json_loads(json, 0, NULL) : NULL;
    free(json);
    return parsed;
}

bool throng_get_model(int index, throng_entry *entry) {
    const model_description *model = throng_model_entry(index).description;
    if (!entry || !model) return false;
    *entry = (throng_entry){model->type, NULL, model->summary};
    return true;
}

bool throng_get_model_parameter(int model_index, int index, throng_entry *entry) {
    IN_C_LOCALE;
    static thread_local char text[64];
    const model_description *model = throng_model_entry(model_index).description;
    if (!entry || !model || index < 0 || index >= MOST_MODEL_PARAMETERS ||
        !model->parameters[index].key)
        return false;
    *entry = (throng_entry){model->parameters[index].key, text, model->parameters[index].summary};
    json_t *defaults = throng_parse_defaults(model->defaults);
    const json_t *value = json_object_get(json_object_get(defaults, "model"), entry->name);
    const size_t flags = JSON_ENCODE_ANY | JSON_COMPACT | JSON_REAL_PRECISION(6);
    const size_t length = json_dumpb(value, text, sizeof text - 1, flags);
    text[LESSER(length, sizeof text - 1)] = '\0';
    json_decref(defaults);
    return true;
}

static throng_status adopt_own(const throng_model_def *own, plan_settings *settings) {
    static const char *const states[] = {"s0", "s1", "s2", "s3", "s4",  "s5",
                                         "s6", "s7", "s8", "s9", "s10", "s11"};
    static const char *const controls[] = {"u0", "u1", "u2", "u3", "u4", "u5", "u6", "u7"};
    THRONG_TRY(
        throng_check_value("state_size", own->state_size, (value_range){1, MOST_COMPONENTS, true}));
    THRONG_TRY(throng_check_value("control_size", own->control_size,
                                  (value_range){1, MOST_CONTROLS, true}));
    THRONG_TRY(throng_check_value("position_size", own->position_size,
                                  (value_range){0, LESSER(own->state_size, 3), true}));
    if (own->has_heading && (own->position_size != 2 || own->state_size < 3))
        return INVALID("a heading is the third component, after a position of two");
    if (!own->next_states) return INVALID("the model has no next_states");
    settings->model = MODEL_OWN;
    settings->own = *own;
    settings->entry = (model_entry){NULL, own->state_size, own->position_size,
                                    own->position_size == 3 ? 3 : 2, own->has_heading};
    settings->state_size = own->state_size, settings->control_size = own->control_size;
    memcpy(settings->state_names, states, sizeof states);
    memcpy(settings->control_names, controls, sizeof controls);
    return THRONG_OK;
}

static throng_status adopt_built_in(const char *type, plan_settings *settings) {
    const char *types[MODEL_OWN];
    for (int model = 0; model < MODEL_OWN; ++model) {
        settings->model = model;
        settings->entry = throng_model_entry(model);
        const model_description *d = settings->entry.description;
        types[model] = d->type;
        if (strcmp(type, d->type) != 0 && (!d->alias || strcmp(type, d->alias) != 0)) continue;
        for (int i = 0; i < MOST_BUILT_IN_COMPONENTS && d->states[i]; ++i)
            settings->state_names[settings->state_size++] = d->states[i];
        for (int i = 0; i < MOST_CONTROLS && d->controls[i]; ++i)
            settings->control_names[settings->control_size++] = d->controls[i];
        return THRONG_OK;
    }
    return throng_unknown_name("model type", type, types, MODEL_OWN);
}

static throng_status add_defaults(json_t *root, const char *text, json_t **config) {
    json_t *model = json_object_get(root, "model");
    json_t *all = *config = throng_parse_defaults(text);
    json_t *merged = json_incref(json_object_get(all, "model"));
    /* A body is given whole. */
    if (json_object_get(model, "bounding box") || json_object_get(model, "radius")) {
        json_object_del(merged, "bounding box");
        json_object_del(merged, "radius");
    }
    const bool failed =
        (model && json_object_update(merged, model)) || json_object_update(all, root);
    return json_object_set_new(all, "model", merged) || failed ? OUT_OF_MEMORY() : THRONG_OK;
}

throng_status throng_choose_model(json_t *root, const throng_model_def *own,
                                  plan_settings *settings, json_t **config) {
    const json_t *model = json_object_get(root, "model");
    const char *type = NULL;
    if (model && !json_is_object(model)) return throng_wrong_type("model", "an object", model);
    THRONG_TRY(throng_read_text(model, "type", &type));
    if (own && type) return INVALID("the model has a \"type\", and callbacks were given too");
    if (!own && !type) return INVALID("it needs a \"model\" with a \"type\"; see throng list");
    THRONG_TRY(own ? adopt_own(own, settings) : adopt_built_in(type, settings));
    return add_defaults(root,
                        own ? "{'sampling time': 1, 'goal threshold': 0.5, 'model': {}}"
                            : settings->entry.description->defaults,
                        config);
}

static throng_status read_choice(const json_t *model, const model_parameter *parameter,
                                 double *value) {
    const char *text = "";
    THRONG_TRY(throng_read_text(model, parameter->key, &text));
    size_t count = 0;
    for (; count < MOST_CHOICES && parameter->choices[count]; ++count) {
        *value = (double)count;
        if (!strcmp(text, parameter->choices[count])) return THRONG_OK;
    }
    return throng_unknown_name(parameter->key, text, parameter->choices, count);
}

static throng_status read_parameter(const json_t *model, const model_parameter *parameter,
                                    double *value) {
    const char *key = parameter->key;
    if (parameter->kind == IS_CHOICE) return read_choice(model, parameter, value);
    if (parameter->kind == IS_TRIPLE)
        return throng_read_numbers(json_object_get(model, key), key, 3, 3, parameter->high, value,
                                   NULL);
    if (parameter->kind != IS_FLAG)
        return throng_read_number(
            model, key, (value_range){parameter->low, parameter->high, parameter->kind == IS_WHOLE},
            value);
    bool flag = false;
    THRONG_TRY(throng_read_flag(model, key, &flag));
    *value = flag;
    return THRONG_OK;
}

static throng_status read_box(json_t *box, double *sizes) {
    static const char *const keys[] = {"length", "width", "offset"};
    THRONG_TRY(throng_check_keys(box, keys, COUNT_OF(keys)));
    for (int i = 0; i < 3; ++i) {
        if (i < 2 && !json_object_get(box, keys[i])) return INVALID("it needs a %s", keys[i]);
        THRONG_TRY(throng_read_number(box, keys[i], (value_range){i < 2 ? 0 : -1e6, 1e6, false},
                                      sizes + i));
    }
    return THRONG_OK;
}

static throng_status read_body(const json_t *model, int dimensions, body_shape *body) {
    json_t *box = json_object_get(model, "bounding box");
    double sizes[3] = {0}, radius = 0;
    if (box && dimensions == 3) return INVALID("a body in space has a radius, and no bounding box");
    if (box) THRONG_TRY(throng_within("bounding box", read_box(box, sizes)));
    THRONG_TRY(throng_read_number(model, "radius", (value_range){0, 1e6, false}, &radius));
    const double length = sizes[0] / 2, width = sizes[1] / 2, offset = fabs(sizes[2]);
    *body = (body_shape){(float)length,
                         (float)width,
                         (float)sizes[2],
                         (float)radius,
                         (float)hypot(length + offset, width),
                         (float)(fmin(length - offset, width) + radius)};
    return THRONG_OK;
}

throng_status throng_read_model(const throng_problem *problem, json_t *model,
                                plan_settings *settings) {
    const model_description *d = settings->entry.description;
    const char *known[MOST_MODEL_PARAMETERS + COUNT_OF(body_keys) + COUNT_OF(torque_keys)];
    size_t parameters = 0;
    for (; d && parameters < MOST_MODEL_PARAMETERS && d->parameters[parameters].key; ++parameters)
        known[parameters] = d->parameters[parameters].key;
    size_t count = parameters;
    for (size_t i = 0; i < (settings->entry.axes < 2 ? 1 : COUNT_OF(body_keys)); ++i)
        known[count++] = body_keys[i];
    const bool has_torques = d && d->flags & HAS_TORQUES;
    for (size_t i = 0; has_torques && i < COUNT_OF(torque_keys); ++i)
        known[count++] = torque_keys[i];
    THRONG_TRY(throng_check_keys(model, known, count));

    model_setup *setup = &settings->setup;
    for (size_t i = 0; i < parameters; ++i)
        THRONG_TRY(read_parameter(model, d->parameters + i, setup->value[i]));
    if (has_torques && setting(setup, 0) != 0)
        THRONG_TRY(throng_read_torques(problem, model, &setup->torques));
    return read_body(model, settings->entry.dimensions, &settings->params.body);
}
