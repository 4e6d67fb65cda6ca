/* Whether a body reaches into a sensor's sphere. In the plane, a mesh is its shadow. */
#ifndef THRONG_KERNELS_OBJECTS_DETECTION_H
#define THRONG_KERNELS_OBJECTS_DETECTION_H

#include "kernels/objects/body.h"

/* The squared distance from the origin. */
KERNEL floatw triangle_square(vecw a, vecw b, vecw c) {
    const floatw to_edges =
        minw(segment_square(a, b), minw(segment_square(b, c), segment_square(c, a)));
#if DIMENSIONS == 2
    const floatw area = vec_cross(vec_sub(b, a), vec_sub(c, a));
    const floatw least =
        minw(vec_cross(a, b) * area, minw(vec_cross(b, c) * area, vec_cross(c, a) * area));
    return choose(less(splat(0.0f), least), splat(0.0f), to_edges);
#else
    const vecw normal = vec_unit(vec_product(vec_sub(b, a), vec_sub(c, a)));
    const floatw least =
        minw(vec_dot(vec_product(a, b), normal),
             minw(vec_dot(vec_product(b, c), normal), vec_dot(vec_product(c, a), normal)));
    const floatw height = vec_dot(a, normal);
    return choose(less(splat(0.0f), least), minw(height * height, to_edges), to_edges);
#endif
}

KERNEL_APART maskw mesh_is_within(GLOBAL const float *meshes, maskw lanes, const bodyw *body,
                                  vecw offset, floatw range) {
    const basisw axes = basis_of(body->attitude);
    const vecw eye = vec_scale(to_basis(&axes, offset), -1.0f / body->radius);
    const floatw reach = range / body->radius;
    maskw within = no_lanes();
    while (anyw(lanes)) {
        const int number = lanei(body->mesh, some_lane(lanes));
        const mesh_record mesh = ((GLOBAL const mesh_record *)meshes)[number - 1];
        GLOBAL const tree_node *tree = (GLOBAL const tree_node *)(meshes + mesh.tree);
        const maskw group = lanes & equali(body->mesh, splati(number));
        int next = 0;
        for (int item;
             (item = next_item_near(tree, &next, group & notw(within), eye, reach)) >= 0;) {
            GLOBAL const float *corners = meshes + mesh.triangles + 9 * (size_t)item;
            const floatw square = triangle_square(vec_sub(vec_splat(corners), eye),
                                                  vec_sub(vec_splat(corners + 3), eye),
                                                  vec_sub(vec_splat(corners + 6), eye));
            within |= group & less(square, reach * reach);
        }
        lanes &= notw(group);
    }
    return within;
}

/* The squared distance between centres below which a sphere is detected. */
KERNEL floatw detection_square(floatw detection_radius, floatw radius) {
    const floatw range = detection_radius + radius + CONDITION_MARGIN;
    return range * range;
}

KERNEL maskw detects(GLOBAL const float *meshes, maskw lanes, floatw detection_radius,
                     const bodyw *body, vecw offset) {
    const floatw square = vec_square(offset),
                 inner = maxw(detection_radius - body->radius, splat(0.0f));
    lanes &= less(square, detection_square(detection_radius, body->radius));
    const maskw doubtful = lanes & lessi(splati(0), body->mesh) & at_most(inner * inner, square);
    if (!anyw(doubtful)) return lanes;
    return (lanes & notw(doubtful)) |
           mesh_is_within(meshes, doubtful, body, offset, detection_radius + CONDITION_MARGIN);
}

#endif
