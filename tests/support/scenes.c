#include "tests/support/scenes.h"

static xy random_point(uint64_t *seed, double size) {
    const double x = uniform(seed, -size / 2, size / 2);
    return x + uniform(seed, -size / 2, size / 2) * I;
}

static xy place(uint64_t *seed, layout kind, size_t i, size_t count, double spacing) {
    const size_t columns = (size_t)ceil(sqrt((double)count)), row = i / columns;
    const double side = (double)columns * spacing;
    switch (kind) {
    case LATTICE: return ((double)(i % columns) + (double)row * I) * spacing;
    case RING: return cexp(2 * M_PI * I * (double)i / (double)count) * (double)count * spacing / 6;
    case CLUSTERS:
        return random_point(seed, side / 3 * pow(5, (double)(i % 3))) + 3000 * (double)(i % 3);
    case LINE: return uniform(seed, 0, (double)count * spacing) * I;
    case HEAPS: return (double)(i % 5) * spacing;
    case OUTLIERS: return random_point(seed, i % 50 == 7 ? 4e5 : side);
    default: return random_point(seed, side);
    }
}

scene *random_scene(uint64_t *seed, layout kind, size_t count, double area) {
    static scene s;
    s.count = count;
    s.polygon_count = 0;
    for (size_t i = 0; i < count; ++i) {
        const xy at = place(seed, kind, i, count, sqrt(area));
        const xy velocity = random_point(seed, 2.5), preferred = random_point(seed, 4);
        throng_agent_def *agent = s.agents + i;
        *agent = drifter((float)creal(at), (float)cimag(at), (float)creal(velocity),
                         (float)cimag(velocity));
        agent->pref_velocity[0] = (float)creal(preferred);
        agent->pref_velocity[1] = (float)cimag(preferred);
        agent->max_speed = 2;
    }
    return &s;
}

double distance_to_polygon(xy p, const throng_obstacle_def *polygon) {
    double least = INFINITY;
    for (size_t i = 0; i < polygon->vertex_count; ++i)
        least = fmin(least, distance_to_segment(
                                p, xy_at(polygon->vertices + 2 * i),
                                xy_at(polygon->vertices + 2 * ((i + 1) % polygon->vertex_count))));
    return is_inside(p, polygon->vertices, polygon->vertex_count) ? -least : least;
}

void scatter_polygons(uint64_t *seed, scene *s, double extent, double clearance) {
    for (size_t p = 0; p < MOST_POLYGONS; ++p) {
        const xy centre = random_point(seed, extent);
        const double size = uniform(seed, 0.3, extent / 6);
        s->polygons[p].vertices = s->vertices[p];
        s->polygons[p].vertex_count =
            random_polygon(seed, centre, size, MOST_VERTICES, s->vertices[p]);
        size_t kept = 0;
        for (size_t i = 0; i < s->count; ++i)
            if (distance_to_polygon(xy_at(s->agents[i].position), s->polygons + p) > clearance)
                s->agents[kept++] = s->agents[i];
        s->count = kept;
    }
    s->polygon_count = MOST_POLYGONS;
}

throng_world *scene_world(throng_world_def def) {
    def.has_origin = true;
    return make_world(def, NULL, 0);
}

void load_scene(throng_world *world, const scene *s) {
    OK(throng_world_clear_agents(world));
    for (throng_obstacle_id id = 0; throng_world_obstacle_count(world); ++id)
        throng_world_remove_obstacles(world, &id, 1);
    OK(throng_world_add_obstacles(world, s->polygons, s->polygon_count, NULL));
    OK(throng_world_add_agents(world, s->agents, s->count, NULL));
}
