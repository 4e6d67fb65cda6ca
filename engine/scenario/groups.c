#include "engine/scenario/groups.h"

#include "engine/scenario/agent_fields.h"
#include "engine/scenario/draws.h"
#include "engine/scenario/fields.h"
#include "engine/support/error.h"

/* Shares such as three times 0.333333 are meant to be all the agents. */
#define SHARE_ROUNDING 1e-5

static double dealt_share(const group_set *groups) {
    return groups->count ? groups->share_end[groups->count - 1] : 0;
}

/* A generator's top speed goes with its own preferred speed, and not with one that is set. */
static void release_top_speed(const json_t *defaults, const json_t *object,
                              throng_agent_def *agent) {
    if (json_object_get(object, "pref_speed") && !json_object_get(defaults, "max_speed"))
        agent->max_speed = THRONG_AUTO;
}

static throng_status read_group(json_t *object, const json_t *defaults, int dimensions,
                                bool can_be_named, group_set *groups) {
    static const char *const own_keys[] = {"algorithm", "share"};
    throng_agent_def *member = groups->members + groups->count;
    *member = groups->rest;
    release_top_speed(defaults, object, member);
    THRONG_TRY(throng_read_parameters(object, own_keys, COUNT_OF(own_keys), member));
    THRONG_TRY(throng_read_text(object, "algorithm", &member->algorithm));
    THRONG_TRY(throng_check_agent(member, dimensions, groups->customs));

    if (!can_be_named && !json_object_get(object, "share"))
        return INVALID("give it a share, from 0 to 1, since these agents cannot name a group");
    double share = 0;
    THRONG_TRY(throng_read_number(object, "share", (value_range){0, 1, false}, &share));
    const double sum = dealt_share(groups) + share;
    if (sum > 1 + SHARE_ROUNDING) return INVALID("the shares add up to %g, which is over 1", sum);
    groups->share_end[groups->count++] = sum > 1 - SHARE_ROUNDING ? 1 : sum;
    return THRONG_OK;
}

throng_status throng_read_groups(const json_t *root, int dimensions, bool can_be_named,
                                 group_set *groups) {
    json_t *defaults = json_object_get(root, "agent_defaults");
    release_top_speed(defaults, defaults, &groups->rest);
    if (defaults && throng_read_parameters(defaults, NULL, 0, &groups->rest) != THRONG_OK)
        return INVALID("agent_defaults: %s", throng_last_error());

    json_t *all = json_object_get(root, "groups");
    if (all && !json_is_object(all))
        return throng_wrong_type("groups", "an object with one key for each group", all);
    if (json_object_size(all) > MOST_GROUPS)
        return INVALID("there are %zu groups, and at most %d are allowed", json_object_size(all),
                       MOST_GROUPS);
    for (void *at = json_object_iter(all); at; at = json_object_iter_next(all, at)) {
        const char *name = groups->names[groups->count] = json_object_iter_key(at);
        if (read_group(json_object_iter_value(at), defaults, dimensions, can_be_named, groups) !=
            THRONG_OK)
            return INVALID("groups.%s: %s", name, throng_last_error());
    }
    return THRONG_OK;
}

throng_status throng_find_group(const group_set *groups, const char *name,
                                const throng_agent_def **member) {
    for (size_t i = 0; i < groups->count; ++i) {
        *member = groups->members + i;
        if (!strcmp(name, groups->names[i])) return THRONG_OK;
    }
    return throng_unknown_word("group", name, groups->names, groups->count);
}

const throng_agent_def *throng_deal_group(const group_set *groups, uint64_t seed, size_t index) {
    if (dealt_share(groups) == 0) return &groups->rest;
    const size_t dealt =
        throng_draw_evenly(seed, index, GROUP_DRAWS, groups->share_end, groups->count);
    return dealt < groups->count ? groups->members + dealt : &groups->rest;
}

double throng_largest_dealt_radius(const group_set *groups) {
    double largest = dealt_share(groups) < 1 ? groups->rest.radius : 0;
    for (size_t i = 0; i < groups->count; ++i)
        if (groups->share_end[i] > (i ? groups->share_end[i - 1] : 0))
            largest = fmax(largest, groups->members[i].radius);
    return largest;
}
