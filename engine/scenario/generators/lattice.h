/* Pedestrians on a jittered square lattice: what crowd and its uneven relatives are made of. */
#ifndef THRONG_ENGINE_SCENARIO_GENERATORS_LATTICE_H
#define THRONG_ENGINE_SCENARIO_GENERATORS_LATTICE_H

#include "engine/scenario/draws.h"
#include "engine/scenario/generators/generator.h"

#define DENSITY_PARAMETER(value, summary) {"density", value, #value, {1e-9, 1e9, false}, summary}

/* Draws that throng_stand_on_lattice takes for an agent in the plane. */
enum { LATTICE_DRAWS = 4 };

typedef struct {
    size_t columns, rows;
    double spacing;
    double centre[2];
    size_t layers; /* 0 in the plane */
} lattice;

lattice throng_square_lattice(size_t sites, double density);
lattice throng_cubic_lattice(size_t sites, double density);

/* The low corner of a site's square. */
void throng_site_corner(const lattice *grid, size_t site, double corner[2]);

/* Puts the agent anywhere that keeps its disc within the site's square, with a goal anywhere on
 * the lattice. */
void throng_stand_on_lattice(const generator_input *input, size_t index, const lattice *grid,
                             size_t site, throng_agent_def *agent);

/* Where a default density, the first parameter, leaves no room for agents of that radius, it
 * becomes half of what would fit. */
void throng_make_room_for(generator_input *input, double radius);
/* The same as a generator's `settle`. */
throng_status throng_fit_density(generator_input *input);

#endif
