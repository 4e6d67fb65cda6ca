/* Dijkstra's algorithm with a bucket for each whole distance (Dial, 1969), over steps of 5, 7 and
 * 11 fifths of a cell to the side, the diagonal and a knight's move (Borgefors, 1986). A cell is
 * blocked only if the body fits nowhere in it, so no way is lost. */
#include <stdlib.h>

#define DIMENSIONS 2
#include "kernels/lanes/single.h"

#include "engine/planning/guide.h"
#include "engine/support/error.h"
#include "engine/support/system.h"
#include "kernels/planning/raster.h"

enum { SIDE = 5, DIAGONAL = 7, KNIGHT = 11, BLOCKED = -1, UNREACHED = INT32_MAX, MOVES = 16 };

/* Such steps are at most 2% longer than the straight line. */
#define CELLS_PER_STEP (1 / (1.02f * SIDE))
/* A search rarely strays where the goal is much further than it is from the start. */
#define SPARE_SHARE 1.25

typedef struct {
    int offset, length;
    int beside[2]; /* a knight's move needs one of these open */
} raster_move;

static void list_moves(int columns, raster_move *moves) {
    static const int ways[4][3] = {{1, 0, SIDE}, {1, 1, DIAGONAL}, {2, 1, KNIGHT}, {1, 2, KNIGHT}};
    for (int i = 0; i < MOVES; ++i) {
        int x = ways[i / 4][0], y = ways[i / 4][1];
        for (int turn = 0, was_x = x; turn < i % 4; ++turn, was_x = x) x = -y, y = was_x;
        const int half = y / 2 * columns + x / 2, whole = y * columns + x;
        moves[i] = (raster_move){whole, ways[i / 4][2], {half, whole - half}};
    }
}

static throng_status make_room(plan_guide *guide, int steps, size_t more) {
    const int i = steps % GUIDE_RINGS;
    return throng_grow(&guide->rings[i].cells, &guide->rings[i].capacity,
                       guide->rings[i].count + more, sizeof(int32_t));
}

static void block_cells(int32_t *steps, const plan_field *field, const plan_params *p) {
    const raster_shape *r = &field->raster;
    const float least = p->body.inner - r->cell * HALF_DIAGONAL;
    const vecw low = raster_place(r, vec(p->low[0], p->low[1]));
    const vecw high = raster_place(r, vec(p->high[0], p->high[1]));
    memset(steps, BLOCKED, raster_cells(r) * sizeof *steps);
    for (int row = (int)(low.y + 0.5f); row <= (int)(high.y + 0.5f); ++row) {
        const int first = row * r->columns, last = (int)(high.x + 0.5f);
        const float *clearances = clearances_of(field) + first;
        for (int column = (int)(low.x + 0.5f); column <= last; ++column)
            steps[first + column] = clearances[column] < least ? BLOCKED : UNREACHED;
    }
}

static throng_status seed(plan_guide *guide, int32_t *steps, const raster_shape *r,
                          const plan_params *p) {
    const vecw goal = raster_place(r, vec(p->goal[0], p->goal[1]));
    const float reach = LESSER(p->goal_radius * r->per_metre + HALF_DIAGONAL, 1e6f);
    const int top = LESSER((int)(goal.y + reach), r->rows - 1);
    const int right = LESSER((int)(goal.x + reach), r->columns - 1);
    for (int row = GREATER((int)(goal.y - reach), 0); row <= top; ++row)
        for (int column = GREATER((int)(goal.x - reach), 0); column <= right; ++column) {
            const int cell = row * r->columns + column;
            if (steps[cell] == BLOCKED ||
                vec_length(vec_sub(vec((float)column, (float)row), goal)) > reach)
                continue;
            THRONG_TRY(make_room(guide, 0, 1));
            guide->rings[0].cells[guide->rings[0].count++] = cell;
            steps[cell] = 0;
        }
    return THRONG_OK;
}

/* Relaxes a ring's cells over four moves of one length. */
static throng_status spread(plan_guide *guide, int32_t *steps, int at, const raster_move *moves) {
    const int32_t *ring = guide->rings[at % GUIDE_RINGS].cells, there = at + moves->length;
    const size_t count = guide->rings[at % GUIDE_RINGS].count;
    THRONG_TRY(make_room(guide, there, 4 * count));
    int32_t *next = guide->rings[there % GUIDE_RINGS].cells;
    size_t found = guide->rings[there % GUIDE_RINGS].count;
    for (size_t i = 0; i < count; ++i)
        for (const raster_move *move = moves; move < moves + 4; ++move) {
            const int32_t cell = ring[i] + move->offset, old = steps[cell];
            const bool open = moves->length != KNIGHT || (steps[ring[i] + move->beside[0]] &
                                                          steps[ring[i] + move->beside[1]]) >= 0;
            const bool nearer = (there < old) & open;
            steps[cell] = nearer ? there : old;
            next[found] = cell;
            found += nearer;
        }
    guide->rings[there % GUIDE_RINGS].count = found;
    return THRONG_OK;
}

/* Gives the steps that every cell not reached has at the least. */
static throng_status flood(plan_guide *guide, int32_t *steps, int columns, int start, int spare,
                           int32_t *beyond) {
    raster_move moves[MOVES];
    list_moves(columns, moves);
    *beyond = UNREACHED;
    for (int at = 0, idle = 0; idle < GUIDE_RINGS; ++at) {
        if (steps[start] >= 0 && at - spare > steps[start] * SPARE_SHARE) {
            *beyond = at;
            break;
        }
        int32_t *ring = guide->rings[at % GUIDE_RINGS].cells;
        size_t *count = &guide->rings[at % GUIDE_RINGS].count, current = 0;
        for (size_t i = 0; i < *count; ++i) {
            ring[current] = ring[i];
            current += steps[ring[i]] == at;
        }
        *count = current;
        for (int i = 0; current && i < MOVES; i += 4)
            THRONG_TRY(spread(guide, steps, at, moves + i));
        idle = current ? 0 : idle + 1;
        *count = 0;
    }
    return THRONG_OK;
}

throng_status throng_draw_guide(plan_guide *guide, const plan_field *field,
                                const plan_params *params, const float *start) {
    const raster_shape *r = &field->raster;
    const size_t cells = raster_cells(r);
    THRONG_TRY(throng_grow(&guide->distances, &guide->capacity, cells, sizeof(float)));
    int32_t *steps = (int32_t *)guide->distances, beyond;
    for (int i = 0; i < GUIDE_RINGS; ++i) guide->rings[i].count = 0;
    block_cells(steps, field, params);
    THRONG_TRY(seed(guide, steps, r, params));
    const int first = raster_cell(r, vec(start[NODE_STATE], start[NODE_STATE + 1]));
    THRONG_TRY(flood(guide, steps, r->columns, first, 32 * SIDE, &beyond));

    const float metres = r->cell * CELLS_PER_STEP;
    for (size_t i = 0; i < cells; ++i) {
        const int32_t known = LESSER(steps[i], beyond);
        steps[i] = float_bits(known == BLOCKED || known == UNREACHED ? FAR : (float)known * metres);
    }
    return THRONG_OK;
}

void throng_free_guide(plan_guide *guide) {
    free(guide->distances);
    for (int i = 0; i < GUIDE_RINGS; ++i) free(guide->rings[i].cells);
}
