#include "tests/bench/launch.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

char *out, *err;
json_t *printed;

pid_t start(const char *const *arguments) { return start_under((const char *[]){NULL}, arguments); }

pid_t start_under(const char *const *launcher, const char *const *arguments) {
    const char *all[48] = {0}, **next = all;
    while (*launcher) *next++ = *launcher++;
    *next++ = THRONG_COMMAND;
    while (*arguments) *next++ = *arguments++;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, 1, scratch_path("out"), O_WRONLY | O_CREAT | O_TRUNC,
                                     0600);
    posix_spawn_file_actions_addopen(&actions, 2, scratch_path("err"), O_WRONLY | O_CREAT | O_TRUNC,
                                     0600);
    pid_t child;
    cr_assert_eq(posix_spawn(&child, all[0], &actions, NULL, (char *const *)all, environ), 0);
    posix_spawn_file_actions_destroy(&actions);
    return child;
}

int finish(pid_t child) {
    int status;
    waitpid(child, &status, 0);
    free(out), free(err), json_decref(printed);
    out = read_file(scratch_path("out"));
    err = read_file(scratch_path("err"));
    printed = json_loads(out, 0, NULL);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

double number(const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    return json_is_number(value) ? json_number_value(value) : NAN;
}

const char *text_in(const json_t *object, const char *key) {
    const char *value = json_string_value(json_object_get(object, key));
    return value ? value : "";
}

const char *text(const char *key) { return text_in(printed, key); }

const json_t *item(const char *list, int index) {
    return json_array_get(json_object_get(printed, list), (size_t)index);
}

int length_of(const char *list) { return (int)json_array_size(json_object_get(printed, list)); }

void await_warning(void) {
    for (struct stat status = {0}; !status.st_size; usleep(1000))
        stat(scratch_path("err"), &status);
}

bool only_complained(const char *cause) {
    return !*out && strstr(err, cause) && !strchr(err, '\n')[1];
}
