#include "tests/support/oracle.h"

#include "tests/support/support.h"

double distance_to_segment(xy p, xy a, xy b) {
    if (dot(p - a, b - a) <= 0) return cabs(p - a);
    if (dot(p - b, a - b) <= 0) return cabs(p - b);
    return fabs(cross(b - a, p - a)) / cabs(b - a);
}

double distance_between_segments(xy a, xy b, xy c, xy d) {
    if (cross(b - a, c - a) * cross(b - a, d - a) < 0 &&
        cross(d - c, a - c) * cross(d - c, b - c) < 0)
        return 0;
    return fmin(fmin(distance_to_segment(a, c, d), distance_to_segment(b, c, d)),
                fmin(distance_to_segment(c, a, b), distance_to_segment(d, a, b)));
}

bool is_inside(xy p, const double *vertices, size_t count) {
    double winding = 0;
    for (size_t i = 0; i < count; ++i)
        winding +=
            carg((xy_at(vertices + 2 * ((i + 1) % count)) - p) / (xy_at(vertices + 2 * i) - p));
    return count > 2 && fabs(winding) > M_PI;
}

static double offset_of(const constraint *c, double slack) {
    return c->offset - (c->hard ? 0 : slack);
}

static void consider(const problem *p, double slack, xy v, double *best) {
    if (!(cabs(v) <= p->limit + 1e-9)) return;
    for (size_t i = 0; i < p->count; ++i)
        if (dot(p->constraints[i].normal, v) < offset_of(p->constraints + i, slack) - 1e-9) return;
    *best = fmin(*best, cabs(v - p->preferred));
}

/* Tries every point at which an optimum can lie. Infinite if the constraints, the soft ones
 * loosened by `slack`, have no common point. */
static double least_distance(const problem *p, double slack) {
    double best = INFINITY;
    consider(p, slack, p->preferred, &best);
    consider(p, slack, p->preferred / cabs(p->preferred) * p->limit, &best);
    for (size_t i = 0; i < p->count; ++i) {
        const xy n = p->constraints[i].normal;
        const double c = offset_of(p->constraints + i, slack);
        const double half_chord = sqrt(p->limit * p->limit - c * c);
        consider(p, slack, p->preferred + n * (c - dot(n, p->preferred)), &best);
        consider(p, slack, n * (c + half_chord * I), &best);
        consider(p, slack, n * (c - half_chord * I), &best);
        for (size_t j = 0; j < i; ++j) {
            const xy m = p->constraints[j].normal;
            consider(p, slack, (n * offset_of(p->constraints + j, slack) - m * c) * I / cross(n, m),
                     &best);
        }
    }
    return best;
}

double shortfall(const problem *p, xy v, bool *feasible) {
    const double distance = least_distance(p, 0);
    *feasible = isfinite(distance);
    double low = 0, slack = *feasible ? 0 : 64;
    while (slack - low > 1e-6) {
        const double middle = (low + slack) / 2;
        *(isfinite(least_distance(p, middle)) ? &slack : &low) = middle;
    }
    double worst = fmax(cabs(v) - p->limit, cabs(v - p->preferred) - distance);
    for (size_t i = 0; i < p->count; ++i)
        worst =
            fmax(worst, offset_of(p->constraints + i, slack) - dot(p->constraints[i].normal, v));
    return isfinite(cabs(v)) ? worst : INFINITY;
}

size_t random_polygon(uint64_t *seed, xy centre, double size, size_t most, double *vertices) {
    const size_t count = (size_t)uniform(seed, 2, (double)most + 1);
    const double start = uniform(seed, 0, 7), winding = uniform(seed, 0, 1) < 0.5 ? 1 : -1;
    for (size_t i = 0; i < count; ++i) {
        const double angle =
            start + winding * 2 * M_PI * ((double)i + uniform(seed, 0, 0.4)) / (double)count;
        const xy vertex = centre + cexp(angle * I) * size * uniform(seed, 0.25, 1);
        vertices[2 * i] = (float)creal(vertex);
        vertices[2 * i + 1] = (float)cimag(vertex);
    }
    return count;
}
