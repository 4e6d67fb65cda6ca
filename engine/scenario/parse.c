/* A scenario from text. */
#include "engine/scenario/document.h"
#include "engine/scenario/generators/generator.h"
#include "engine/scenario/scenario.h"
#include "engine/support/c_locale.h"

throng_status throng_scenario_parse(const char *json, throng_scenario **scenario) {
    IN_C_LOCALE;
    REQUIRE(scenario);
    *scenario = NULL;
    REQUIRE(json);
    char source[] = "scenario";
    json_error_t error;
    errno = 0;
    json_t *own = json_loads(json, JSON_REJECT_DUPLICATES, &error);
    if (!own) return throng_bad_json(source, &error);

    throng_scenario parsed = {.source = source};
    throng_status status = json_is_object(own) ? throng_with_built_in_keys(own, &parsed.root)
                                               : INVALID("a scenario must be a JSON object");
    if (status == THRONG_OK) status = throng_scenario_copy(&parsed, scenario);
    json_decref(parsed.root);
    json_decref(own);
    return status;
}
