/* The fields of throng_equipment, and the named presets that give them their defaults. */
#ifndef THRONG_ENGINE_EQUIPMENT_PRESETS_H
#define THRONG_ENGINE_EQUIPMENT_PRESETS_H

#include "engine/world/parameters.h"
#include "kernels/equipment/table.h"

/* The names in a throng_equipment, in the order of their words in a kit. */
enum { CHOICE_SENSOR, CHOICE_MOTION, CHOICE_BEHAVIOR, CHOICE_HIT_BOX, CHOICE_COUNT };

typedef struct {
    const char *key;
    size_t offset;
    const char *const *names;
    size_t count;
    const char *summary;
} equipment_choice;

extern const equipment_choice throng_choices[CHOICE_COUNT];

typedef struct {
    const char *key;
    size_t offset;
    value_range range; /* the limit may be lifted where its top is UNLIMITED */
    const char *summary;
} equipment_number;

extern const equipment_number throng_equipment_numbers[KIT_NUMBERS];

static inline const char **choice_in(const throng_equipment *equipment, int choice) {
    return (const char **)((const char *)equipment + throng_choices[choice].offset);
}

static inline double *number_in(const throng_equipment *equipment, int field) {
    return (double *)((const char *)equipment + throng_equipment_numbers[field].offset);
}

/* A bit for each number. */
typedef uint64_t field_set;

typedef struct {
    word words[KIT_WORDS];
} kit_row;

/* The numbers that agents name, and those that their presets use. */
typedef struct {
    field_set given, used;
} field_usage;

extern const throng_equipment throng_no_equipment;

/* To the bit, and with its names at the same addresses. */
static inline bool same_equipment(const void *a, const void *b) {
    return !memcmp(a, b, sizeof(throng_equipment));
}

throng_status throng_find_choice(int choice, const char *name, int *index);

/* Checks the agent's equipment, and fills in all of the kit but its mesh and its sample rate. */
throng_status throng_resolve_kit(const throng_agent_def *agent, int dimensions, kit_row *made,
                                 field_usage *usage);

/* The other way, with THRONG_AUTO for the numbers that its presets do not use. */
throng_equipment throng_describe_kit(const kit_row *made);

#endif
