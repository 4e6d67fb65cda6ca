/* Only rank 0 reads and checks a study, so there is one message for a mistake, and one answer to
 * what adapts to the machine. */
#include <stdlib.h>
#include <string.h>

#include "bench/ranks/ranks.h"
#include "bench/sweep/lines.h"
#include "bench/sweep/sweep.h"
#include "bench/sweep/team.h"

static void take_study(sweep *s, const char *text, const point_survey *surveys) {
    s->manifest = json_loads(text, 0, NULL);
    json_t *definition = json_incref(json_object_get(s->manifest, "study"));
    if (!definition || open_study(s->request.source, definition, &s->study) != EXIT_SUCCESS ||
        make_points(s) != EXIT_SUCCESS) {
        stop_sweep(s, EXIT_BROKE_DOWN, "out of memory");
        return;
    }
    for (size_t i = 0; i < s->study.point_count; ++i) {
        s->points[i].survey = surveys[i];
        choose_own_gpu(&s->points[i].backend);
    }
    s->inputs.files = json_incref(json_object_get(s->manifest, "inputs"));
    s->inputs.closed = true;
    watch_inputs(&s->inputs);
    if (open_scenarios(s) != THRONG_OK) stop_sweep(s, EXIT_BAD_INPUT, "%s", throng_last_error());
    if (input_fault(&s->inputs)) stop_sweep(s, EXIT_BAD_INPUT, "%s", input_fault(&s->inputs));

    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/" MANIFEST, s->folder);
    json_t *stored = json_load_file(path, 0, NULL);
    if (id_in(stored) != id_in(s->manifest))
        stop_sweep(s, EXIT_BAD_INPUT,
                   "%s does not see this sweep in %s, which all ranks must share", s->host,
                   s->folder);
    json_decref(stored);
}

void brief_ranks(sweep *s) {
    if (rank_count() == 1) return;
    const bool leads = own_rank() == 0;
    char *text = leads ? json_dumps(s->manifest, JSON_COMPACT) : NULL;
    struct {
        size_t text, points, pending, side_by_side;
    } sizes = {text ? strlen(text) + 1 : 1, s->study.point_count, s->pending_count,
               s->side_by_side_count};
    team_share(0, &sizes, sizeof sizes);
    point_survey *surveys = calloc(sizes.points, sizeof *surveys);
    if (!leads) {
        text = malloc(sizes.text);
        s->pending = calloc(sizes.pending + 1, sizeof *s->pending);
        s->pending_count = sizes.pending, s->side_by_side_count = sizes.side_by_side;
    }
    const bool has_room = text && surveys && s->pending;
    if (team_first_with(!has_room) < 0 && has_room) {
        for (size_t i = 0; leads && i < sizes.points; ++i) surveys[i] = s->points[i].survey;
        team_share(0, text, sizes.text);
        team_share(0, surveys, sizes.points * sizeof *surveys);
        team_share(0, s->pending, sizes.pending * sizeof *s->pending);
        if (!leads) take_study(s, text, surveys);
    } else {
        stop_sweep(s, EXIT_BROKE_DOWN, "out of memory");
    }
    free(text);
    free(surveys);
}
