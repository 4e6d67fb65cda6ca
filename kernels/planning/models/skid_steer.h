/* The skid-steer vehicle of Harper, Ordonez and Collins, Software Impacts 10 (2021) 100159.
 * docs/planning-models.md has the equations.
 * State (x, y, heading, outer and inner wheel speed, turn radius), control (yaw rate, speed). */
#ifndef THRONG_KERNELS_PLANNING_MODELS_SKID_STEER_H
#define THRONG_KERNELS_PLANNING_MODELS_SKID_STEER_H

#include "kernels/planning/state.h"

MODEL_SHAPE(skid_steer, 6, 2, HAS_HEADING | TURNS_FIRST)

/* None of these depends on the state, so the host works them out once for each sample. */
enum { SKID_AHEAD, SKID_ASIDE, SKID_TURN, SKID_COST_PER_METRE, SKID_COST_AT_REST, SKID_WHEELS };
enum { SKID_LEAST_COST_PER_METRE };

KERNEL floatw zero_below(floatw value, float least) {
    return choose(less(absw(value), splat(least)), splat(0.0f), value);
}

KERNEL movew advance_skid_steer(const plan_params *p, statew *s, const controlw *u, float share) {
    (void)share;
    turn_by(s, u->word[SKID_TURN]);
    const bearingw bearing = bearing_of(heading_of(s));
    const floatw c = zero_below(bearing.cos, 1e-3f), n = zero_below(bearing.sin, 1e-3f);
    const floatw ahead = u->word[SKID_AHEAD], aside = u->word[SKID_ASIDE];
    floatw move[2] = {ahead * c - aside * n, ahead * n + aside * c};
    UNROLL
    for (int axis = 0; axis < 2; ++axis) {
        const floatw to_axis = p->world_zero[axis] - s->at[axis];
        shift_by(s, axis, move[axis]);
        const maskw on_axis = less(absw(s->at[axis] - p->world_zero[axis]), splat(1e-4f));
        s->at[axis] = choose(on_axis, splat(p->world_zero[axis]), s->at[axis]);
        move[axis] = choose(on_axis, to_axis, move[axis]);
        s->carry[axis] = choose(on_axis, splat(0.0f), s->carry[axis]);
    }
    UNROLL
    for (int i = 0; i < 3; ++i) s->at[3 + i] = u->word[SKID_WHEELS + i];
    const floatw travel = sqrtw(move[0] * move[0] + move[1] * move[1]);
    return move_of(travel * u->word[SKID_COST_PER_METRE] + u->word[SKID_COST_AT_REST], travel);
}

KERNEL floatw estimate_skid_steer(const plan_params *p, const statew *s, floatw distance) {
    (void)s;
    return distance * p->tuning[SKID_LEAST_COST_PER_METRE];
}

#ifdef DESCRIBE_MODELS

enum {
    SKID_ENERGY,
    SKID_TYPE,
    SKID_EXPANSION,
    SKID_SLIP,
    SKID_WHEEL_RADIUS = SKID_SLIP + 3,
    SKID_WIDTH,
    SKID_FORM
};
enum { FORM_AUTO, FORM_YAW_RATE, FORM_TURN_RADIUS };

/* The turn radius that stands for a straight line. */
#define STRAIGHT_RADIUS 1000.0

/* W that one side's motor draws: its work at 70% efficiency, and the loss in its winding. */
static double motor_power(double torque, double wheel_speed) {
    const double efficiency = 0.7, resistance = 0.5, torque_constant = 0.044487, gearing = 78.71;
    const double current = torque / (torque_constant * gearing * efficiency);
    return fabs(torque * wheel_speed) / efficiency + resistance * current * current;
}

/* Beyond either end of the table, that end holds. */
static double torque_at(const torque_table *table, const double *torques, double radius) {
    int row = 0;
    while (row < table->rows && table->radius[row] < radius) ++row;
    if (row == 0 || row == table->rows) return torques[row ? row - 1 : 0];
    const double share =
        (radius - table->radius[row - 1]) / (table->radius[row] - table->radius[row - 1]);
    return torques[row - 1] + share * (torques[row] - torques[row - 1]);
}

/* Forward, sideways and yaw. */
static void true_rates(const model_setup *m, double w, double v, double *rates) {
    rates[0] = v, rates[1] = 0, rates[2] = w / setting(m, SKID_EXPANSION);
    for (int i = 0; i < 3 && setting(m, SKID_TYPE) != 1; ++i) {
        const double *slip = m->value[SKID_SLIP + i];
        rates[i] = slip[0] * v + slip[1] * w + slip[2] * v * w;
    }
}

