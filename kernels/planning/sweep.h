/* Whether a body touches an obstacle anywhere along an edge. */
#ifndef THRONG_KERNELS_PLANNING_SWEEP_H
#define THRONG_KERNELS_PLANNING_SWEEP_H

#include "kernels/obstacles/tree.h"
#include "kernels/planning/models/models.h"

typedef struct {
    statew from, to;
    controlw control;
    floatw travel;
    intw parent; /* lanes that share it lie close together */
} plan_edgew;

KERNEL vecw middle_of(const plan_edgew *edge) {
    return vec_scale(vec_add(position_of(&edge->from), position_of(&edge->to)), splat(0.5f));
}

KERNEL floatw margin_at(const plan_params *p, vecw at) {
    return (absw(at.x) + absw(at.y) IN_SPACE(+absw(at.z))) * p->margin_per_metre + p->margin;
}

/* The body stays within this of the edge's middle. */
KERNEL floatw extent_of(const plan_params *p, const plan_edgew *edge) {
    return edge->travel * 0.5f + (p->body.swing + p->body.radius) + margin_at(p, middle_of(edge));
}

#if DIMENSIONS == 3

#include "kernels/obstacles/solids.h"

KERNEL maskw may_touch(const plan_params *p, GLOBAL float *field, maskw lanes,
                       const plan_edgew *edge) {
    (void)p, (void)field, (void)edge;
    return lanes;
}

KERNEL maskw find_touching(const plan_params *p, int model, GLOBAL float *field, maskw lanes,
                           const plan_edgew *edge, intw *culprit) {
    (void)model;
    const obstacle_index index = open_obstacles(&p->obstacles, field);
    const vecw from = position_of(&edge->from), middle = middle_of(edge);
    const vecw move = vec_sub(position_of(&edge->to), from);
    const floatw margin = margin_at(p, middle), radius = margin + p->body.radius;
    const floatw extent = extent_of(p, edge) + margin;
    maskw open = lanes;
    int next = 0;
    for (int item; (item = next_item_near(index.tree, &next, open, middle, extent)) >= 0;) {
        const solidw solid = solid_from(index.records + item, from);
        const floatw gap = distance_to_solid(&solid, nearest_on_move(&solid, move));
        const maskw hit = open & at_most(gap, radius);
        *culprit = choosei(hit, splati(item), *culprit);
        open &= notw(hit);
    }
    return lanes & notw(open);
}

#else

#include "kernels/planning/raster.h"
#include "kernels/planning/slide.h"

/* The edge in parts, in each of which the body hardly turns, and roughly as a whole. */
typedef struct {
    slidew whole, parts[MOST_SLIDES];
} slidesw;

KERNEL maskw may_touch(const plan_params *p, GLOBAL float *field, maskw lanes,
                       const plan_edgew *edge) {
    return lanes & at_most(least_clearance(&p->raster, field, middle_of(edge)), extent_of(p, edge));
}

KERNEL intw heading_in(model_shape shape, const statew *s) {
    return shape.traits & HAS_HEADING ? heading_of(s) : splati(0);
}

KERNEL intw heading_along(model_shape shape, const statew *from, const statew *to) {
    if (shape.traits & TURNS_FIRST) return heading_of(to);
    const intw start = heading_in(shape, from);
    return add_headings(start, turn_between(start, heading_in(shape, to)) >> 1);
}

/* How far the body is from where it would be with another heading. */
KERNEL floatw swing_from(const plan_params *p, model_shape shape, const statew *s, intw heading) {
    return absw(radians_of(turn_between(heading, heading_in(shape, s)))) * p->body.swing;
}

/* Of an arc from its chord. */
KERNEL floatw bulge_of(model_shape shape, const plan_edgew *edge, float share) {
    if (!(shape.traits & DRIVES_ARCS)) return splat(0.0f);
    return edge->travel * absw(edge->control.word[CAR_TURN]) * (share * share / 8);
}

