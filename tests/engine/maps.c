/* Moving AI maps and tasks. */
#include "tests/support/scenarios.h"

SUITE(maps);

#define HEADER "type octile\nheight 3\nwidth 5\nmap\n"
#define ROWS "..T.S\nG.O@@\n..W..\n"
#define TASK(fields) "0\tm.map\t5\t3\t" fields "\t1.5\n"
#define TASKS "version 1\n" TASK("0\t0\t1\t2") TASK("3\t2\t4\t2") TASK("0\t0\t0\t1")

static bool goes(const throng_agent_def *agent, double x, double y, double goal_x, double goal_y) {
    return agent->position[0] == x && agent->position[1] == y && agent->goal[0] == goal_x &&
           agent->goal[1] == goal_y;
}

/* `rows` has no line ends. */
static const char *write_map(const char *rows, int width, int height) {
    const char *path = scratch_path("m.map");
    FILE *file = fopen(path, "we");
    cr_assert(file);
    fprintf(file, "type octile\nheight %d\nwidth %d\nmap\n", height, width);
    for (int row = 0; row < height; ++row, rows += width) fprintf(file, "%.*s\n", width, rows);
    fclose(file);
    return path;
}

static void scatter(char *cells, size_t count, double blocked, uint64_t *random) {
    for (size_t i = 0; i < count; ++i) cells[i] = uniform(random, 0, 1) < blocked ? '@' : '.';
}

static int times_covered(const throng_world *world, double x, double y) {
    int winding = 0;
    for (size_t i = 0; i < throng_world_obstacle_count(world); ++i) {
        throng_obstacle_def polygon;
        OK(throng_world_get_obstacle(world, i, &polygon));
        for (size_t k = 0; k < polygon.vertex_count; ++k) {
            const double *a = polygon.vertices + 2 * k;
            const double *b = polygon.vertices + 2 * ((k + 1) % polygon.vertex_count);
            if (a[0] > x) winding += (b[1] > y) - (a[1] > y);
        }
    }
    return winding;
}

Test(maps, the_polygons_cover_each_blocked_cell_once_and_no_other) {
    enum { WIDTH = 13, HEIGHT = 9 };
    uint64_t random = 1;
    for (int trial = 0; trial <= 40; ++trial) {
        char cells[HEIGHT][WIDTH];
        scatter(cells[0], sizeof cells, trial / 40.0, &random);
        throng_world *world;
        OK(build_scenario(write_map(cells[0], WIDTH, HEIGHT), NULL, NULL, &world));
        int wrong = 0;
        for (int row = -1; row <= HEIGHT; ++row) {
            for (int column = -1; column <= WIDTH; ++column) {
                const bool inside = row >= 0 && row < HEIGHT && column >= 0 && column < WIDTH;
                wrong += times_covered(world, column + 0.5, HEIGHT - row - 0.5) !=
                         (!inside || cells[row][column] == '@');
            }
        }
        cr_expect_eq(wrong, 0, "trial %d", trial);
        throng_world_destroy(world);
    }
}

Test(maps, outlines_have_corners_only) {
    throng_world *world;
    OK(build_scenario(write_map("......"
                                ".@@@@."
                                ".@...."
                                "......",
                                6, 4),
                      NULL, NULL, &world));
    throng_obstacle_def frame, hook;
    cr_assert_eq(throng_world_obstacle_count(world), 2);
    OK(throng_world_get_obstacle(world, 0, &frame));
    OK(throng_world_get_obstacle(world, 1, &hook));
    /* Four outside, four inside, and the two sides of the seam's end. */
    cr_expect(frame.vertex_count == 10 && hook.vertex_count == 6);
    throng_world_destroy(world);
}

Test(maps, a_large_tangled_map_loads_with_all_agents_clear) {
    enum { SIDE = 256 };
    static char cells[SIDE * SIDE];
    uint64_t random = 2;
    scatter(cells, sizeof cells, 0.55, &random);
    throng_world *world;
    OK(build_scenario(write_map(cells, SIDE, SIDE), NULL, (const char *[]){"agents", "5000", NULL},
                      &world));
    const throng_metrics m = metrics_of(world);
    cr_expect_eq(m.initial_overlaps + m.initial_obstacle_overlaps, 0);
    throng_world_destroy(world);
}

