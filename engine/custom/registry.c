/* Taking in users' algorithms, and the memory that their agents keep. */
#include <stdio.h>
#include <stdlib.h>

#include "engine/support/error.h"
#include "engine/support/system.h"
#include "engine/world/algorithms.h"
#include "engine/world/world.h"

enum { LONGEST_NAME = 32, LARGEST_STATE = 1 << 20 };
#define WORD_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

static throng_status check_name(const char *kind, const char *name, const char *letters) {
    if (name && *name && *name != '-' && strlen(name) <= LONGEST_NAME &&
        !name[strspn(name, letters)])
        return THRONG_OK;
    return INVALID("the name of %s is 1 to %d letters, digits and _, not \"%.64s\"", kind,
                   LONGEST_NAME, name ? name : "");
}

static bool has_callbacks(const throng_algorithm_def *def) {
    return def->set_up || def->sensor || def->step || def->controller || def->dynamics;
}

static bool has_word(const char *text, const char *name) {
    for (const char *at = text; (at = strstr(at, name)); ++at)
        if (strspn(at, WORD_LETTERS) == strlen(name) &&
            (at == text || !strchr(WORD_LETTERS, at[-1])))
            return true;
    return false;
}

static throng_status check_def(const throng_algorithm_def *def) {
    if (!def->kernel == !has_callbacks(def))
        return INVALID("it needs a kernel or callbacks, and not both");
    if (def->kernel && !has_word(def->kernel, "user_velocity"))
        return INVALID("its kernel must define a function named user_velocity");
    if (def->channel_count > NOTE_WORDS)
        return INVALID("it has %zu channels, and at most %d are allowed", def->channel_count,
                       NOTE_WORDS);
    if (def->state_size > LARGEST_STATE)
        return INVALID("its state_size may be at most %d", LARGEST_STATE);
    if (def->channel_count) REQUIRE(def->channels);
    if (def->parameter_count) REQUIRE(def->parameters);
    for (size_t i = 0; i < def->channel_count; ++i) {
        THRONG_TRY(check_name("a channel", def->channels[i], WORD_LETTERS));
        for (size_t earlier = 0; earlier < i; ++earlier)
            if (!strcmp(def->channels[earlier], def->channels[i]))
                return INVALID("it has the channel %s twice", def->channels[i]);
    }
    for (size_t i = 0; i < def->parameter_count; ++i) {
        THRONG_TRY(check_name("a parameter", def->parameters[i].name, WORD_LETTERS));
        THRONG_TRY(
            throng_check_vector(def->parameters[i].name, &def->parameters[i].value, 1, 1e30));
        char macro[LONGEST_NAME + sizeof "PARAMETER_"];
        snprintf(macro, sizeof macro, "PARAMETER_%s", def->parameters[i].name);
        if (def->kernel && !has_word(def->kernel, macro))
            return INVALID("its kernel does not use %s", macro);
    }
    return THRONG_OK;
}

throng_status throng_list_custom(custom_list *list, const throng_algorithm_def *def) {
    REQUIRE(def);
    if (list->count == MOST_CUSTOM_ALGORITHMS)
        return INVALID("at most %d algorithms can be added", MOST_CUSTOM_ALGORITHMS);
    THRONG_TRY(check_name("an algorithm", def->name, WORD_LETTERS "-"));
    int same;
    if (!strcmp(def->name, "all") || !strcmp(def->name, "mixed") ||
        throng_find_algorithm(list, def->name, 2, &same) == THRONG_OK)
        return INVALID("the name %s is taken", def->name);
    if (check_def(def) != THRONG_OK)
        return INVALID("the algorithm %s: %s", def->name, throng_last_error());
    list->defs[list->count++] = *def;
    return THRONG_OK;
}

