/* Scenarios from text. */
#include "tests/support/support.h"

SUITE(scenario_text);

static uint64_t final_hash(throng_scenario *scenario) {
    throng_world *world;
    OK(throng_scenario_set(scenario, "agent_defaults.radius", "0.2"));
    OK(throng_scenario_build(scenario, NULL, &world, NULL));
    const uint64_t hash = run_out(world, 40).state_hash;
    throng_world_destroy(world);
    throng_scenario_destroy(scenario);
    return hash;
}

Test(scenario_text, gives_what_a_file_gives) {
    static const char *const texts[] = {
        "{\"agents\": [{\"position\": [-1.5, 0], \"goal\": [5, 0.25]}]}",
        "{\"generator\": \"sphere\", \"agents\": 12}"};
    for (size_t i = 0; i < COUNT(texts); ++i) {
        throng_scenario *parsed, *opened;
        OK(throng_scenario_parse(texts[i], &parsed));
        OK(throng_scenario_open(write_file("s.json", texts[i]), &opened));
        cr_expect_eq(final_hash(parsed), final_hash(opened));
    }
}

Test(scenario_text, refuses_what_is_no_object) {
    throng_scenario *scenario;
    REFUSED(throng_scenario_parse("{\"dt\": 1, \"dt\": 2}", &scenario), "scenario:1:");
    REFUSED(throng_scenario_parse("[]", &scenario), "must be a JSON object");
    cr_expect_null(scenario);
}
