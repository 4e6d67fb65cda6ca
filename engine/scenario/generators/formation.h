/* Agents in ranks, and rooms to hold them. Both work in 2D and 3D. */
#ifndef THRONG_ENGINE_SCENARIO_GENERATORS_FORMATION_H
#define THRONG_ENGINE_SCENARIO_GENERATORS_FORMATION_H

#include "engine/scenario/generators/generator.h"

/* Each of these generators has its spacing as its first parameter. */
enum { SPACING };
#define LENGTH_PARAMETER(name, summary) {name, THRONG_AUTO, "auto", {1e-6, 1e9, false}, summary}
#define SPACING_PARAMETER(radii) LENGTH_PARAMETER("spacing", "m between agents; " #radii " radii")

/* Keeps neighbours apart under the usual jitter. */
#define LEAST_SPACING_RADII (2.1 + 2 * USUAL_JITTER_RADII)

/* Fills in a parameter that was left to the generator, and refuses one below so many radii. */
throng_status throng_settle_length(generator_input *input, int parameter, const char *name,
                                   double usual, double least_radii);
throng_status throng_settle_spacing(generator_input *input, double radii);

/* The width of a block of `count` agents that is `slenderness` times as deep as it is wide. */
double throng_block_width(const generator_input *input, size_t count, double slenderness);

typedef struct {
    size_t files, tiers; /* across y and z */
    double spacing, depth;
} formation;

/* As many abreast as fit in `width`, and in 3D as many above each other. */
formation throng_form_up(const generator_input *input, size_t count, double width);

/* The member's distance behind the formation's front, and its y and z from the middle. */
void throng_place_in(const formation *ranks, size_t member, double place[3]);

/* Sends a member along +x, from a formation whose front is `clearance` short of 0 to one whose back
 * is as far past it. Ranks keep their order, so those that arrive first are in nobody's way. */
void throng_march(const formation *ranks, size_t member, double clearance, throng_agent_def *agent);

/* The walls round a room from x = `back` to `front`, which is as high as it is wide. With a `door`
 * above 0, the front wall has an opening of that width and height in its middle. */
typedef struct {
    double back, front, width, door;
} room;

/* As a generator's make_obstacle. */
bool throng_make_wall(const generator_input *input, const room *inside, size_t index,
                      throng_solid_def *box);

#endif
