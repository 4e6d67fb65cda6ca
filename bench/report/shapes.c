#include "bench/report/shapes.h"

enum { MOST_OBSTACLES = 20000 };

point turned(const double centre[3], const double offset[3], const double q[4]) {
    double twice[3], result[3];
    for (int k = 0; k < 3; ++k)
        twice[k] = 2 * (q[1 + (k + 1) % 3] * offset[(k + 2) % 3] -
                        q[1 + (k + 2) % 3] * offset[(k + 1) % 3]);
    for (int k = 0; k < 3; ++k)
        result[k] = centre[k] + offset[k] + q[0] * twice[k] +
                    q[1 + (k + 1) % 3] * twice[(k + 2) % 3] -
                    q[1 + (k + 2) % 3] * twice[(k + 1) % 3];
    return (point){result[0], result[1], .z = result[2]};
}

void add_box(layer *shapes, view seen, const double centre[3], const double half[3],
             const double attitude[4]) {
    const bool level = attitude[1] == 0 && attitude[2] == 0;
    const int faces = half[2] == 0 || (seen == VIEW_ABOVE && level) ? 1 : 6;
    for (int face = 0; face < faces; ++face) {
        const int normal = 2 - face / 2, along = (normal + 1) % 3, across = (normal + 2) % 3;
        for (int corner = 0; corner <= 4; ++corner) {
            double offset[3];
            offset[normal] = face % 2 ? -half[normal] : half[normal];
            offset[along] = (corner + 1) & 2 ? half[along] : -half[along];
            offset[across] = corner & 2 ? half[across] : -half[across];
            add_point(shapes, turned(centre, offset, attitude));
        }
        end_stroke(shapes);
    }
}

static size_t stride_for(chart *figure, size_t count) {
    const size_t stride = count / (MOST_OBSTACLES + 1) + 1;
    if (stride > 1) add_caption(figure, "One in %zu of the %zu obstacles is drawn.", stride, count);
    return stride;
}

void add_polygons(chart *figure, panel *plot, const throng_obstacle_def *polygons, size_t count) {
    layer *solid = add_layer(plot, LAYER_SHAPES, STYLE_GREY, "obstacle");
    layer *walls = add_layer(plot, LAYER_LINE, STYLE_GREY, "wall");
    walls->width = 1.5;
    const size_t stride = stride_for(figure, count);
    for (size_t i = 0; i < count; i += stride) {
        layer *into = polygons[i].vertex_count > 2 ? solid : walls;
        for (size_t k = 0; k < polygons[i].vertex_count; ++k)
            add_xy(into, polygons[i].vertices[2 * k], polygons[i].vertices[2 * k + 1]);
        end_stroke(into);
    }
}

void add_solids(chart *figure, panel *plot, const throng_solid_def *solids, size_t count) {
    layer *boxes = add_layer(plot, LAYER_SHAPES, STYLE_GREY, "obstacle");
    layer *balls = add_layer(plot, LAYER_DISCS, STYLE_GREY, "obstacle");
    if (plot->seen == VIEW_ISOMETRIC) boxes->opacity = 0.25, balls->opacity = 0.5;
    const size_t stride = stride_for(figure, count);
    for (const throng_solid_def *solid = solids; count && solid < solids + count; solid += stride) {
        double centre[3], half[3], size = 0;
        for (int k = 0; k < 3; ++k) {
            centre[k] = (solid->min[k] + solid->max[k]) / 2;
            half[k] = solid->max[k] - centre[k] + solid->radius;
            size += solid->max[k] - solid->min[k];
        }
        if (size > 0)
            add_box(boxes, plot->seen, centre, half, (double[4]){1});
        else
            add_point(balls, (point){centre[0], centre[1], centre[2], .size = solid->radius});
    }
}
