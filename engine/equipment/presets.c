#include "engine/equipment/presets.h"

#include <stdio.h>
#include <throng/catalog.h>

#include "engine/support/c_locale.h"
#include "engine/support/error.h"
#include "kernels/vehicles/table.h"

enum { MOST_PRESET_VALUES = 10 };

/* Seconds for which an agent with an imperfect sensor remembers what it no longer measures. */
#define USUAL_MEMORY_AGE 1.0f
#define LEAST_SPEED_SHARE 0.75
#define CAMERA_PIXEL 5.208e-5

/* The numbers that it uses, with their defaults. THRONG_AUTO follows the agent's other values. */
typedef struct {
    const char *summary;
    struct {
        int end_of_field; /* 0 past the last */
        double value;
    } values[MOST_PRESET_VALUES];
} preset;

#define IS(name, value) {KIT_##name + 1, value}
#define SENSES(radius, position, velocity, range, angle, depth)                                    \
    {IS(detection_radius, radius), IS(position_noise, position), IS(velocity_noise, velocity),     \
     IS(range_noise, range),       IS(angle_noise, angle),       IS(sample_frequency, UNLIMITED),  \
     IS(memory_size, THRONG_AUTO), IS(memory_depth, depth),      IS(memory_age, THRONG_AUTO)}
#define TURNS_AT(rate)                                                                             \
    IS(max_turn_rate, rate), IS(max_acceleration, UNLIMITED), IS(max_turn_acceleration, UNLIMITED)
#define BOX                                                                                        \
    {IS(half_length, THRONG_AUTO), IS(half_width, THRONG_AUTO), IS(half_height, THRONG_AUTO)}

static const char *const sensor_names[] = {"perfect", "noisy", "interval"};
static const preset sensors[] = {{"knows the truth", SENSES(UNLIMITED, 0, 0, 0, 0, THRONG_AUTO)},
                                 {"has normal noise on all that it measures",
                                  SENSES(UNLIMITED, 0.5, 0.1, 0.1, CAMERA_PIXEL, THRONG_AUTO)},
                                 {"the same within 10 m, with three samples of each",
                                  SENSES(10, 0.5, 0.1, 0.1, CAMERA_PIXEL, 3)}};

#define MOTION_NAME(name, prefix, dimensions, words, summary) name,
#define MOTION_SUMMARY(name, prefix, dimensions, words, summary) summary,
#define MOTION_DIMENSIONS(name, prefix, dimensions, words, summary) dimensions,
static const char *const motion_names[] = {THRONG_MOTIONS(MOTION_NAME)};
static const char *const motion_summaries[] = {THRONG_MOTIONS(MOTION_SUMMARY)};
static const int motion_dimensions[] = {THRONG_MOTIONS(MOTION_DIMENSIONS)};
static const preset motions[MOTION_COUNT] = {
    [MOTION_holonomic].values = {IS(max_acceleration, UNLIMITED)},
    [MOTION_single_integrator].values = {IS(max_acceleration, UNLIMITED)},
    [MOTION_double_integrator].values = {IS(max_acceleration, 2)},
    [MOTION_kinematic].values = {TURNS_AT(0.5)},
    [MOTION_pid].values = {TURNS_AT(0.5), IS(speed_gain, 0.8), IS(turn_gain, 1),
                           IS(derivative_gain, 0), IS(integral_gain, 0)},
    [MOTION_unicycle].values = {TURNS_AT(3)},
    [MOTION_differential_drive].values = {IS(max_turn_rate, UNLIMITED), IS(max_acceleration, 2),
                                          IS(track, 0.5)},
    [MOTION_car].values = {IS(max_turn_rate, UNLIMITED), IS(max_acceleration, 3),
                           IS(wheelbase, 0.6), IS(max_steering, 0.6)},
    [MOTION_aeroplane].values = {IS(max_turn_rate, UNLIMITED), IS(max_acceleration, UNLIMITED),
                                 IS(min_speed, THRONG_AUTO), IS(max_climb, 0.35),
                                 IS(max_bank, 0.5)},
    [MOTION_quadcopter].values = {IS(mass, 1)},
    [MOTION_ar_drone].values = {IS(mass, 0.4)},
    [MOTION_ar_drone_inertia].values = {IS(mass, 0.4)}};

static const char *const behavior_names[] = {"goal", "cruise", "boids", "formation"};
static const preset behaviors[] = {
    {.summary = "heads for its waypoints and its goal, or has its pref_velocity"},
    {.summary = "the same, but without a goal it goes straight ahead"},
    {"flocks",
     {IS(separation_weight, 0.3), IS(alignment_weight, 1), IS(cohesion_weight, 0.3),
      IS(migration_weight, 2)}},
    {"keeps its links, or a distance from all that it sees",
     {IS(formation_gain, 1), IS(formation_distance, 1)}}};

