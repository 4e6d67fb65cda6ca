#include <search.h>
#include <stdlib.h>

#include "engine/support/error.h"
#include "engine/support/system.h"
#include "engine/world/world.h"
#include "kernels/vehicles/table.h"

/* Rows times their words must fit an int. */
enum { MOST_KITS = 1 << 25 };
/* A multirotor takes a hundred sub-steps for each of these seconds. */
#define LONGEST_FLIGHT_DT 10.0

typedef struct {
    kit_row words;
    int row;
} kit_node;

static int compare_kits(const void *a, const void *b) { return memcmp(a, b, sizeof(kit_row)); }

static bool is_vehicle(const kit_row *made) {
    return made->words[KIT_motion].whole > MOTION_single_integrator ||
           made->words[KIT_max_acceleration].real < UNLIMITED;
}

bool throng_kit_is_restless(const kit_row *made) {
    return made->words[KIT_behavior].whole >= BEHAVIOR_BOIDS;
}
bool throng_kit_is_formed(const kit_row *made) {
    return made->words[KIT_behavior].whole == BEHAVIOR_FORMATION;
}

bool throng_kit_is_shaped(const kit_row *made) {
    return made->words[KIT_hit_box].whole != HIT_SPHERE || made->words[KIT_mesh].whole;
}

bool throng_kit_has_front(const kit_row *made) {
    return made->words[KIT_motion].whole > MOTION_double_integrator ||
           made->words[KIT_behavior].whole == BEHAVIOR_CRUISE || throng_kit_is_shaped(made);
}

/* A quadcopter hovers level, whichever way it goes. */
void throng_face_with_kit(const kit_row *made, const double *direction, double *attitude) {
    throng_face((const double[]){direction[0], direction[1],
                                 made->words[KIT_lag].real > 0 ? 0 : direction[2]},
                attitude);
}

static int features_for(const kit_row *made, bool slows_for_turns) {
    const word *words = made->words;
    int features = 0;
    if (words[KIT_limited].whole || throng_kit_is_restless(made)) features |= FEATURE_BELIEFS;
    if (is_vehicle(made)) features |= FEATURE_VEHICLES;
    /* See guide_vehicle. */
    if (words[KIT_least_turn_radius].real > 0 || words[KIT_max_acceleration].real < UNLIMITED ||
        words[KIT_lag].real > 0 || (slows_for_turns && words[KIT_max_turn_rate].real < UNLIMITED))
        features |= FEATURE_CONDUCT;
    if (words[KIT_behavior].whole != BEHAVIOR_GOAL) features |= FEATURE_CONDUCT;
    if (throng_kit_is_shaped(made)) features |= FEATURE_SHAPES;
    if (words[KIT_mesh].whole) features |= FEATURE_MESHES;
    if (throng_kit_is_restless(made)) features |= FEATURE_FLOCKS;
    return features;
}

static kit_needs needs_of(const kit_row *made, bool slows_for_turns) {
#define WORDS_OF(name, prefix, dimensions, words, summary) words,
    static const int controller_words[] = {THRONG_MOTIONS(WORDS_OF)};
    const word *words = made->words;
    const int motion = words[KIT_motion].whole;
    const bool goes_straight = motion <= MOTION_single_integrator || motion == MOTION_aeroplane ||
                               ((motion == MOTION_kinematic || motion == MOTION_pid) &&
                                words[KIT_max_turn_acceleration].real == UNLIMITED);
    const float detection_radius = words[KIT_detection_radius].real;
    return (kit_needs){.features = features_for(made, slows_for_turns),
                       .controller_words = controller_words[motion],
                       .momentum = !goes_straight,
                       .some_see_all = detection_radius >= UNLIMITED,
                       .some_do_not = detection_radius < UNLIMITED,
                       .some_keep_formation = throng_kit_is_formed(made),
                       .memory_depth = (int)words[KIT_memory_depth].real,
                       .largest_detection_radius = detection_radius,
                       .largest_range_noise = words[KIT_range_noise].real};
}

