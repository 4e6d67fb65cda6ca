/* The controls that are tried at every node: listed, or drawn once. */
#include <stdlib.h>

#include "engine/problem/problem.h"
#include "engine/scenario/draws.h"

#define MOST_CONTROL 1e9

enum { HALTON, RANDOM, CUBIC, LATTICE };

typedef struct {
    int kind;
    double low[MOST_CONTROLS], high[MOST_CONTROLS], counts[MOST_CONTROLS];
} sampler;

static throng_status make_room(plan_settings *settings, double count) {
    if (count < 1 || count > MOST_SAMPLES)
        return INVALID("there must be from 1 to %d samples, not %.0f", MOST_SAMPLES, count);
    settings->params.samples = (int)count;
    settings->samples = calloc((size_t)count, (size_t)settings->control_size * sizeof(double));
    return settings->samples ? THRONG_OK : OUT_OF_MEMORY();
}

static throng_status read_constraints(const json_t *list, size_t controls, sampler *from) {
    if (!json_is_array(list) || json_array_size(list) != controls)
        return throng_wrong_type("constraints", "one [min, max] for each component of a control",
                                 list);
    for (size_t i = 0; i < controls; ++i) {
        double ends[2];
        THRONG_TRY(throng_read_numbers(json_array_get(list, i), "a constraint", 2, 2, MOST_CONTROL,
                                       ends, NULL));
        from->low[i] = ends[0], from->high[i] = ends[1];
    }
    return THRONG_OK;
}

static throng_status read_list(const json_t *config, const json_t *list, plan_settings *settings) {
    const size_t controls = (size_t)settings->control_size;
    const double length = (double)json_array_size(list);
    double count = length;
    THRONG_TRY(
        throng_read_number(config, "branchout", (value_range){0, MOST_SAMPLES, true}, &count));
    if (count == 0 && length > 0) count = fmin(8, length);
    if (count > length)
        return INVALID("branchout is %.0f, and there are %.0f samples", count, length);
    if (count < length)
        throng_warn(settings, "\"branchout\" leaves out the last samples of the list");
    THRONG_TRY(make_room(settings, count));
    for (size_t i = 0; i < (size_t)count; ++i)
        THRONG_TRY(throng_read_numbers(json_array_get(list, i), "each of the samples", controls,
                                       controls, MOST_CONTROL, settings->samples + i * controls,
                                       NULL));
    return THRONG_OK;
}

/* The digits of the index, mirrored at the point. */
static double radical_inverse(size_t index, size_t base) {
    double value = 0, weight = 1;
    for (; index; index /= base) value += (double)(index % base) * (weight /= (double)base);
    return value;
}

/* From 0 to 1. */
static double share_of(const sampler *from, uint64_t seed, size_t index, size_t control) {
    static const size_t primes[MOST_CONTROLS] = {2, 3, 5, 7, 11, 13, 17, 19};
    if (from->kind == RANDOM) return throng_draw(seed, index, SAMPLE_DRAWS + (int)control);
    const double halton = radical_inverse(index, primes[control]), centred = 2 * halton - 1;
    if (from->kind != LATTICE) return from->kind == HALTON ? halton : (1 + pow(centred, 3)) / 2;
    for (size_t i = 0; i < control; ++i) index /= (size_t)from->counts[i];
    const size_t count = (size_t)from->counts[control];
    return count == 1 ? 0.5 : (double)(index % count) / (double)(count - 1);
}

static throng_status count_samples(const json_t *config, const json_t *recipe, size_t controls,
                                   sampler *from, double *count) {
    if (from->kind != LATTICE) {
        if (!json_object_get(recipe, "branchout")) recipe = config;
        *count = 0;
        THRONG_TRY(
            throng_read_number(recipe, "branchout", (value_range){0, MOST_SAMPLES, true}, count));
        if (*count == 0) *count = 8;
        return THRONG_OK;
    }
    THRONG_TRY(throng_read_numbers(json_object_get(recipe, "counts"), "counts", controls, controls,
                                   MOST_SAMPLES, from->counts, NULL));
    *count = 1;
    for (size_t i = 0; i < controls; ++i) {
        THRONG_TRY(
            throng_check_value("a count", from->counts[i], (value_range){1, MOST_SAMPLES, true}));
        if (from->low[i] == from->high[i]) from->counts[i] = 1;
        *count *= from->counts[i];
    }
    return THRONG_OK;
}

static throng_status draw_samples(const json_t *config, json_t *recipe, sampler *from,
                                  plan_settings *settings) {
    static const char *const kinds[] = {"halton", "random", "cubic", "lattice"};
    const size_t controls = (size_t)settings->control_size;
    const char *type = "";
    THRONG_TRY(throng_read_text(recipe, "type", &type));
    while (from->kind <= LATTICE && strcmp(type, kinds[from->kind]) != 0) from->kind += 1;
    if (from->kind > LATTICE) return throng_unknown_name("type", type, kinds, COUNT_OF(kinds));
    const char *const keys[] = {"type", "constraints",
                                from->kind == LATTICE ? "counts" : "branchout"};
    THRONG_TRY(throng_check_keys(recipe, keys, COUNT_OF(keys)));

    const json_t *constraints = json_object_get(recipe, "constraints");
    if (constraints) THRONG_TRY(read_constraints(constraints, controls, from));
    if (!constraints && !json_object_get(config, "constraints") && settings->model == MODEL_OWN)
        return INVALID("they need constraints");
    for (size_t i = 0; i < controls; ++i)
        if (from->low[i] > from->high[i]) return INVALID("a constraint's min is above its max");
    double count;
    THRONG_TRY(count_samples(config, recipe, controls, from, &count));
    THRONG_TRY(make_room(settings, count));
    for (size_t i = 0; i < (size_t)count * controls; ++i) {
        const size_t control = i % controls;
        const double share = share_of(from, settings->seed, i / controls, control);
        settings->samples[i] =
            from->low[control] + (from->high[control] - from->low[control]) * share;
    }
    return THRONG_OK;
}

static throng_status check_limits(const plan_settings *settings) {
    const model_description *d = settings->entry.description;
    if (!d || d->flags & TAKES_ANY_CONTROL) return THRONG_OK;
    for (int i = 0; i < settings->params.samples * settings->control_size; ++i) {
        const int control = i % settings->control_size;
        const double low = settings->setup.least_control[control];
        const double high = settings->setup.most_control[control], slack = (high - low) * 1e-12;
        if (settings->samples[i] < low - slack || settings->samples[i] > high + slack)
            return INVALID("sample %d has the %s %g, and the model allows %g to %g",
                           i / settings->control_size, d->controls[control], settings->samples[i],
                           low, high);
    }
    return THRONG_OK;
}

throng_status throng_read_samples(json_t *config, plan_settings *settings) {
    json_t *samples = json_object_get(config, "samples");
    const json_t *constraints = json_object_get(config, "constraints");
    sampler from = {0};
    memcpy(from.low, settings->setup.least_drawn, sizeof from.low);
    memcpy(from.high, settings->setup.most_drawn, sizeof from.high);
    if (constraints)
        THRONG_TRY(read_constraints(constraints, (size_t)settings->control_size, &from));
    if (!samples) return INVALID("samples is missing");
    if (json_is_object(samples))
        THRONG_TRY(throng_within("samples", draw_samples(config, samples, &from, settings)));
    else if (json_is_array(samples))
        THRONG_TRY(read_list(config, samples, settings));
    else
        return throng_wrong_type("samples", "a list of controls, or an object with a type",
                                 samples);
    return check_limits(settings);
}