static void encode_skid_steer(const model_setup *m, const double *sample, float *words) {
    const double v = sample[1];
    const double w = setting(m, SKID_FORM) == FORM_TURN_RADIUS ? v / sample[0] : sample[0];
    double rates[3];
    true_rates(m, w, v, rates);
    const double spread = setting(m, SKID_WIDTH) * (rates[2] < 0 ? -w : w) / 2;
    const double outer = (rates[0] + spread) / setting(m, SKID_WHEEL_RADIUS);
    const double inner = (rates[0] - spread) / setting(m, SKID_WHEEL_RADIUS);
    const double radius = w == 0 ? STRAIGHT_RADIUS : rates[0] / w;
    for (int i = 0; i < 3; ++i) words[SKID_AHEAD + i] = (float)(rates[i] * m->duration);
    words[SKID_WHEELS] = (float)outer, words[SKID_WHEELS + 1] = (float)inner;
    words[SKID_WHEELS + 2] = (float)fmax(fmin(radius, 1e9), -1e9);
    words[SKID_COST_PER_METRE] = 1, words[SKID_COST_AT_REST] = 0;
    if (!setting(m, SKID_ENERGY)) return;

    const torque_table *t = &m->torques;
    const double curve = fmin(fabs(radius), STRAIGHT_RADIUS);
    const double power = motor_power(torque_at(t, t->outer, curve), outer) +
                         motor_power(torque_at(t, t->inner, curve), inner);
    words[SKID_COST_PER_METRE] = v == 0 ? 0 : (float)fmin(power / fabs(v), 1e15);
    words[SKID_COST_AT_REST] = v == 0 ? (float)fmin(power * m->duration, 1e15) : 0;
}

static void limit_skid_steer(model_setup *m) {
    limit_control(m, 0, -1.2, 1.2);
    limit_control(m, 1, 0.6, 0.6);
    m->cell[0] = m->cell[1] = m->cell[HEADING] = m->duration / 5;
}

static double skid_steer_turn(const model_setup *m, const double *sample) {
    float words[CONTROL_WORDS];
    encode_skid_steer(m, sample, words);
    return words[SKID_TURN];
}

static bool would_spin(const model_setup *m) {
    for (const double *s = m->samples; s < m->samples + 2 * (size_t)m->sample_count; s += 2) {
        double rates[3];
        true_rates(m, s[0], s[1], rates);
        if (fabs(rates[2]) * m->duration >= 2 * M_PI) return true;
    }
    return false;
}

static const char *tune_skid_steer(model_setup *m) {
    /* Else a turn would move it clean across an outline. */
    if (m->params->body.inner < 0) return "the offset must leave the position within the body";
    double *form = m->value[SKID_FORM];
    if (*form == FORM_AUTO) *form = would_spin(m) ? FORM_TURN_RADIUS : FORM_YAW_RATE;
    m->sample_form = *form == FORM_TURN_RADIUS ? "turn radius" : "yaw rate";
    double least = INFINITY;
    m->reach = 0;
    for (const double *s = m->samples; s < m->samples + 2 * (size_t)m->sample_count; s += 2) {
        if (*form == FORM_TURN_RADIUS && fabs(s[0]) < 1e-6)
            return "the samples are read as (turn radius, speed), and one has a radius of 0; set "
                   "\"sample form\" to \"yaw rate\" if they are not";
        float words[CONTROL_WORDS];
        encode_skid_steer(m, s, words);
        const double travel = hypot((double)words[SKID_AHEAD], (double)words[SKID_ASIDE]);
        if (travel > 0)
            least = fmin(least, words[SKID_COST_PER_METRE] + words[SKID_COST_AT_REST] / travel);
        m->reach = fmax(m->reach, travel);
    }
    m->params->tuning[SKID_LEAST_COST_PER_METRE] = isfinite(least) ? (float)least : 1;
    return NULL;
}

static const model_description skid_steer_model = {
    .type = "skid steer",
    .alias = "energy",
    .summary = "a skid-steered vehicle, for the least distance or energy",
    .states = {"x", "y", "heading", "outer_wheel", "inner_wheel", "turn_radius"},
    .controls = {"yaw_rate", "speed"},
    .derived = 3,
    .flags = TAKES_ANY_CONTROL | HAS_TORQUES,
    .defaults = "{'samples': {'type': 'lattice', 'counts': [7, 1]}, 'sampling time': 0.5,"
                " 'goal threshold': 0.5,"
                " 'model': {'energy planning': false, 'model type': 1, 'expansion factor': 1.5,"
                " 'slip x': [1, 0, 0], 'slip y': [0, 0, 0], 'slip z': [0, 1, 0],"
                " 'wheel radius': 0.15, 'vehicle width': 0.5, 'sample form': 'auto',"
                " 'control dof': 2, 'model dof': 2,"
                " 'bounding box': {'length': 0.5, 'width': 0.5}}}",
    .parameters = {{"energy planning", "cost joules from the torque tables, not metres",
                    .kind = IS_FLAG},
                   {"model type", "1 for the expansion factor, else the slip matrix",
                    .kind = IS_WHOLE, -99, 99},
                   {"expansion factor", "commanded over true yaw rate", POSITIVE},
                   {"slip x", "forward speed, from (v, w, vw)", .kind = IS_TRIPLE, -1e3, 1e3},
                   {"slip y", "sideways speed", .kind = IS_TRIPLE, -1e3, 1e3},
                   {"slip z", "yaw rate", .kind = IS_TRIPLE, -1e3, 1e3},
                   {"wheel radius", "m", POSITIVE},
                   {"vehicle width", "m between the wheels", POSITIVE},
                   {"sample form", "of a sample's first number", .kind = IS_CHOICE,
                    .choices = {"auto", "yaw rate", "turn radius"}},
                   {"control dof", "must be 2", .kind = IS_WHOLE, 2, 2},
                   {"model dof", "must be 2", .kind = IS_WHOLE, 2, 2}},
    .limit = limit_skid_steer,
    .tune = tune_skid_steer,
    .encode = encode_skid_steer,
    .turn_of = skid_steer_turn};

#endif
#endif
