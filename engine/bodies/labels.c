/* Names, colours and symbols. */
#include <search.h>
#include <stdio.h>
#include <stdlib.h>

#include "engine/support/error.h"
#include "engine/support/system.h"
#include "engine/world/world.h"

void throng_drop_label(label_list *list, size_t index) {
    if (index < list->count) list->items[index] = (throng_label){0};
}

static int compare_texts(const void *a, const void *b) { return strcmp(a, b); }

static bool keep_text(label_list *list, const char *text, const char **kept) {
    if (!text) return true;
    char *copy = strdup(text);
    const char *const *found = copy ? tsearch(copy, &list->texts, compare_texts) : NULL;
    *kept = found ? *found : NULL;
    if (*kept != copy) free(copy);
    return found;
}

throng_status throng_set_label(label_list *list, size_t index, const throng_label *label) {
    throng_drop_label(list, index);
    if (!has_label(label)) return THRONG_OK;
    THRONG_TRY(throng_grow_zeroed(&list->items, &list->count, index + 1, sizeof *list->items));
    throng_label *kept = list->items + index;
    return keep_text(list, label->name, &kept->name) &&
                   keep_text(list, label->color, &kept->color) &&
                   keep_text(list, label->symbol, &kept->symbol)
               ? THRONG_OK
               : OUT_OF_MEMORY();
}

void throng_free_labels(label_list *list) {
    tdestroy(list->texts, free);
    free(list->items);
    *list = (label_list){0};
}

void throng_default_name(throng_body body, char name[THRONG_DEFAULT_NAME_SIZE]) {
    static const char *const prefixes[] = {"", "object-", "waypoint-"};
    static const char *const letters[] = {
        "alpha", "beta",  "gamma",  "delta",   "epsilon", "zeta", "eta",     "theta",
        "iota",  "kappa", "lambda", "mu",      "nu",      "xi",   "omicron", "pi",
        "rho",   "sigma", "tau",    "upsilon", "phi",     "chi",  "psi",     "omega"};
    const uint32_t index = (uint32_t)body.id;
    snprintf(name, THRONG_DEFAULT_NAME_SIZE, "%s%s%03zu", prefixes[body.kind],
             letters[index % COUNT_OF(letters)], index / COUNT_OF(letters) + 1);
}

throng_status throng_world_get_label(throng_world *world, throng_body body, throng_label *label) {
    REQUIRE(label);
    size_t place;
    THRONG_TRY(body.kind == THRONG_AGENT ? throng_check_ids(world, &body.id, 1)
                                         : throng_find_body(world, body, &place));
    const label_list *list = world->labels + body.kind;
    const uint32_t index = (uint32_t)body.id;
    *label = index < list->count ? list->items[index] : (throng_label){0};
    if (label->name) return THRONG_OK;
    throng_default_name(body, world->default_name);
    label->name = world->default_name;
    return THRONG_OK;
}
