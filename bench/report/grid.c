#include "bench/report/grid.h"

#include "bench/command/summary.h"
#include "bench/report/csv_rows.h"

json_t *add_row(json_t *rows, json_t *keys) {
    json_t *row = json_pack("{so s{}}", "keys", keys ? json_copy(keys) : json_object(), "values");
    json_array_append(rows, row);
    json_decref(row);
    return row;
}

json_t *keys_of(const json_t *row) { return json_object_get(row, "keys"); }

void set_key(json_t *row, const char *key, const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    json_object_set_new(keys_of(row), key, json_string(valid));
}

const char *key_of(const json_t *row, const char *key) { return text_in(keys_of(row), key); }

double key_number(const json_t *row, const char *key) { return parse_number(key_of(row, key)); }

void set_value(json_t *row, const char *metric, interval value) {
    if (!isfinite(value.mean)) return;
    json_object_set_new(json_object_get(row, "values"), metric,
                        json_pack("{sf so so sb}", "mean", value.mean, "low",
                                  real_or_null(value.low), "high", real_or_null(value.high),
                                  "partial", value.partial));
}

void set_mean(json_t *row, const char *metric, double mean) {
    set_value(row, metric, (interval){mean, NAN, NAN, false});
}

static interval interval_of(const json_t *value) {
    return (interval){number_in(value, "mean"), number_in(value, "low"), number_in(value, "high"),
                      json_is_true(json_object_get(value, "partial"))};
}

interval value_in(const json_t *row, const char *metric) {
    return interval_of(json_object_get(json_object_get(row, "values"), metric));
}

void set_values(json_t *row, const char *prefix, json_t *estimates) {
    const char *key;
    json_t *estimate;
    json_object_foreach(estimates, key, estimate) {
        g_autofree char *name = g_strconcat(prefix, key, NULL);
        set_value(row, name, interval_of(estimate));
    }
}

json_t *rows_with(const json_t *rows, const char *metric) {
    json_t *found = json_array(), *row;
    size_t i;
    json_array_foreach(rows, i, row) {
        if (!isnan(value_in(row, metric).mean)) json_array_append(found, row);
    }
    return found;
}

static json_t *names_in(const json_t *rows, const char *part) {
    json_t *names = json_object(), *row;
    size_t i;
    json_array_foreach(rows, i, row) json_object_update_missing(names, json_object_get(row, part));
    return names;
}

json_t *metrics_in(const json_t *rows) { return names_in(rows, "values"); }

json_t *varying_keys(const json_t *rows) {
    json_t *keys = names_in(rows, "keys"), *first;
    const char *key;
    void *next;
    json_object_foreach_safe(keys, next, key, first) {
        size_t same = 0;
        while (same < json_array_size(rows) &&
               !strcmp(key_of(json_array_get(rows, same), key), json_string_value(first)))
            ++same;
        if (same == json_array_size(rows)) json_object_del(keys, key);
    }
    return keys;
}

json_t *naming_keys(const json_t *rows) {
    return json_array_size(rows) > 1 ? varying_keys(rows) : names_in(rows, "keys");
}

bool is_numeric(const json_t *rows, const char *key) {
    /* Nothing lies between 2D and 3D. */
    if (!strcmp(key, "dimensions")) return false;
    for (size_t i = 0; i < json_array_size(rows); ++i)
        if (isnan(key_number(json_array_get(rows, i), key))) return false;
    return true;
}

char *describe_row(const json_t *row, json_t *keys) {
    static const char *const self_evident[] = {"algorithm", "backend", "scenario", "model",
                                               "solver",    "plan",    NULL};
    GString *text = g_string_new("");
    const char *key;
    json_t *unused;
    json_object_foreach(keys, key, unused) {
        if (!*key_of(row, key)) continue;
        if (text->len) g_string_append(text, ", ");
        const char *defaults = "agent_defaults.";
        const bool space = !strcmp(key, "dimensions");
        if (!space && !g_strv_contains(self_evident, key))
            g_string_append_printf(text, "%s ",
                                   key + (g_str_has_prefix(key, defaults) ? strlen(defaults) : 0));
        g_string_append_printf(text, space ? "%sD" : "%s", key_of(row, key));
    }
    return g_string_free(text, false);
}

json_t *grouped(const json_t *rows, json_t *keys) {
    json_t *groups = json_object(), *row;
    size_t i;
    json_array_foreach(rows, i, row) {
        g_autofree char *name = describe_row(row, keys);
        if (!json_object_get(groups, name)) json_object_set_new(groups, name, json_array());
        json_array_append(json_object_get(groups, name), row);
    }
    return groups;
}

const char *main_key(const json_t *rows) {
    g_autoptr(json_t) varying = varying_keys(rows);
    const char *key, *best = NULL;
    double most = 0;
    json_t *value;
    json_object_foreach(varying, key, value) {
        g_autoptr(json_t) alone = json_pack("{sb}", key, true), groups = grouped(rows, alone);
        /* A number makes the better axis, if it has enough values for a curve. */
        const double count = (double)json_object_size(groups);
        const double merit = !strcmp(key, "agents")               ? INFINITY
                             : count > 2 && is_numeric(rows, key) ? 1e6 + count
                                                                  : count;
        if (merit > most) most = merit, best = g_intern_string(key);
    }
    return best;
}

json_t *marker_key(const json_t *rows, json_t *varying) {
    const char *key, *best = NULL;
    int most = 0;
    json_t *value;
    json_object_foreach(varying, key, value) {
        const int merit = !strcmp(key, "algorithm") ? 4
                          : !strcmp(key, "backend") ? 3
                                                    : 2 - is_numeric(rows, key);
        if (merit > most) most = merit, best = key;
    }
    return best ? json_pack("{sb}", best, true) : json_object();
}

void add_grid_table(page *sheet, const json_t *rows) {
    g_autoptr(json_t) table = json_array();
    json_t *row;
    size_t i;
    json_array_foreach(rows, i, row) {
        json_t *cells = json_copy(keys_of(row));
        json_object_update_missing(cells, json_object_get(row, "values"));
        json_array_append_new(table, cells);
    }
    add_table(sheet, table);
}