KERNEL void cut_into_slides(const plan_params *p, int model, const plan_edgew *edge,
                            slidesw *slides) {
    const model_shape shape = shape_of(p, model);
    const float share = 1 / (float)p->slides;
    const vecw start = position_of(&edge->from), end = position_of(&edge->to);
    const floatw padding =
        margin_at(p, middle_of(edge)) + p->body.radius + bulge_of(shape, edge, share);
    const intw mean_heading = heading_along(shape, &edge->from, &edge->to);
    floatw stray =
        shape.traits & TURNS_FIRST ? splat(0.0f) : swing_from(p, shape, &edge->from, mean_heading);
    statew to = edge->from;
    for (int i = 0; p->slides > 1 && i < p->slides; ++i) {
        const statew from = to;
        advance(p, model, &to, &edge->control, share);
        const intw heading = heading_along(shape, &from, &to);
        const vecw at = position_of(&to);
        slides->parts[i] = slide_between(&p->body, position_of(&from), at, heading,
                                         padding + swing_from(p, shape, &to, heading));
        stray = maxw(stray, sqrtw(segment_square(vec_sub(start, at), vec_sub(end, at))) +
                                swing_from(p, shape, &to, mean_heading));
    }
    slides->whole = slide_between(&p->body, start, end, mean_heading, padding + stray);
}

KERNEL maskw touches_capsule(const plan_params *p, const slidesw *slides, maskw lanes,
                             GLOBAL const capsule *piece) {
    const vecw a = vec_splat(piece->a),
               span = vec_scale(vec_sub(vec_splat(piece->b), a), splat(0.5f));
    const vecw middle = vec_add(a, span);
    lanes = slide_touches(&p->body, &slides->whole, lanes, middle, span, piece->radius);
    if (p->slides == 1) return lanes;
    maskw open = lanes;
    for (int i = p->slides - 1; i >= 0 && anyw(open); --i)
        open &= notw(slide_touches(&p->body, slides->parts + i, open, middle, span, piece->radius));
    return lanes & notw(open);
}

/* Each lane that touches gets an obstacle's place in `culprit`. */
KERNEL maskw find_touching(const plan_params *p, int model, GLOBAL float *field, maskw lanes,
                           const plan_edgew *edge, intw *culprit) {
    point_hash hash = open_hash(&p->obstacles.pieces, field);
    hash.axes[0] = floats_at(field, p->obstacles.x),
    hash.axes[1] = floats_at(field, p->obstacles.y);
    GLOBAL const capsule *pieces =
        (GLOBAL const capsule *)floats_at(field, p->obstacles.piece_records);
    const vecw middle = middle_of(edge);
    const floatw extent = extent_of(p, edge);
    slidesw slides;
    cut_into_slides(p, model, edge, &slides);

    maskw touching = no_lanes();
    int found[BATCH_CAPACITY];
    while (anyw(lanes)) {
        maskw open = lanes & equali(edge->parent, splati(lanei(edge->parent, some_lane(lanes))));
        lanes &= notw(open);
        query q =
            start_query(&hash, box_around(open, middle, extent + p->obstacles.piece_radius), 0);
        while (!q.finished && anyw(open)) {
            const int count = collect(&hash, &q, found);
            for (int i = 0; i < count && anyw(open); ++i) {
                GLOBAL const capsule *piece = pieces + found[i];
                /* Only what a lane's own query would find may count, whoever shares its tile. */
                const floatw reach = extent + piece->radius;
                const maskw near =
                    open & at_most(segment_square(vec_sub(vec_splat(piece->a), middle),
                                                  vec_sub(vec_splat(piece->b), middle)),
                                   reach * reach);
                if (!anyw(near)) continue;
                const maskw hit = touches_capsule(p, &slides, near, piece);
                *culprit = choosei(hit, splati(piece->obstacle), *culprit);
                touching |= hit;
                open &= notw(hit);
            }
        }
    }
    return touching;
}

#endif
#endif
