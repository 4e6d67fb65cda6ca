/* OpenMAS's discs of agents that pass boxes. keys.json has those and the waypoint. */
#include "engine/scenario/generators/generator.h"

/* The boxes begin at this x, so a larger disc moves back. */
#define FRONT 10.0

static throng_status settle(generator_input *input) {
    placement *disc = &input->layout;
    *disc = throng_default_placement(PLACE_DISC, input->count, input->dimensions);
    disc->spacing = input->value[0];
    disc->center[0] = fmin(0, FRONT - (double)throng_disc_rings(input->count) * disc->spacing);
    if (disc->center[0] < 0) disc->center[0] -= 2 * input->radius;
    /* Otherwise the one in front would start inside the splitting box. */
    disc->start_angle = M_PI / 12;
    return THRONG_OK;
}

#define DISC_GENERATOR(text)                                                                       \
    {.summary = text,                                                                              \
     .default_count = "19",                                                                        \
     .worlds = ALSO_3D,                                                                            \
     .parameters = {{"spacing", 5, "5", {0, 1e6, false}, "m between the rings of the disc"}},      \
     .settle = settle,                                                                             \
     .make_agent = throng_make_placed_agent}

const generator throng_corridor_generator =
    DISC_GENERATOR("OpenMAS: a disc of agents passes a gap of 6 m between two boxes");
const generator throng_formation_split_generator =
    DISC_GENERATOR("OpenMAS: the disc parts round one long box");
