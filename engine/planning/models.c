/* The built-in models, as the host sees them. */
#define DIMENSIONS 2
#define DESCRIBE_MODELS
#include "kernels/lanes/single.h"

#include "engine/planning/settings.h"
#include "kernels/planning/models/models.h"

static model_entry entry_of(const model_description *description, model_shape shape) {
    return (model_entry){description, shape.components, shape.axes, shape.axes == 3 ? 3 : 2,
                         (shape.traits & HAS_HEADING) != 0};
}

model_entry throng_model_entry(int model) {
#define ENTRY_CASE(name)                                                                           \
    if (model == MODEL_##name) return entry_of(&name##_model, shape_of_##name());
    PLANAR_MODELS(ENTRY_CASE)
    SPATIAL_MODELS(ENTRY_CASE)
    return (model_entry){0};
}

void throng_encode_control(const plan_settings *settings, const double *control, float *words) {
    const model_description *description = settings->entry.description;
    for (int i = 0; i < CONTROL_WORDS; ++i)
        words[i] = i < settings->control_size ? (float)control[i] : 0;
    if (description && description->encode) description->encode(&settings->setup, control, words);
}

#define TURN_UNITS (0x1p32 / (2 * M_PI))

/* What a word stands for, but for the origin. */
static double value_of(const plan_settings *settings, int component, float word) {
    const bool is_heading = settings->entry.has_heading && component == HEADING;
    return is_heading ? float_bits(word) / TURN_UNITS : word;
}

/* A user's model gets a second word for each component, so that it keeps 48 bits. */
void throng_encode_state(const plan_settings *settings, const double *origin, const double *state,
                         float *words, size_t stride) {
    const int axes = settings->entry.axes, kept = settings->params.kept;
    statew carried = {0};
    for (int i = 0; i < kept; ++i) {
        double value = i < settings->state_size ? state[i] - (i < axes ? origin[i] : 0) : 0;
        float word = (float)value;
        if (settings->entry.has_heading && i == HEADING) {
            value = remainder(value, 2 * M_PI);
            word = bits_float((int)fmin(rint(value * TURN_UNITS), INT32_MAX));
        }
        const float rest = (float)(value - value_of(settings, i, word));
        words[(size_t)(NODE_STATE + i) * stride] = word;
        if (settings->model == MODEL_OWN) words[(size_t)(NODE_STATE + kept + i) * stride] = rest;
        if (i < axes) carried.at[i] = word, carried.carry[i] = rest;
    }
    words[NODE_CARRY * stride] = bits_float(pack_carries(&carried, axes));
}

void throng_decode_state(const plan_settings *settings, const double *origin, const float *words,
                         size_t stride, double *state) {
    const int axes = settings->entry.axes, kept = settings->params.kept;
    statew carried = {0};
    for (int i = 0; i < axes; ++i) carried.at[i] = words[(size_t)(NODE_STATE + i) * stride];
    unpack_carries(&carried, float_bits(words[NODE_CARRY * stride]));
    for (int i = 0; i < settings->state_size; ++i) {
        state[i] = value_of(settings, i, words[(size_t)(NODE_STATE + i) * stride]);
        if (settings->model == MODEL_OWN)
            state[i] += words[(size_t)(NODE_STATE + kept + i) * stride];
        else if (i < axes)
            state[i] += carried.carry[i];
        if (i < axes) state[i] += origin[i];
    }
}
