/* A formation of any size: a square or cubic lattice that starts out of shape. */
#include "engine/scenario/draws.h"
#include "engine/scenario/generators/formation.h"

enum { DISORDER = SPACING + 1 };

static throng_status settle(generator_input *input) { return throng_settle_spacing(input, 6); }

static size_t side_of(const generator_input *input) {
    return (size_t)ceil(pow((double)input->count, 1.0 / input->dimensions) - 1e-9);
}

static void make_agent(const generator_input *input, size_t index, throng_agent_def *agent) {
    const size_t side = side_of(input);
    size_t rest = index;
    for (int axis = 0; axis < input->dimensions; ++axis, rest /= side) {
        const double offset =
            input->value[DISORDER] * (2 * throng_draw(input->seed, index, axis) - 1);
        agent->position[axis] =
            input->value[SPACING] * ((double)(rest % side) - (double)(side - 1) / 2 + offset);
    }
}

static size_t make_links(const generator_input *input, size_t index, throng_link *links) {
    const size_t side = side_of(input);
    size_t count = 0, stride = 1;
    for (int axis = 0; axis < input->dimensions; ++axis, stride *= side) {
        if (index / stride % side + 1 == side || index + stride >= input->count) continue;
        links[count] = (throng_link){
            .from = index, .to = index + stride, .law = THRONG_KEEP_OFFSET, .weight = 1};
        links[count++].vector[axis] = input->value[SPACING];
    }
    return count;
}

const generator throng_form_up_generator = {
    .summary =
        "a lattice that is out of shape pulls itself straight, by the offsets to its neighbours",
    .default_count = "100",
    .worlds = ALSO_3D,
    .parameters = {SPACING_PARAMETER(6),
                   {"disorder",
                    0.3,
                    "0.3",
                    {0, 100, false},
                    "spacings by which each start is off at most, on each axis"}},
    .settle = settle,
    .make_agent = make_agent,
    .make_links = make_links,
};
