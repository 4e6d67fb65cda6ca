/* Turning an action into this cycle's command. Both teams have the same skills. */
#ifndef THRONG_ENGINE_SOCCER_SKILLS_H
#define THRONG_ENGINE_SOCCER_SKILLS_H

#include "engine/soccer/physics.h"
#include "engine/soccer/situation.h"

typedef struct {
    command order;
    /* Set only as the ball is sent on its way, and not while it is brought under control. */
    bool shoots, passes;
    int receiver;
    float pass_length;
} deed;

/* His home in a 4-3-3, drawn towards the ball. */
vecw throng_soccer_position(int player, vecw ball);

/* Once there, he faces the ball. */
deed throng_soccer_go_to(const view *seen, int self, vecw place);

deed throng_soccer_perform(const view *seen, int self, action chosen, const tactics *style);

#endif
