/* The neighbour search equals brute force. */
#include "tests/support/scenes.h"

SUITE(nearest);

enum { WIDTH = 160 };

typedef struct {
    float square;
    uint32_t index;
} candidate;

static int compare(const void *a, const void *b) {
    const candidate *p = a, *q = b;
    if (p->square != q->square) return p->square < q->square ? -1 : 1;
    return p->index < q->index ? -1 : 1;
}

/* The order is defined on float32 squares. */
static void brute_force(const scene *s, const double *positions, size_t i, uint32_t *list) {
    static candidate all[MOST_AGENTS];
    const float range = (float)s->agents[i].neighbor_dist;
    size_t count = 0;
    for (uint32_t j = 0; j < s->count; ++j) {
        const float x = (float)positions[2 * (size_t)j] - (float)positions[2 * i];
        const float y = (float)positions[2 * (size_t)j + 1] - (float)positions[2 * i + 1];
        if (j != i && x * x + y * y < range * range) all[count++] = (candidate){x * x + y * y, j};
    }
    qsort(all, count, sizeof *all, compare);
    for (size_t rank = 0; rank < WIDTH; ++rank)
        list[rank] = rank < count && rank < (size_t)s->agents[i].max_neighbors ? all[rank].index
                                                                               : UINT32_MAX;
}

static void check(throng_world *world, const scene *s, const char *where, int trial) {
    static double positions[2 * MOST_AGENTS];
    static throng_agent_id found[MOST_AGENTS][WIDTH];
    OK(throng_world_get_state(world, NULL, s->count, positions, NULL));
    OK(throng_world_get_neighbors(world, NULL, s->count, WIDTH, found[0]));
    size_t wrong = 0;
    for (size_t i = 0; i < s->count; ++i) {
        uint32_t expected[WIDTH];
        brute_force(s, positions, i, expected);
        for (size_t rank = 0; rank < WIDTH; ++rank)
            wrong += (uint32_t)found[i][rank] != expected[rank];
    }
    cr_expect_eq(wrong, 0, "%s, trial %d: %zu wrong neighbours", where, trial, wrong);
}

static void vary(uint64_t *seed, scene *s, int style) {
    static const int counts[] = {0, 1, 3, 10, 11, 22, 23, 64, 150};
    static const double ranges[] = {0, 0.5, 2, 5, 40, 1e7};
    for (size_t i = 0; style && i < s->count; ++i) {
        s->agents[i].max_neighbors = style == 1 ? 10 : counts[(size_t)uniform(seed, 0, 9)];
        s->agents[i].neighbor_dist = style == 1 ? 1e7 : ranges[(size_t)uniform(seed, 0, 6)];
    }
}

Test(nearest, equals_brute_force_in_any_layout) {
    static const size_t sizes[] = {300, 1, 2, 17, 500, 64, 200, 33};
    FOR_EACH_TARGET (t) {
        throng_world *world = scene_world(world_def(t));
        uint64_t seed = 1;
        for (int trial = 0; trial < 6 * LAYOUT_COUNT; ++trial) {
            scene *s = random_scene(&seed, (layout)(trial % LAYOUT_COUNT), sizes[trial % 8],
                                    trial % 5 ? 1 : 25);
            vary(&seed, s, trial % 3);
            load_scene(world, s);
            check(world, s, t->name, trial);
            /* Now the search starts from what it found before. */
            OK(throng_world_step_many(world, 3));
            check(world, s, t->name, trial);
        }
        throng_world_destroy(world);
    }
}

Test(nearest, equals_brute_force_across_blocks_and_threads) {
    FOR_EACH_TARGET (t) {
        throng_world_def def = world_def(t);
        def.backend.threads = 3;
        throng_world *world = scene_world(def);
        uint64_t seed = 2;
        for (int kind = 0; kind < LAYOUT_COUNT; ++kind) {
            scene *s = random_scene(&seed, (layout)kind, kind == HEAPS ? 1300 : MOST_AGENTS, 1);
            for (size_t i = 0; i < s->count; ++i) s->agents[i].neighbor_dist = i % 97 ? 1.5 : 60;
            load_scene(world, s);
            check(world, s, t->name, kind);
        }
        throng_world_destroy(world);
    }
}

Test(nearest, finds_neighbours_beyond_the_outermost_blocks) {
    FOR_EACH_TARGET (t) {
        throng_world *world = scene_world(world_def(t));
        uint64_t seed = 3;
        for (size_t count = 40; count <= 640; count *= 16) {
            scene *s = random_scene(&seed, UNIFORM, count, 0.01);
            for (size_t i = 0; i < count; ++i) {
                s->agents[i].radius = s->agents[i].max_speed = s->agents[i].pref_speed = 0.01;
                s->agents[i].velocity[0] = s->agents[i].velocity[1] = 0;
                if (i < 16) s->agents[i].position[i % 2] = i & 2 ? 9e8 : -9e8;
            }
            load_scene(world, s);
            check(world, s, t->name, (int)count);
        }
        throng_world_destroy(world);
    }
}
