/* Worlds from scenario files and built-in generators. docs/scenarios.md has the format. */
#ifndef THRONG_SCENARIO_H
#define THRONG_SCENARIO_H

#include <throng/custom.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct throng_scenario throng_scenario;

/* `source` is a generator's name, or else the path of a JSON, .csv, .tsv, .map or .scen file. */
throng_status throng_scenario_open(const char *source, throng_scenario **scenario);
void throng_scenario_destroy(throng_scenario *scenario); /* accepts NULL */

/* Cheap, whatever the size. Several threads may copy one scenario at once, and edit their copies.
 */
throng_status throng_scenario_copy(const throng_scenario *scenario, throng_scenario **copy);

/* Sets a dotted key, such as "agent_defaults.radius" or "agents.0.goal". The value is JSON, or
 * else a string. It is checked when the world is built. */
throng_status throng_scenario_set(throng_scenario *scenario, const char *key, const char *value);

/* The JSON text of a key at the top level, or NULL. Valid until the next call of this. */
const char *throng_scenario_get(throng_scenario *scenario, const char *key);

/* The whole scenario as JSON text from malloc: with its settings, its generator's keys and absolute
 * paths, so that it builds the same world from any folder. */
throng_status throng_scenario_dump(const throng_scenario *scenario, char **text);

/* Lets the scenario name the algorithm. All that the def points to must last until the last build.
 */
throng_status throng_scenario_add_algorithm(throng_scenario *scenario,
                                            const throng_algorithm_def *def);

/* Whether `path` is the scenario's file, or one that it names, under any name. */
bool throng_scenario_reads(const throng_scenario *scenario, const char *path);

/* Builds and prepares a world. `where` may be NULL for the default. `steps` receives the
 * scenario's duration in steps, and may be NULL. */
throng_status throng_scenario_build(const throng_scenario *scenario,
                                    const throng_backend_def *where, throng_world **world,
                                    int64_t *steps);

#ifdef __cplusplus
}
#endif

#endif
