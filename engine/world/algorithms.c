#include "engine/world/algorithms.h"

#include "engine/support/error.h"
#include "engine/world/parameters.h"
#include "engine/world/world.h"

#define NAME(name, prefix, traits, summary) name,
#define SUMMARY(name, prefix, traits, summary) summary,
static const char *const names[] = {THRONG_ALGORITHMS(NAME, NO_TUNING)};
static const char *const summaries[] = {THRONG_ALGORITHMS(SUMMARY, NO_TUNING)};

#define TUNING(prefix, name, value, low, high, summary)                                            \
    {ALGORITHM_##prefix, {#name, #value, summary}, value, {low, high, false}},
static const struct {
    int algorithm;
    throng_entry entry;
    double default_value;
    value_range range;
} tunings[TUNING_COUNT] = {THRONG_ALGORITHMS(NO_ALGORITHM, TUNING)};

const char *throng_algorithm_name(const custom_list *customs, int algorithm) {
    return algorithm < ALGORITHM_COUNT ? names[algorithm]
                                       : custom_algorithm(customs, algorithm)->name;
}

bool throng_get_algorithm(int index, throng_entry *entry) {
    if (!entry || index < 0 || index >= ALGORITHM_COUNT) return false;
    *entry = (throng_entry){names[index], NULL, summaries[index]};
    return true;
}

bool throng_algorithm_works_in(int index, int dimensions) {
    return index >= 0 && index < ALGORITHM_COUNT &&
           (dimensions == 2 || (dimensions == 3 && !(traits_of(index) & PLANAR)));
}

bool throng_get_algorithm_parameter(int algorithm_index, int index, throng_entry *entry) {
    for (int i = 0; entry && i < TUNING_COUNT; ++i) {
        if (tunings[i].algorithm != algorithm_index || index-- != 0) continue;
        *entry = tunings[i].entry;
        return true;
    }
    return false;
}

throng_status throng_find_algorithm(const custom_list *customs, const char *name, int dimensions,
                                    int *algorithm) {
    REQUIRE(name);
    const char *known[ALGORITHM_COUNT + MOST_CUSTOM_ALGORITHMS];
    const int count = ALGORITHM_COUNT + (customs ? customs->count : 0);
    for (*algorithm = 0; *algorithm < count; ++*algorithm) {
        known[*algorithm] = throng_algorithm_name(customs, *algorithm);
        if (strcmp(name, known[*algorithm]) != 0) continue;
        if (dimensions == 2 || !(traits_of(*algorithm) & PLANAR)) return THRONG_OK;
        return INVALID("the algorithm %s is for 2 dimensions, and this world has 3", name);
    }
    return throng_unknown_name("algorithm", name, known, (size_t)count);
}

void throng_default_tuning(float tuning[TUNING_COUNT]) {
    for (int i = 0; i < TUNING_COUNT; ++i) tuning[i] = (float)tunings[i].default_value;
}

throng_status throng_world_set_algorithm_parameter(throng_world *world, const char *algorithm,
                                                   const char *name, double value) {
    THRONG_TRY(throng_check_editable(world));
    REQUIRE(name);
    int owner;
    THRONG_TRY(throng_find_algorithm(&world->customs, algorithm, 2, &owner));
    if (owner >= ALGORITHM_COUNT)
        return INVALID("the parameters of %s are set where it is defined", algorithm);
    const char *known[TUNING_COUNT];
    size_t count = 0;
    for (int i = 0; i < TUNING_COUNT; ++i) {
        if (tunings[i].algorithm != owner) continue;
        known[count++] = tunings[i].entry.name;
        if (strcmp(name, tunings[i].entry.name) != 0) continue;
        THRONG_TRY(throng_check_value(name, value, tunings[i].range));
        world->params.tuning[i] = (float)value;
        return THRONG_OK;
    }
    if (!count) return INVALID("%s has no parameters of its own", algorithm);
    return throng_unknown_name("parameter", name, known, count);
}