Test(maps, tasks_are_agents_on_cell_centres_with_the_first_row_on_top) {
    write_file("m.map", HEADER ROWS);
    const char *path = write_file("t.scen", TASKS);
    throng_agent_def a[3];
    cr_assert_eq(scenario_agents(path, NULL, a), 3);
    cr_expect(goes(a, 0.5, 2.5, 1.5, 0.5) && goes(a + 1, 3.5, 0.5, 4.5, 0.5) && a->radius == 0.3f);
    cr_assert_eq(scenario_agents(path, (const char *[]){"agents", "1", "cell_size", "2", NULL}, a),
                 1);
    cr_expect(goes(a, 1, 5, 3, 1) && a->radius == 0.6f);
    cr_expect_eq(scenario_agents(path, (const char *[]){"distinct_tasks", "true", NULL}, a), 2);

    path = write_file("s.json", "{\"map\": \"m.map\", \"agents\": \"t.scen\"}");
    cr_expect_eq(scenario_agents(path, NULL, a), 3);
    cr_assert_eq(scenario_agents(path, (const char *[]){"agents", "2", NULL}, a), 2);
    cr_expect(goes(a + 1, 3.5, 0.5, 4.5, 0.5));
}

Test(maps, files_are_the_same_however_they_were_saved) {
    static const char *const cases[][2] = {
        {"\xef\xbb\xbftype octile\r\nheight 3\r\nwidth 5\r\nmap\r\n..T.S\r\nG.O@@\r\n..W..",
         "\xef\xbb\xbfversion 1.0\r\n\r\n0 maps/old/m.map 5 3 0 0 1 2 2.4\r\n"},
        {"# mine\rWidth\t5 \rHeight  3\r\rMap\r..T.S \r  G.O@@\r..W..\r\r",
         "# mine\r0\tmy maps\\m.map\t5\t3\t0\t0\t1\t2\t2,4\t"},
    };
    for (size_t i = 0; i < COUNT(cases); ++i) {
        write_file("m.map", cases[i][0]);
        throng_agent_def agent;
        cr_assert_eq(scenario_agents(write_file("T.SCEN", cases[i][1]), NULL, &agent), 1);
        cr_expect(goes(&agent, 0.5, 2.5, 1.5, 0.5));
    }
}

Test(maps, drawn_tasks_are_distinct_and_within_reach) {
    const char *path = write_map("..@.@..."
                                 "..@@@...",
                                 8, 2);
    throng_agent_def all[10], few[10];
    cr_assert_eq(scenario_agents(path, (const char *[]){"agents", "10", NULL}, all), 10);
    for (int i = 0; i < 10; ++i) {
        cr_expect(all[i].position[0] != 3.5 && (all[i].position[0] < 3) == (all[i].goal[0] < 3));
        for (int k = 0; k < i; ++k) {
            const double *p = all[k].position, *g = all[k].goal;
            cr_expect(!goes(all + i, p[0], p[1], all[i].goal[0], all[i].goal[1]));
            cr_expect(!goes(all + i, all[i].position[0], all[i].position[1], g[0], g[1]));
        }
    }
    const double *p = all[2].position, *g = all[2].goal;
    cr_assert_eq(scenario_agents(path, NULL, few), 3);
    cr_expect(goes(few + 2, p[0], p[1], g[0], g[1]));
    scenario_agents(path, (const char *[]){"seed", "2", NULL}, few);
    cr_expect(!goes(few + 2, p[0], p[1], g[0], g[1]));
    throng_world *world;
    REFUSED(build_scenario(path, NULL, (const char *[]){"agents", "11", NULL}, &world),
            "has room for 10");
}

