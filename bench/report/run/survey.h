/* One pass over as many frames as a fixed budget allows. */
#ifndef THRONG_BENCH_REPORT_RUN_SURVEY_H
#define THRONG_BENCH_REPORT_RUN_SURVEY_H

#include "bench/report/run/footage.h"

enum { CLOSEST_PAIRS = 10, MOST_CONTACTS = 9 };

typedef struct {
    size_t bodies[2];
    double gap, time;
    double positions[2][3], attitudes[2][4];

} encounter;

typedef struct {
    double least, low, median; /* of the agents' gaps; `low` is the tenth percentile */
} gap_summary;

typedef struct {
    thinning frames;
    gap_summary *gaps; /* for each of them */
    encounter closest[CLOSEST_PAIRS], contacts[MOST_CONTACTS];
    size_t closest_count, contact_count;
    bool exact_contacts; /* they are from events.csv, and not from the frames */
} survey;

/* It also sets the view. Free the gaps with g_free. */
void survey_run(footage *run, survey *found);

/* Adds a contact, unless that pair has one or there is no room. */
void keep_contact(survey *found, const encounter *contact);

/* Replaces the contacts with the collisions of events.csv, if that has any: those are exact in
 * time and know about boxes. Returns an exit status. */
int read_collisions(const char *folder, const footage *run, survey *found);

#endif
