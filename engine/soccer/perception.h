/* What a player sees, remembers and looks at next. */
#ifndef THRONG_ENGINE_SOCCER_PERCEPTION_H
#define THRONG_ENGINE_SOCCER_PERCEPTION_H

#include "engine/soccer/rules.h"

enum { SECTORS = 32 };
/* Within this he senses bodies on every side. */
#define FELT_RANGE 3.0f

typedef struct {
    view seen;
    int ages[BODIES], sector_ages[SECTORS]; /* in cycles */
    vecw gaze;                              /* where he wants to look */
    unsigned looks;
} mind;

static inline unsigned sector_of(vecw way) {
    return as_unsigned(heading_from(atan2w(way.y, way.x))) / (UINT32_MAX / SECTORS + 1);
}

static inline bool is_unseen(const view *seen, vecw at) {
    return seen->unseen && !within(seen->eye, at, FELT_RANGE) &&
           seen->unseen >> sector_of(vec_sub(at, seen->eye)) & 1;
}

/* Everything, as one team would put it. */
void throng_soccer_view_all(const body bodies[BODIES], int team, view *truth);

/* He has had time to look round. */
void throng_soccer_learn_all(mind *own, const view *truth);

/* Moves his beliefs on by a cycle, and corrects them by what he sees in it. */
void throng_soccer_perceive(mind *own, int self, const view *truth, int64_t cycle);

void throng_soccer_choose_gaze(mind *own, int self, const situation *now);

#endif