void throng_add_needs(kit_needs *needs, const kit_needs *more) {
    needs->usage.given |= more->usage.given;
    needs->usage.used |= more->usage.used;
    needs->features |= more->features;
    needs->controller_words = GREATER(needs->controller_words, more->controller_words);
    needs->momentum |= more->momentum;
    needs->some_see_all |= more->some_see_all;
    needs->some_do_not |= more->some_do_not;
    needs->some_keep_formation |= more->some_keep_formation;
    needs->memory_depth = GREATER(needs->memory_depth, more->memory_depth);
    needs->largest_detection_radius =
        fmaxf(needs->largest_detection_radius, more->largest_detection_radius);
    needs->largest_range_noise = fmaxf(needs->largest_range_noise, more->largest_range_noise);
    needs->slowest_manoeuvre = fmaxf(needs->slowest_manoeuvre, more->slowest_manoeuvre);
}

static float manoeuvre_time(const word *words, float speed) {
    if (speed <= 0) return 0;
    const float radius =
        fmaxf(words[KIT_least_turn_radius].real, speed * speed / words[KIT_side_acceleration].real);
    const float lap = 2 * (float)M_PI * fmaxf(1 / words[KIT_max_turn_rate].real, radius / speed);
    return fmaxf(fmaxf(lap, 2.5f * words[KIT_lag].real),
                 2 * speed / words[KIT_max_acceleration].real);
}

throng_status throng_find_kit(kit_table *table, const kit_row *made, int *row) {
    kit_node *const *found = tfind(made, &table->tree, compare_kits);
    if (found) {
        *row = (*found)->row;
        return THRONG_OK;
    }
    if (table->count == MOST_KITS)
        return INVALID("a world holds at most %d different equipments", MOST_KITS);
    THRONG_TRY(throng_grow(&table->rows, &table->capacity, table->count + 1, sizeof *table->rows));
    kit_node *node = malloc(sizeof *node);
    if (node) *node = (kit_node){*made, (int)table->count};
    if (!node || !tsearch(node, &table->tree, compare_kits)) {
        free(node);
        return OUT_OF_MEMORY();
    }
    *row = (int)table->count;
    table->rows[table->count++] = *made;
    table->stale = true;
    return THRONG_OK;
}

/* What depends on the world. */
static throng_status complete_kit(throng_world *world, const throng_agent_def *agent, int algorithm,
                                  word *words) {
    if (words[KIT_lag].real > 0 && world->time_step > LONGEST_FLIGHT_DT)
        return INVALID("a quadcopter needs a dt of at most %g s", LONGEST_FLIGHT_DT);
    /* A float's rounding must not put off a sample that falls on a step. */
    const double rate =
        ceil(words[KIT_sample_frequency].real * world->time_step * (1 + 0x1p-23) * 0x1p32);
    words[KIT_sample_rate].whole = rate < 0x1p32 ? (int32_t)(uint32_t)rate : 0;
    const throng_algorithm_def *custom = custom_algorithm(&world->customs, algorithm);
    if (custom && custom->sensor) {
        for (int field = KIT_position_noise; field <= KIT_angle_noise; ++field)
            words[field].real = 0;
        words[KIT_limited].whole = true;
    }
    return throng_take_mesh(world, agent->equipment.mesh, &words[KIT_mesh].whole);
}

throng_status throng_take_kit(throng_world *world, const throng_agent_def *agent, int algorithm,
                              int *row) {
    kit_table *table = &world->kits;
    kit_row made;
    field_usage usage;
    THRONG_TRY(throng_resolve_kit(agent, dimensions_of(world), &made, &usage));
    THRONG_TRY(complete_kit(world, agent, algorithm, made.words));
    THRONG_TRY(throng_find_kit(table, &made, row));
    kit_needs needs = needs_of(&made, world->params.break_symmetry);
    needs.usage = usage;
    needs.slowest_manoeuvre =
        manoeuvre_time(made.words, (float)fmin(agent->pref_speed, throng_max_speed_of(agent)));
    throng_add_needs(&table->needs, &needs);
    return THRONG_OK;
}

const kit_row *throng_kit_at(const throng_world *world, size_t slot) {
    return world->kits.rows + throng_store_get(world, COLUMN_KIT, slot).whole;
}

void throng_free_kits(kit_table *table) {
    tdestroy(table->tree, free);
    free(table->rows);
    *table = (kit_table){0};
}
