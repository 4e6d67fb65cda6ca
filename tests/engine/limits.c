/* Files past the limits of docs/limits.md, and inputs that never end. */
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tests/support/scenarios.h"

SUITE(limits);

static throng_status try_scenario(const char *source, const char *key, const char *value) {
    throng_world *world;
    const throng_status status =
        build_scenario(source, NULL, (const char *[]){key, value, NULL}, &world);
    throng_world_destroy(world);
    return status;
}

static throng_status try_problem(const char *source, const char *key, const char *value) {
    throng_problem *problem;
    throng_planner *planner = NULL;
    throng_status status = throng_problem_open(source, &problem);
    if (status == THRONG_OK && key) status = throng_problem_set(problem, key, value);
    if (status == THRONG_OK) status = throng_planner_create(problem, NULL, NULL, &planner);
    throng_planner_destroy(planner);
    throng_problem_destroy(problem);
    return status;
}

static throng_status try_table(const char *path) {
    return try_scenario(THRONG_SCENARIO_DIR "/head-on.json", "agents", path);
}

/* It takes no room on the disk. */
static const char *file_over(const char *name, off_t mebibytes) {
    const char *path = write_file(name, "");
    cr_assert_eq(truncate(path, (mebibytes << 20) + 1), 0);
    return path;
}

/* Another process writes the head, and then the body so many times, or until the reader goes. */
static const char *pipe_of(const char *name, const char *head, const char *body, size_t times) {
    const char *path = scratch_path(name);
    remove(path);
    cr_assert_eq(mkfifo(path, S_IRUSR | S_IWUSR), 0);
    if (fork()) return path;
    signal(SIGPIPE, SIG_DFL);
    usleep(50000);
    FILE *pipe = fopen(path, "we");
    if (!pipe) _exit(1);
    for (fputs(head, pipe); times; --times) fputs(body, pipe);
    _exit(fclose(pipe));
}

Test(limits, a_large_file_is_refused_unread) {
    REFUSED(try_scenario(file_over("s.json", 512), NULL, NULL), "limit of 512 MiB");
    REFUSED(try_table(file_over("a.csv", 65536)), "a.csv is larger than the limit of 65536 MiB");
    REFUSED(try_scenario(file_over("m.map", 256), NULL, NULL), "limit of 256 MiB");
    REFUSED(try_scenario(file_over("t.scen", 256), NULL, NULL), "limit of 256 MiB");
    REFUSED(try_problem(file_over("p.yaml", 64), NULL, NULL), "limit of 64 MiB");
}

Test(limits, an_endless_input_is_refused) {
    REFUSED(try_scenario("/dev/zero", NULL, NULL), "not valid JSON");
    REFUSED(try_table("/dev/zero"), "no header row");
    REFUSED(try_scenario(THRONG_SCENARIO_DIR "/depot.map", "map", "/dev/zero"), "not plain text");
    REFUSED(try_problem("unicycle", "model.obstacle_file", "/dev/zero"), "a cell does not end");
    REFUSED(try_table(pipe_of("a.csv", "x,y\n1,2\n", ",\n", SIZE_MAX)),
            "a.csv:3: over 4194304 lines on end have no values");
    REFUSED(try_problem(pipe_of("p.yaml", "", "# a remark, and no end of them\n", SIZE_MAX), NULL,
                        NULL),
            "limit of 64 MiB");
}

Test(limits, a_pipe_needs_a_writer) {
    const char *path = pipe_of("a.csv", "x,y\n", "1,2\n", 2);
    OK(try_table(path));
    REFUSED(try_table(path), "a.csv is a pipe that nothing writes to");
    REFUSED(try_scenario("circle", "kernels.own", path), "a.csv is not a plain file");
}

Test(limits, nesting_and_aliases_are_refused) {
    REFUSED(try_scenario(pipe_of("s.json", "", "[", 2049), NULL, NULL), "limit of 2048 levels");
    REFUSED(try_problem(pipe_of("p.yaml", "", "[", SIZE_MAX), NULL, NULL), "over 32 levels");
    REFUSED(try_problem(write_file("q.yaml", "a: &a [1, 1]\nb: &b [*a, *a]\n"), NULL, NULL),
            "q.yaml:2: aliases are not read");
}

Test(limits, a_declared_size_is_not_believed) {
    REFUSED(try_scenario(write_file("m.map", "height 8193\nwidth 1\nmap\n"), NULL, NULL),
            "from 1 to 8192");
    char stl[85] = "";
    memset(stl, 0x7f, sizeof stl - 1);
    REFUSED(try_scenario("circle", "agent_defaults.mesh", write_file("m.stl", stl)),
            THRONG_HAS_MESHES ? "not a whole STL file" : "cannot read meshes");
}

Test(limits, a_table_stops_at_its_last_row) {
    const char *path = pipe_of("gravel_turn_rad.txt", "", "1\n", SIZE_MAX);
    char folder[128];
    snprintf(folder, sizeof folder, "%.*s", (int)(strrchr(path, '/') - path), path);
    REFUSED(try_problem(THRONG_SCENARIO_DIR "/planning/yard.json", "model.table_folder", folder),
            "gravel_turn_rad.txt:257: the table has more than the limit of 256 rows");
}
