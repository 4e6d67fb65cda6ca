/* Tables and lists of facts. A number shows five digits, and has the rest as its tooltip. */
#include "bench/report/markup.h"
#include "bench/report/quantities.h"

enum { LONGEST_VALUE = 300 };

static void append_number(GString *body, double value) {
    if (!isfinite(value))
        g_string_append(body, "–");
    else
        g_string_append_printf(body, fabs(value) >= 1e5 && fabs(value) < 1e15 ? "%.0f" : "%.5g",
                               value);
}

static void append_estimate(GString *body, const json_t *value) {
    append_number(body, number_in(value, "mean"));
    if (json_is_true(json_object_get(value, "partial")) && isfinite(number_in(value, "mean")))
        g_string_append(body, "†");
    if (isnan(number_in(value, "low"))) return;
    g_string_append(body, " <small>[");
    append_number(body, number_in(value, "low"));
    g_string_append(body, ", ");
    append_number(body, number_in(value, "high"));
    g_string_append(body, "]</small>");
}

static void append_value(GString *body, const char *tag, const json_t *value) {
    const json_t *mean = json_object_get(value, "mean");
    const double exact = number_of(mean ? mean : value);
    g_string_append_printf(body, json_is_string(value) ? "<%s class=\"text\"" : "<%s", tag);
    if (isfinite(exact) && !json_is_integer(value))
        g_string_append_printf(body, " title=\"%.15g\"", exact);
    g_string_append_c(body, '>');
    if (mean) {
        append_estimate(body, value);
    } else if (json_is_string(value)) {
        append_text(body, json_string_value(value));
    } else if (!value || json_is_null(value) || json_is_real(value)) {
        append_number(body, exact);
    } else {
        char *text = json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(10));
        const bool cut = text && strlen(text) > LONGEST_VALUE;
        if (cut) memcpy(text + LONGEST_VALUE - 3, "...", 4);
        append_text(body, text ? text : "");
        free(text);
    }
    g_string_append_printf(body, "</%s>", tag);
}

static void append_name(GString *body, const char *key) {
    append_text(body, key);
    const char *unit = quantity_named(key).unit;
    if (*unit) g_string_append_printf(body, " (%s)", unit);
}

static void append_fact(GString *body, const char *name, json_t *value) {
    const char *key;
    json_t *member;
    json_object_foreach(value, key, member) {
        g_autofree char *dotted = g_strconcat(name, ".", key, NULL);
        append_fact(body, dotted, member);
    }
    if (!value || json_is_object(value) || json_is_object(json_array_get(value, 0)) ||
        (json_is_array(value) && !json_array_size(value)))
        return;
    g_string_append(body, "<div><dt>");
    append_name(body, name);
    g_string_append(body, "</dt>");
    append_value(body, "dd", value);
    g_string_append(body, "</div>\n");
}

void add_facts(page *sheet, const json_t *object, const char *const *keys,
               const char *const *except) {
    g_autoptr(GString) facts = g_string_new("");
    const char *key;
    json_t *value;
    json_object_foreach(keys ? NULL : (json_t *)object, key, value) {
        if (strcmp(key, "warnings") != 0 && (!except || !g_strv_contains(except, key)))
            append_fact(facts, key, value);
    }
    for (; keys && *keys; ++keys) append_fact(facts, *keys, json_object_get(object, *keys));
    if (facts->len)
        g_string_append_printf(body_of(sheet), "<dl class=\"facts\">\n%s</dl>\n", facts->str);
}

void add_table(page *sheet, const json_t *rows) {
    const size_t count = MIN(json_array_size(rows), MOST_TABLE_ROWS);
    if (!count) return;
    g_autoptr(json_t) columns = json_object();
    for (size_t i = 0; i < count; ++i) json_object_update_missing(columns, json_array_get(rows, i));

    GString *body = body_of(sheet);
    const char *key;
    json_t *first;
    g_string_append(body, "<div class=\"table\"><table>\n<tr>");
    json_object_foreach(columns, key, first) {
        g_string_append(body, json_is_string(first) ? "<th class=\"text\">" : "<th>");
        append_name(body, key);
        g_string_append(body, "</th>");
    }
    for (size_t i = 0; i < count; ++i) {
        g_string_append(body, "\n<tr>");
        json_object_foreach(columns, key, first)
            append_value(body, "td", json_object_get(json_array_get(rows, i), key));
    }
    g_string_append(body, "\n</table></div>\n");
    if (count < json_array_size(rows))
        add_note(sheet, "The table has the first %zu of %zu rows.", count, json_array_size(rows));
}