Test(maps, bad_files_are_refused_with_their_line) {
    static const char *const cases[][3] = {
        {"", TASKS, "m.map: there is no line \"map\""},
        {ROWS, TASKS, "m.map:1: a map begins with"},
        {"type hex\n", TASKS, "m.map:1: type must be octile"},
        {"height 3\nmap\n", TASKS, "m.map:2: width must be given"},
        {"height 3\nheight 3\n", TASKS, "m.map:2: height appears twice"},
        {"height 8193\n", TASKS, "m.map:1: height must be a whole number from 1 to 8192"},
        {HEADER "..T.S\n", TASKS, "the map ends after 1 rows"},
        {HEADER ROWS ".....\n", TASKS, "m.map:8: the map has more rows"},
        {HEADER "....\n", TASKS, "m.map:5: the row has 4 cells"},
        {HEADER ".....\n..#..\n", TASKS, "m.map:6: character 3, \"#\""},
        {HEADER ROWS, "version 1\n", "t.scen: there is no task"},
        {HEADER ROWS, "version 2\n", "t.scen:1: the version must be 1"},
        {HEADER ROWS, "0 a/b.map 5 3 0 0 1 1 1\n", "t.scen:1: its map, b.map, is not beside it"},
        {HEADER ROWS, TASKS TASK("0\t0\t1"), "t.scen:5: a task has 9 fields"},
        {HEADER ROWS, TASKS TASK("0\t0.5\t1\t1"), "t.scen:5: start y must be a whole number"},
        {HEADER ROWS, TASKS TASK("0\t0\t1\t3"), "t.scen:5: the goal (1, 3) is off the map"},
        {HEADER ROWS, TASKS TASK("2\t0\t1\t1"), "t.scen:5: the start (2, 0) is a blocked cell"},
        {HEADER ROWS, TASKS TASK("0\t0\t4\t0"), "t.scen:5: no way leads"},
        {HEADER ROWS, TASKS "0 b.map 5 3 0 0 1 1 1\n", "t.scen:5: this task is on b.map"},
        {HEADER ROWS, TASKS "0 m.map 3 5 0 0 1 1 1\n", "t.scen:5: the task is for a map 3 wide"},
    };
    for (size_t i = 0; i < COUNT(cases); ++i) {
        write_file("m.map", cases[i][0]);
        throng_world *world;
        REFUSED(build_scenario(write_file("t.scen", cases[i][1]), NULL, NULL, &world), cases[i][2]);
    }
}

Test(maps, settings_that_do_not_fit_a_map_are_refused) {
    const char *map = write_file("m.map", HEADER ROWS), *tasks = write_file("t.scen", TASKS);
    const char *const cases[][4] = {
        {tasks, "agents", "4", "4 agents were asked for, and it has 3 tasks"},
        {tasks, "agents", "[]", "must be a count"},
        {map, "tasks", write_file("empty.scen", ""), "empty.scen: there is no task"},
        {map, "dimensions", "3", "a map is 2D"},
        {map, "generator", "crowd", "a generator or a map"},
        {map, "cell_size", "0", "cell_size must be a positive number"},
        {map, "agents", "[{\"position\": [-9, 1]}]", "agents[0]: (-9, 1) is not on a free cell"},
        {"crowd", "cell_size", "2", "cell_size needs a \"map\""},
    };
    for (size_t i = 0; i < COUNT(cases); ++i) {
        throng_world *world;
        REFUSED(build_scenario(cases[i][0], NULL, (const char *[]){cases[i][1], cases[i][2], NULL},
                               &world),
                cases[i][3]);
    }
}

Test(maps, a_scenario_knows_that_it_reads_them) {
    const char *map = write_file("m.map", HEADER ROWS), *tasks = write_file("t.scen", TASKS);
    const char *sources[] = {tasks, write_file("s.json", "{\"agents\": \"t.scen\"}")};
    for (size_t i = 0; i < COUNT(sources); ++i) {
        throng_scenario *scenario;
        OK(throng_scenario_open(sources[i], &scenario));
        OK(throng_scenario_set(scenario, "agents", "1"));
        cr_expect(throng_scenario_reads(scenario, map) && throng_scenario_reads(scenario, tasks));
        cr_expect(!throng_scenario_reads(scenario, write_file("other.map", "")));
        throng_scenario_destroy(scenario);
    }
}

Test(maps, the_default_duration_covers_a_winding_way) {
    enum { SIDE = 41 };
    char cells[SIDE][SIDE];
    for (int row = 0; row < SIDE; ++row) {
        memset(cells[row], row % 2 ? '@' : '.', SIDE);
        cells[row][row % 4 == 1 ? SIDE - 1 : 0] = '.';
    }
    write_map(cells[0], SIDE, SIDE);
    const char *path = write_file("t.scen", "0 m.map 41 41 0 0 0 40 840\n");
    cr_expect_gt(scenario_steps(path, NULL, NULL), 2L * 840 * 10);
}
