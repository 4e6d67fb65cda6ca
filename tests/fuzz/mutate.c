/* Changed bytes seldom leave JSON valid, so most changes to a JSON input are made to its tree. */
#include <jansson.h>
#include <stdlib.h>
#include <string.h>
#include <throng/catalog.h>

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t most);

static const char edge_values[] =
    "[0, 1, 2, 3, -1, 7, 65, 257, 4097, 0.5, -0.0, 1e-6, 1e-30, 1e-320, 1e3, 3e4, 1e6, -1e6, 1e9,"
    " 1e12, -1e12, 1e15, 2147483648, 9223372036854775807, 1e39, 1e308, -1e308, true, false, null,"
    " \"\", \"auto\", \"unlimited\", [], {}, [0, 0], [0, 0, 0]]";

static unsigned state;

static size_t below(size_t count) { return count ? (size_t)rand_r(&state) % count : 0; }

static json_t *any_of(const json_t *list) {
    return json_array_get(list, below(json_array_size(list)));
}

/* The library's own keys and names. */
static const json_t *known_words(void) {
    static bool (*const lists[])(int, throng_entry *) = {
        throng_get_algorithm, throng_get_scenario_key, throng_get_agent_parameter,
        throng_get_generator, throng_get_config_key,   throng_get_equipment_choice,
        throng_get_model};
    static bool (*const nested[])(int, int, throng_entry *) = {
        throng_get_algorithm_parameter, throng_get_preset, throng_get_generator_parameter,
        throng_get_model_parameter};
    static json_t *words;
    if (words) return words;
    words = json_array();
    throng_entry entry;
    for (size_t list = 0; list < sizeof lists / sizeof lists[0]; ++list)
        for (int i = 0; lists[list](i, &entry); ++i)
            json_array_append_new(words, json_string(entry.name));
    for (int outer = 0; outer < 64; ++outer) {
        for (size_t list = 0; list < sizeof nested / sizeof nested[0]; ++list)
            for (int i = 0; nested[list](outer, i, &entry); ++i)
                json_array_append_new(words, json_string(entry.name));
        for (int i = 0; throng_get_preset_parameter(outer % 4, outer / 4, i, &entry); ++i)
            json_array_append_new(words, json_string(entry.name));
    }
    return words;
}

static json_t *value_for(const json_t *old) {
    static json_t *values;
    if (!values) values = json_loads(edge_values, 0, NULL);
    if (json_is_number(old) && !below(3))
        return json_real(json_number_value(old) * ((double)below(9) - 2) / 8);
    return json_deep_copy(any_of(json_is_string(old) && below(4) ? known_words() : values));
}

static void *any_member(json_t *object) {
    void *at = json_object_iter(object);
    for (size_t skip = below(json_object_size(object)); skip; --skip)
        at = json_object_iter_next(object, at);
    return at;
}

static bool goes_into(const json_t *child) {
    return (json_is_array(child) || json_is_object(child)) && below(8);
}

static void change(json_t *node) {
    const size_t index = below(json_array_size(node)), choice = below(8);
    void *member = any_member(node);
    json_t *child = member ? json_object_iter_value(member) : json_array_get(node, index);
    if (goes_into(child))
        change(child);
    else if (choice == 0 && member)
        json_object_del(node, json_object_iter_key(member));
    else if (choice == 0)
        json_array_remove(node, index);
    else if (choice <= 2 && json_is_array(node))
        json_array_append_new(node, child ? json_deep_copy(child) : value_for(NULL));
    else if (choice <= 2 || !child)
        json_object_set_new(node, json_string_value(any_of(known_words())), value_for(NULL));
    else if (member)
        json_object_iter_set_new(node, member, value_for(child));
    else
        json_array_set_new(node, index, value_for(child));
}

/* Copies a part of one tree to the like place in another. */
static void graft(json_t *from, json_t *to) {
    void *member = any_member(from);
    json_t *part = member ? json_object_iter_value(member) : any_of(from);
    json_t *place = member ? json_object_get(to, json_object_iter_key(member)) : any_of(to);
    if (goes_into(part) && goes_into(place))
        graft(part, place);
    else if (member)
        json_object_set(to, json_object_iter_key(member), part);
    else
        json_array_append(to, part);
}

/* Takes over the tree. */
static size_t write_tree(json_t *tree, uint8_t *bytes, size_t most) {
    const size_t size = json_dumpb(tree, (char *)bytes, most, JSON_COMPACT);
    json_decref(tree);
    return size < most ? size : most;
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t most, unsigned seed) {
    state = seed;
    json_t *tree = below(8) ? json_loadb((const char *)bytes, size, 0, NULL) : NULL;
    if (!tree) return LLVMFuzzerMutate(bytes, size, most);
    change(tree);
    return write_tree(tree, bytes, most);
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *first, size_t first_size, const uint8_t *second,
                                 size_t second_size, uint8_t *bytes, size_t most, unsigned seed) {
    state = seed;
    json_t *to = json_loadb((const char *)first, first_size, 0, NULL);
    json_t *from = json_loadb((const char *)second, second_size, 0, NULL);
    graft(from, to);
    json_decref(from);
    return write_tree(to, bytes, most);
}