static const char *const hit_box_names[] = {"sphere", "box", "aabb", "none"};
static const preset hit_boxes[] = {
    {.summary = "of its radius"},
    {"turns with it", BOX},
    {"the box along the world's axes that bounds that one", BOX},
    {.summary = "has no warnings and no collisions among the events"}};

static const preset *const presets[CHOICE_COUNT] = {sensors, motions, behaviors, hit_boxes};

#define CHOICE(name) #name, offsetof(throng_equipment, name), name##_names, COUNT_OF(name##_names)
const equipment_choice throng_choices[CHOICE_COUNT] = {
    {CHOICE(sensor), "how it senses"},
    {CHOICE(motion), "how it follows the velocity that it chose"},
    {CHOICE(behavior), "what it prefers"},
    {CHOICE(hit_box), "its shape in events"}};

#define NUMBER(name, low, high, summary)                                                           \
    {#name,                                                                                        \
     offsetof(throng_equipment, name),                                                             \
     {low, high, KIT_##name == KIT_memory_size || KIT_##name == KIT_memory_depth},                 \
     summary},
const equipment_number throng_equipment_numbers[KIT_NUMBERS] = {THRONG_EQUIPMENT(NUMBER)};

#define LEFT_OPEN(name, low, high, summary) .name = THRONG_AUTO,
const throng_equipment throng_no_equipment = {THRONG_EQUIPMENT(LEFT_OPEN)};

throng_status throng_find_choice(int choice, const char *name, int *index) {
    const equipment_choice *among = throng_choices + choice;
    for (*index = 0; (size_t)*index < among->count; ++*index)
        if (!name || !strcmp(name, among->names[*index])) return THRONG_OK;
    return throng_unknown_name(among->key, name, among->names, among->count);
}

static field_set apply_presets(kit_row *made) {
    field_set used = 0;
    for (int choice = 0; choice < CHOICE_COUNT; ++choice) {
        const preset *chosen = presets[choice] + made->words[KIT_sensor + choice].whole;
        for (int i = 0; i < MOST_PRESET_VALUES && chosen->values[i].end_of_field; ++i) {
            const int field = chosen->values[i].end_of_field - 1;
            made->words[field].real = (float)chosen->values[i].value;
            used |= (field_set)1 << field;
        }
    }
    return used;
}

static throng_status apply_numbers(const throng_equipment *equipment, kit_row *made,
                                   field_usage *usage) {
    bool from_zeros = true;
    for (int field = 0; field < KIT_NUMBERS; ++field)
        from_zeros &= *number_in(equipment, field) != THRONG_AUTO;
    for (int field = 0; field < KIT_NUMBERS; ++field) {
        const equipment_number *number = throng_equipment_numbers + field;
        double value = *number_in(equipment, field);
        if (value == THRONG_AUTO || (value == 0 && (from_zeros || number->range.low > 0))) continue;
        if (number->range.high == UNLIMITED && value > UNLIMITED) value = UNLIMITED;
        THRONG_TRY(throng_check_value(number->key, value, number->range));
        if (value != 0) usage->given |= (field_set)1 << field;
        if (usage->used >> field & 1U) made->words[field].real = (float)value;
    }
    return THRONG_OK;
}

static void derive_sensor(word *words) {
    words[KIT_limited].whole = words[KIT_detection_radius].real < UNLIMITED ||
                               words[KIT_sample_frequency].real < UNLIMITED ||
                               words[KIT_memory_size].real > 0 || words[KIT_memory_age].real > 0 ||
                               words[KIT_memory_depth].real > 1;
    for (int field = KIT_position_noise; field <= KIT_angle_noise; ++field)
        words[KIT_limited].whole |= words[field].real > 0;
    if (words[KIT_memory_age].real < 0)
        words[KIT_memory_age].real = words[KIT_limited].whole ? USUAL_MEMORY_AGE : 0;
}

static throng_status derive_motion(const throng_agent_def *agent, int dimensions, word *words) {
    const int motion = words[KIT_motion].whole;
    if (motion_dimensions[motion] && motion_dimensions[motion] != dimensions)
        return INVALID("the motion %s is for %d dimensions, and this world has %d",
                       motion_names[motion], motion_dimensions[motion], dimensions);
    words[KIT_side_acceleration].real = UNLIMITED;
    words[KIT_pivots].whole = motion >= MOTION_kinematic && motion <= MOTION_differential_drive;
    if (motion == MOTION_car)
        words[KIT_least_turn_radius].real =
            (float)(words[KIT_wheelbase].real / tan((double)words[KIT_max_steering].real));
    if (motion_dimensions[motion] == 3)
        words[KIT_lag].real = fmaxf(MULTIROTOR_LAG, sqrtf(1 + 2 * words[KIT_mass].real));
    if (motion != MOTION_aeroplane) return THRONG_OK;

    const double most = throng_max_speed_of(agent);
    float *least = &words[KIT_min_speed].real;
    if (*least < 0) *least = (float)(LEAST_SPEED_SHARE * fmin(agent->pref_speed, most));
    if (*least == 0 || *least > (float)most)
        return INVALID(
            "an aeroplane's min_speed must be above 0 and at most its max_speed of %g, not %g",
            most, (double)*least);
    words[KIT_side_acceleration].real = (float)(GRAVITY * tan((double)words[KIT_max_bank].real));
    words[KIT_least_turn_radius].real = *least * *least / words[KIT_side_acceleration].real;
    return THRONG_OK;
}

/* The sides that are not given share what the others leave of the radius. */
static throng_status derive_box(double radius, int dimensions, word *sides) {
    double left = radius * radius;
    int open = 0;
    for (int axis = 0; axis < dimensions; ++axis) {
        open += sides[axis].real < 0;
        if (sides[axis].real > 0) left -= (double)sides[axis].real * sides[axis].real;
    }
    if (left < (open ? 1e-6 : -1e-5) * radius * radius)
        return INVALID("its hit box does not fit within its radius of %g; that must be %s %.7g",
                       radius, open ? "above" : "at least", sqrt(radius * radius - left));
    for (int axis = 0; axis < AXES; ++axis)
        if (sides[axis].real < 0)
            sides[axis].real = axis < dimensions ? (float)sqrt(left / open) : 0;
    return THRONG_OK;
}

throng_status throng_resolve_kit(const throng_agent_def *agent, int dimensions, kit_row *made,
                                 field_usage *usage) {
    *made = (kit_row){0};
    word *words = made->words;
    for (int choice = 0; choice < CHOICE_COUNT; ++choice)
        THRONG_TRY(throng_find_choice(choice, *choice_in(&agent->equipment, choice),
                                      &words[KIT_sensor + choice].whole));
    /* Steering reads these of every agent. */
    words[KIT_max_turn_rate].real = words[KIT_max_acceleration].real = UNLIMITED;
    words[KIT_max_climb].real = (float)M_PI_2;
    *usage = (field_usage){.used = apply_presets(made)};
    THRONG_TRY(apply_numbers(&agent->equipment, made, usage));
    derive_sensor(words);
    THRONG_TRY(derive_motion(agent, dimensions, words));
    return derive_box(agent->radius, dimensions, words + KIT_half_length);
}

throng_equipment throng_describe_kit(const kit_row *made) {
    throng_equipment equipment = throng_no_equipment;
    for (int choice = 0; choice < CHOICE_COUNT; ++choice)
        *choice_in(&equipment, choice) =
            throng_choices[choice].names[made->words[KIT_sensor + choice].whole];
    kit_row defaults = *made;
    const field_set used = apply_presets(&defaults);
    for (int field = 0; field < KIT_NUMBERS; ++field)
        if (used >> field & 1U)
            *number_in(&equipment, field) =
                made->words[field].real < UNLIMITED ? made->words[field].real : INFINITY;
    return equipment;
}

bool throng_get_equipment_choice(int index, throng_entry *entry) {
    if (!entry || index < 0 || index >= CHOICE_COUNT) return false;
    *entry = (throng_entry){throng_choices[index].key, throng_choices[index].names[0],
                            throng_choices[index].summary};
    return true;
}

bool throng_get_preset(int choice, int index, throng_entry *entry) {
    if (!throng_get_equipment_choice(choice, entry) || index < 0 ||
        (size_t)index >= throng_choices[choice].count)
        return false;
    *entry = (throng_entry){throng_choices[choice].names[index], NULL,
                            choice == CHOICE_MOTION ? motion_summaries[index]
                                                    : presets[choice][index].summary};
    return true;
}

bool throng_get_preset_parameter(int choice, int preset_index, int index, throng_entry *entry) {
    IN_C_LOCALE;
    static thread_local char text[32];
    if (!throng_get_preset(choice, preset_index, entry) || index < 0 || index >= MOST_PRESET_VALUES)
        return false;
    const preset *chosen = presets[choice] + preset_index;
    if (!chosen->values[index].end_of_field) return false;
    const double value = chosen->values[index].value;
    const equipment_number *number =
        throng_equipment_numbers + chosen->values[index].end_of_field - 1;
    snprintf(text, sizeof text, "%g", value);
    *entry = (throng_entry){number->key,
                            value == THRONG_AUTO ? "auto"
                            : value == UNLIMITED ? "unlimited"
                                                 : text,
                            number->summary};
    return true;
}
