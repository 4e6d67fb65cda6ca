/* A world's kits: each distinct equipment once, and what they ask of the step. */
#ifndef THRONG_ENGINE_EQUIPMENT_KITS_H
#define THRONG_ENGINE_EQUIPMENT_KITS_H

#include "engine/equipment/presets.h"

/* Of all agents since the world was last cleared. */
typedef struct {
    field_usage usage;
    int features;
    int controller_words;
    bool
        momentum; /* some vehicle's rates, or its velocity at the end of a step, bear on the next */
    bool some_see_all, some_do_not; /* by their detection radius */
    bool some_keep_formation;
    int memory_depth;
    float largest_detection_radius;
    float largest_range_noise;
    float slowest_manoeuvre; /* s for a full turn or a stop */
} kit_needs;

typedef struct {
    kit_row *rows;
    size_t count, capacity;
    void *tree; /* finds a row by its words */
    bool stale; /* the kernels' copy */
    kit_needs needs;
} kit_table;

/* Gives the row of a checked agent, and adds it if it is new. */
throng_status throng_take_kit(throng_world *world, const throng_agent_def *agent, int algorithm,
                              int *row);

/* The same for a finished kit, without noting its needs. */
throng_status throng_find_kit(kit_table *table, const kit_row *made, int *row);
void throng_add_needs(kit_needs *needs, const kit_needs *more);

/* Whether the agent's attitude matters, so that by default it faces where it goes. */
bool throng_kit_has_front(const kit_row *made);
/* The attitude in which it starts off in a direction. */
void throng_face_with_kit(const kit_row *made, const double *direction, double *attitude);
bool throng_kit_is_shaped(const kit_row *made);
bool throng_kit_is_restless(const kit_row *made);
bool throng_kit_is_formed(const kit_row *made);

/* With COLUMN_KIT open. */
const kit_row *throng_kit_at(const throng_world *world, size_t slot);

void throng_free_kits(kit_table *table);

#endif
