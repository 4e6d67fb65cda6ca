/* The defending that the nine rules leave out: keeping goal, and marking. */
#ifndef THRONG_ENGINE_SOCCER_DEFENCE_H
#define THRONG_ENGINE_SOCCER_DEFENCE_H

#include "engine/soccer/skills.h"

deed throng_soccer_keep_goal(const view *seen, const tactics *style);

/* Gives each player an opponent to mark, or NOBODY. Nobody marks while his team is sooner at the
 * ball. */
throng_status throng_soccer_assign_marks(const view *seen, int active, int marked[TEAM]);

deed throng_soccer_mark(const view *seen, int self, int opponent);

#endif
