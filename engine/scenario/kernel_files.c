#include "engine/scenario/kernel_files.h"

#include <stdlib.h>

#include "engine/scenario/fields.h"
#include "engine/scenario/files.h"
#include "engine/scenario/text_file.h"
#include "engine/support/error.h"

enum { LARGEST_KERNEL = 1 << 20, MOST_PARAMETERS = 256 };

const char *throng_kernel_file(const json_t *entry) {
    return json_string_value(json_is_object(entry) ? json_object_get(entry, "file") : entry);
}

static throng_status read_parameters(json_t *object, throng_constant **parameters, size_t *count) {
    if (object && (!json_is_object(object) || json_object_size(object) > MOST_PARAMETERS))
        return throng_wrong_type("parameters", "an object of at most 256 numbers", object);
    if (!(*parameters = calloc(json_object_size(object) + 1, sizeof **parameters)))
        return OUT_OF_MEMORY();
    const char *name;
    json_t *value;
    json_object_foreach(object, name, value) {
        if (!json_is_number(value)) return throng_wrong_type(name, "a number", value);
        (*parameters)[(*count)++] = (throng_constant){name, json_number_value(value)};
    }
    return THRONG_OK;
}

static throng_status read_channels(const json_t *list, const char **names, size_t *count) {
    *count = json_array_size(list);
    bool fits = !list || (json_is_array(list) && *count <= NOTE_WORDS);
    for (size_t i = 0; fits && i < *count; ++i)
        fits = (names[i] = json_string_value(json_array_get(list, i))) != NULL;
    return fits ? THRONG_OK : throng_wrong_type("channels", "a list of at most 8 names", list);
}

static throng_status read_kernel(const throng_scenario *scenario, const char *name, json_t *entry,
                                 kernel_set *set) {
    static const char *const keys[] = {"file", "parameters", "channels"};
    if (json_is_object(entry)) THRONG_TRY(throng_check_keys(entry, keys, COUNT_OF(keys)));
    if (!throng_kernel_file(entry))
        return throng_wrong_type("it", "the name of a file, or an object with one as \"file\"",
                                 entry);
    const int nth = set->list.count;
    size_t size;
    THRONG_TRY(throng_locate_file(scenario, throng_kernel_file(entry), &set->owned[nth].path));
    THRONG_TRY(
        throng_read_whole(set->owned[nth].path, LARGEST_KERNEL, &set->owned[nth].text, &size));
    const char *text = set->owned[nth].text;
    if (strlen(text) < size) return INVALID("%s is not text in UTF-8", set->owned[nth].path);

    throng_algorithm_def def = {.name = name,
                                .kernel = text + (strncmp(text, "\xef\xbb\xbf", 3) ? 0 : 3),
                                .kernel_name = set->owned[nth].path,
                                .channels = set->owned[nth].channels};
    THRONG_TRY(read_parameters(json_object_get(entry, "parameters"), &set->owned[nth].parameters,
                               &def.parameter_count));
    THRONG_TRY(read_channels(json_object_get(entry, "channels"), set->owned[nth].channels,
                             &def.channel_count));
    def.parameters = set->owned[nth].parameters;
    return throng_list_custom(&set->list, &def);
}

throng_status throng_read_kernels(const throng_scenario *scenario, kernel_set *set) {
    *set = (kernel_set){.list = scenario->added};
    json_t *all = json_object_get(scenario->root, "kernels"), *entry;
    if (all && !json_is_object(all))
        return throng_wrong_type("kernels", "an object with a key for each algorithm", all);
    const char *name;
    json_object_foreach(all, name, entry) {
        const throng_status status = read_kernel(scenario, name, entry, set);
        if (status != THRONG_OK)
            return FAIL(status, "kernels.%.64s: %s", name, throng_last_error());
    }
    return THRONG_OK;
}

void throng_free_kernels(kernel_set *set) {
    for (size_t i = 0; i < COUNT_OF(set->owned); ++i) {
        free(set->owned[i].path);
        free(set->owned[i].text);
        free(set->owned[i].parameters);
    }
}
