/* How many threads serve best for work that comes in turns, such as steps. That depends on what an
 * item costs and on how far apart the cores are, so now and then a few turns try twice or half as
 * many. No result depends on the answer. It reads no clock: the caller brings the times. */
#ifndef THRONG_ENGINE_SUPPORT_PACE_H
#define THRONG_ENGINE_SUPPORT_PACE_H

/* A few turns in a row. */
typedef struct {
    int turns;
    double item_seconds; /* the least, since a turn that was cold or lost its core says nothing */
} pace_window;

/* All zeros at first. */
typedef struct {
    double worth; /* of an item: the threads are the square root of the sum */
    pace_window window;
    double to_beat; /* during a trial, the item_seconds of the window before it; otherwise 0 */
    bool fewer;     /* the way of this trial, or of the next */
    int patience, windows_left;
} pace;

/* The best so far, from 1 to `most`. */
int throng_best_threads(const pace *p, double items, int most);

/* For the next turn: the same, unless it is part of a trial. */
int throng_turn_threads(const pace *p, double items, int most);

void throng_note_turn(pace *p, double items, int most, double seconds);

#endif