static throng_status register_one(throng_world *world, const throng_algorithm_def *def) {
    custom_list *list = &world->customs;
    custom_state *state = &world->custom;
    const int algorithm = ALGORITHM_COUNT + list->count;
    int *rule = world->params.rules + list->count;
    THRONG_TRY(throng_list_custom(list, def));
    if (!(list->defs[list->count - 1].name = strdup(def->name))) return OUT_OF_MEMORY();
    *rule = algorithm;
    if (!def->kernel)
        THRONG_TRY(throng_find_algorithm(NULL, def->base ? def->base : "none", dimensions_of(world),
                                         rule));
    for (size_t note = 0; note < def->channel_count; ++note) {
        char *name;
        if (asprintf(&name, "%s.%s", def->name, def->channels[note]) < 0) return OUT_OF_MEMORY();
        state->channels[state->channel_count++] = (channel){name, algorithm, (int)note};
    }
    /* Whole multiples of a custom_agent keep each state aligned for any type. */
    const size_t size = sizeof(custom_agent);
    if (!def->kernel)
        state->agent_bytes =
            GREATER(state->agent_bytes, (def->state_size + 2 * size - 1) / size * size);
    return THRONG_OK;
}

throng_status throng_register_customs(throng_world *world, const throng_world_def *def,
                                      throng_backend_def *where) {
    if (def->custom_algorithm_count) REQUIRE(def->custom_algorithms);
    for (size_t i = 0; i < def->custom_algorithm_count; ++i)
        THRONG_TRY(register_one(world, def->custom_algorithms + i));
    THRONG_TRY(throng_find_algorithm(&world->customs, def->algorithm, dimensions_of(world),
                                     &world->algorithm));
    THRONG_TRY(throng_write_program(&world->customs, &world->custom.program));

    /* Rows of a comparison then share a back end, whichever of them runs the kernel. */
    const throng_algorithm_def *own = custom_algorithm(&world->customs, world->algorithm);
    throng_device device;
    if (world->custom.program && where->name && !strcmp(where->name, "auto") &&
        (own ? own->kernel != NULL : throng_get_device(0, &device)))
        where->name = "opencl";
    return THRONG_OK;
}

throng_status throng_check_custom(const throng_world *world, int algorithm) {
    const throng_algorithm_def *def = custom_algorithm(&world->customs, algorithm);
    const char *name = world->backend->name;
    if (!def || !def->kernel == (strcmp(name, "opencl") != 0)) return THRONG_OK;
    if (def->kernel)
        return FAIL(THRONG_ERROR_UNAVAILABLE,
                    "%s is a kernel, which only the opencl back end can compile, and this is %s",
                    def->name, name);
    return FAIL(
        THRONG_ERROR_UNAVAILABLE,
        "%s is made of C callbacks, which a device cannot call; use the simd or scalar back end",
        def->name);
}

int throng_custom_features(const throng_world *world) {
    int features = 0;
    for (int nth = 0; nth < world->customs.count; ++nth) {
        if (!(world->algorithms >> (ALGORITHM_COUNT + nth) & 1U)) continue;
        features |= FEATURE_NOTES;
        if (!world->customs.defs[nth].kernel)
            features |= FEATURE_BELIEFS | FEATURE_VEHICLES | FEATURE_IDLING;
    }
    return features;
}

throng_status throng_prepare_notes(throng_world *world) {
    custom_state *state = &world->custom;
    const size_t bytes = (world->split ? world->store.capacity : world->ids.capacity) * NOTE_WORDS *
                         sizeof(word),
                 had = world->store.sizes[BUFFER_NOTES];
    if (bytes > had) THRONG_TRY(throng_store_resize(world, BUFFER_NOTES, bytes, had));
    return state->agent_bytes ? throng_grow_zeroed(&state->agents, &state->agent_count,
                                                   world->ids.count, state->agent_bytes)
                              : THRONG_OK;
}

throng_status throng_clear_notes(throng_world *world, uint32_t index) {
    const size_t bytes = NOTE_WORDS * sizeof(word);
    if (index * bytes >= world->store.sizes[BUFFER_NOTES]) return THRONG_OK;
    void *notes;
    THRONG_TRY(throng_store_map(world, BUFFER_NOTES, true, &notes));
    memset((char *)notes + index * bytes, 0, bytes);
    return THRONG_OK;
}

void throng_free_customs(throng_world *world) {
    custom_state *state = &world->custom;
    for (int nth = 0; nth < world->customs.count; ++nth)
        free((void *)world->customs.defs[nth].name);
    for (int nth = 0; nth < state->channel_count; ++nth) free(state->channels[nth].name);
    free(state->program);
    free(state->agents);
    free(state->views);
    free(state->observations);
}
