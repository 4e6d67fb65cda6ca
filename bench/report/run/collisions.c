/* The first collisions of events.csv. */
#include "bench/recording/run_folder.h"
#include "bench/report/csv_rows.h"
#include "bench/report/run/survey.h"

/* docs/events.md has the columns. A pose is a position, a velocity and an attitude. */
enum { TIME = 1, TYPE, AGENT = 4, OTHER_KIND = 6, OTHER, POSES = 10, POSE = 10, COLUMNS = 30 };

typedef struct {
    const footage *run;
    survey exact;
} reading;

static row_verdict take_event(void *context, char *const *cells) {
    reading *now = context;
    const throng_body_kind kind = strcmp(cells[OTHER_KIND], "agent") ? THRONG_OBJECT : THRONG_AGENT;
    size_t bodies[2];
    if (strcmp(cells[TYPE], throng_event_name(THRONG_COLLISION)) != 0 ||
        !find_body(now->run, THRONG_AGENT, parse_number(cells[AGENT]), bodies) ||
        !find_body(now->run, kind, parse_number(cells[OTHER]), bodies + 1))
        return ROW_TAKEN;
    for (int i = POSES; i < COLUMNS; ++i)
        if (isnan(parse_number(cells[i]))) return ROW_DAMAGED;
    encounter met = {.time = parse_number(cells[TIME])};
    for (size_t i = 0; i < 2; ++i) {
        const size_t place = i ^ (bodies[0] > bodies[1]);
        char *const *pose = cells + POSES + i * POSE;
        met.bodies[place] = bodies[i];
        for (int k = 0; k < 3; ++k) met.positions[place][k] = parse_number(pose[k]);
        for (int k = 0; k < 4; ++k) met.attitudes[place][k] = parse_number(pose[6 + k]);
    }
    keep_contact(&now->exact, &met);
    return now->exact.contact_count < MOST_CONTACTS ? ROW_TAKEN : ROW_LAST_WANTED;
}

int read_collisions(const char *folder, const footage *run, survey *found) {
    reading now = {.run = run};
    const int status =
        read_csv_rows(folder, EVENTS_FILE, "event,time,type", COLUMNS, take_event, &now);
    if (!now.exact.contact_count) return status;
    memcpy(found->contacts, now.exact.contacts, sizeof found->contacts);
    found->contact_count = now.exact.contact_count;
    found->exact_contacts = true;
    return status;
}
