/* What a model tells the host: its names, its settings, and how they become a kernel's numbers.
 * Only the file that lists the models defines DESCRIBE_MODELS. */
#ifndef THRONG_KERNELS_PLANNING_MODELS_DESCRIPTION_H
#define THRONG_KERNELS_PLANNING_MODELS_DESCRIPTION_H
#ifndef __OPENCL_VERSION__

#include "kernels/planning/params.h"

enum { MOST_MODEL_PARAMETERS = 16, MOST_CONTROLS = 8, MOST_CHOICES = 4, MOST_TORQUE_ROWS = 256 };

typedef enum { IS_NUMBER, IS_WHOLE, IS_FLAG, IS_TRIPLE, IS_CHOICE } parameter_kind;

typedef struct {
    const char *key, *summary;
    parameter_kind kind;
    double low, high;
    const char *choices[MOST_CHOICES]; /* its value is a place in this list */
} model_parameter;

/* Wheel torques in N m, by rising turn radius. */
typedef struct {
    int rows;
    double radius[MOST_TORQUE_ROWS], inner[MOST_TORQUE_ROWS], outer[MOST_TORQUE_ROWS];
} torque_table;

typedef struct {
    double value[MOST_MODEL_PARAMETERS][3]; /* of the parameters, in their order */
    double duration;
    torque_table torques;

    /* From `limit`. */
    double least_control[MOST_CONTROLS], most_control[MOST_CONTROLS];
    double least_drawn[MOST_CONTROLS], most_drawn[MOST_CONTROLS]; /* unless there are constraints */
    double low[MOST_COMPONENTS], high[MOST_COMPONENTS];
    double cell[MOST_COMPONENTS]; /* the default grid */

    /* For `tune`. */
    const double *samples;
    int sample_count;
    plan_params *params;

    /* From `tune`. */
    double reach;            /* m of a long edge */
    double turn;             /* rad in one substep at most, where the body turns as it moves */
    const char *sample_form; /* where there is a choice */
    const char *warning;
} model_setup;

enum {
    /* Its control limits do not bind. */
    TAKES_ANY_CONTROL = 1,
    /* It has the keys of torque tables, and reads them if its first parameter is true. */
    HAS_TORQUES = 2
};

typedef struct {
    const char *type, *alias, *summary;
    const char *states[MOST_BUILT_IN_COMPONENTS], *controls[MOST_CONTROLS];
    int derived; /* the last so many components follow from the control alone */
    int flags;
    const char *defaults; /* a config in JSON, with ' for " */
    model_parameter parameters[MOST_MODEL_PARAMETERS];
    void (*limit)(model_setup *m);
    /* Returns NULL, or what is wrong. */
    const char *(*tune)(model_setup *m);
    /* NULL if a kernel takes the sample as it is. */
    void (*encode)(const model_setup *m, const double *sample, float *words);
    /* The radians of a sample, where they can exceed half a turn; else NULL. */
    double (*turn_of)(const model_setup *m, const double *sample);
} model_description;

#define POSITIVE .kind = IS_NUMBER, 1e-6, 1e6
#define SUBSTEPS_PARAMETER                                                                         \
    {"substeps", "explicit Euler steps in an edge", .kind = IS_WHOLE, 1, MOST_SLIDES}

static inline double setting(const model_setup *m, int parameter) { return m->value[parameter][0]; }

static inline void limit_control(model_setup *m, int control, double low, double high) {
    m->least_control[control] = m->least_drawn[control] = low;
    m->most_control[control] = m->most_drawn[control] = high;
}

/* A rate that is summed up to its very limit must not be lost to rounding. */
static inline void limit_rate(model_setup *m, int component, double low, double high) {
    const double rounding = (high - low) * 1e-6;
    m->low[component] = low - rounding, m->high[component] = high + rounding;
}

/* For the control that drives a bounded rate: whole edges of a drawn sample reach the bound
 * exactly, and each lands in a cell of its own. */
static inline void drive_rate(model_setup *m, int control, double most, int component, double top) {
    limit_control(m, control, -most, most);
    m->cell[component] = top / ceil(top / (most * m->duration) - 1e-9);
    m->most_drawn[control] = fmin(m->cell[component] / m->duration, most);
    m->least_drawn[control] = -m->most_drawn[control];
}

/* The greatest magnitude among the samples, and not 0. */
static inline double strongest(const model_setup *m, int controls, int control) {
    double most = 1e-9;
    for (int i = 0; i < m->sample_count; ++i)
        most = fmax(most, fabs(m->samples[i * controls + control]));
    return most;
}

#endif
#endif
