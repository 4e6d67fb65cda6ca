#include "engine/scenario/generators/lattice.h"

lattice throng_square_lattice(size_t sites, double density) {
    const size_t side = (size_t)fmax(ceil(sqrt((double)sites)), 1);
    return (lattice){side, side, 1 / sqrt(density), {0, 0}, 0};
}

lattice throng_cubic_lattice(size_t sites, double density) {
    size_t side = (size_t)fmax(round(cbrt((double)sites)), 1);
    if (side * side * side < sites) side += 1;
    return (lattice){side, side, 1 / cbrt(density), {0, 0}, side};
}

void throng_site_corner(const lattice *grid, size_t site, double corner[2]) {
    const size_t column = site % grid->columns, row = site / grid->columns;
    corner[0] = grid->centre[0] + ((double)column - (double)grid->columns / 2) * grid->spacing;
    corner[1] = grid->centre[1] + ((double)row - (double)grid->rows / 2) * grid->spacing;
}

void throng_stand_on_lattice(const generator_input *input, size_t index, const lattice *grid,
                             size_t site, throng_agent_def *agent) {
    const double play = fmax(grid->spacing - 2 * agent->radius, 0);
    const double sites[2] = {(double)grid->columns, (double)grid->rows};
    if (grid->layers) {
        const size_t layer = site / (grid->columns * grid->rows);
        const double layers = (double)grid->layers;
        site -= layer * grid->columns * grid->rows;
        agent->position[2] = ((double)layer + 0.5 - layers / 2) * grid->spacing +
                             (throng_draw(input->seed, index, LATTICE_DRAWS) - 0.5) * play;
        agent->goal[2] =
            (throng_draw(input->seed, index, LATTICE_DRAWS + 1) - 0.5) * layers * grid->spacing;
    }
    double draws[4];
    throng_draw_several(input->seed, index, 4, draws);
    throng_site_corner(grid, site, agent->position);
    for (int axis = 0; axis < 2; ++axis) {
        agent->position[axis] += grid->spacing / 2 + (draws[axis] - 0.5) * play;
        agent->goal[axis] =
            grid->centre[axis] + (draws[2 + axis] - 0.5) * sites[axis] * grid->spacing;
    }
    agent->has_goal = true;
}

void throng_make_room_for(generator_input *input, double radius) {
    const double most = 1 / (4 * radius * radius) / (input->dimensions == 3 ? 2 * radius : 1);
    if (!input->given[0] && input->value[0] > most) input->value[0] = most / 2;
}

throng_status throng_fit_density(generator_input *input) {
    throng_make_room_for(input, input->radius);
    return THRONG_OK;
}
