/* What this build and this machine offer. Each list ends where its call returns NULL or false. */
#ifndef THRONG_CATALOG_H
#define THRONG_CATALOG_H

#include <throng/status.h>

#ifdef __cplusplus
extern "C" {
#endif

const char *throng_version(void);
const char *throng_compiler(void);

typedef struct {
    const char *name;
    const char *default_text; /* NULL where there is none */
    const char *summary;
} throng_entry;

bool throng_get_algorithm(int index, throng_entry *entry);
bool throng_get_algorithm_parameter(int algorithm_index, int index, throng_entry *entry);
bool throng_algorithm_works_in(int index, int dimensions);
bool throng_get_scenario_key(int index, throng_entry *entry);
bool throng_get_agent_parameter(int index, throng_entry *entry);
/* The names in an agent's equipment, what each can be, and the numbers that each of those uses. A
 * number's `default_text` is valid until the thread's next call for one. */
bool throng_get_equipment_choice(int index, throng_entry *entry);
bool throng_get_preset(int choice, int index, throng_entry *entry);
bool throng_get_preset_parameter(int choice, int preset_index, int index, throng_entry *entry);
/* The default text of a generator is its number of agents. */
bool throng_get_generator(int index, throng_entry *entry);
bool throng_get_generator_parameter(int generator_index, int index, throng_entry *entry);

/* The planner's. */
bool throng_get_model(int index, throng_entry *entry);
/* `default_text` is valid until the thread's next call of this. */
bool throng_get_model_parameter(int model_index, int index, throng_entry *entry);
bool throng_get_config_key(int index, throng_entry *entry);
bool throng_get_example_problem(int index, throng_entry *entry);

/* From now on, tells `watcher` of each file that this thread opens for a scenario or a planning
 * problem, before it is read. NULL ends that. */
void throng_watch_files(void (*watcher)(void *context, const char *path), void *context);

typedef struct {
    char name[128];
    int threads;
} throng_cpu;

throng_cpu throng_get_cpu(void);

/* The instruction sets of the simd back end that this CPU can run, widest first. */
const char *throng_get_instruction_set(int index, int *lanes);

typedef struct {
    char name[128], platform[128];
    bool gpu;
    int compute_units;
    uint64_t memory;
} throng_device;

/* OpenCL devices. There are none in a build without OpenCL. */
bool throng_get_device(int index, throng_device *device);

/* Runs a probe to learn whether the device rounds as the other back ends do. */
throng_status throng_probe_device(int index, bool *exact);

#ifdef __cplusplus
}
#endif

#endif
