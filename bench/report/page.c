#include "bench/report/page.h"

#include "bench/report/markup.h"
#include "bench/report/plot/canvas.h"

/* A browser draws a larger SVG slowly, so the page shows the PNG. */
enum { LARGEST_SHOWN_SVG = 400000 };

#define PIXELS_A_POINT 1.7

extern const char report_style[];

double number_of(const json_t *value) {
    return json_is_number(value) ? json_number_value(value) : NAN;
}

double number_in(const json_t *object, const char *key) {
    return number_of(json_object_get(object, key));
}

const char *text_in(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

page new_page(void) {
    return (page){g_string_new(""), g_string_new(""), g_string_new(""),
                  .files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                                 (GDestroyNotify)g_bytes_unref),
                  .figures = json_array()};
}

void free_page(page *sheet) {
    g_string_free(sheet->title, true);
    g_string_free(sheet->contents, true);
    g_string_free(sheet->body, true);
    g_free(sheet->heading);
    g_hash_table_unref(sheet->files);
    json_decref(sheet->figures);
}

void append_text(GString *markup, const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1), *safe = g_markup_escape_text(valid, -1);
    g_string_append(markup, safe);
}

void add_heading(page *sheet, const char *text) {
    g_free(sheet->heading);
    sheet->heading = g_strdup(text);
}

GString *body_of(page *sheet) {
    if (!sheet->heading) return sheet->body;
    g_autofree char *text = g_markup_escape_text(sheet->heading, -1);
    ++sheet->sections;
    g_string_append_printf(sheet->contents, "<a href=\"#part-%d\">%s</a>\n", sheet->sections, text);
    g_string_append_printf(sheet->body, "<h2 id=\"part-%d\">%s</h2>\n", sheet->sections, text);
    g_clear_pointer(&sheet->heading, g_free);
    return sheet->body;
}

G_GNUC_PRINTF(3, 0)
static void add_paragraph(page *sheet, const char *kind, const char *format, va_list arguments) {
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    g_string_append_printf(body_of(sheet), "<p class=\"%s\">", kind);
    append_text(sheet->body, text);
    g_string_append(sheet->body, "</p>\n");
}

void add_note(page *sheet, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_paragraph(sheet, "note", format, arguments);
    va_end(arguments);
}

void add_warning(page *sheet, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_paragraph(sheet, "warning", format, arguments);
    va_end(arguments);
}

void add_warnings(page *sheet, const json_t *texts) {
    for (size_t i = 0; json_is_string(json_array_get(texts, i)); ++i)
        add_warning(sheet, "Warning: %s", json_string_value(json_array_get(texts, i)));
}

void add_markup(page *sheet, const char *markup, size_t length) {
    g_string_append_len(body_of(sheet), markup, (gssize)length);
}

static void show_figure(page *sheet, const chart *figure, const char *name, double width,
                        GBytes *const *images) {
    const bool vector = g_bytes_get_size(images[IMAGE_SVG]) <= LARGEST_SHOWN_SVG;
    gsize size;
    const guchar *data = g_bytes_get_data(images[vector ? IMAGE_SVG : IMAGE_PNG], &size);
    g_autofree char *encoded = g_base64_encode(data, size);
    GString *body = body_of(sheet);
    g_string_append_printf(body, "<figure id=\"%s\" style=\"width:%.0fpx\"><img alt=\"", name,
                           width * PIXELS_A_POINT);
    append_text(body, figure->title);
    g_string_append_printf(body, "\" src=\"data:image/%s;base64,%s\">\n<figcaption><b>",
                           vector ? "svg+xml" : "png", encoded);
    append_text(body, figure->title);
    g_string_append(body, ".</b>");
    append_text(body, figure->caption->str);
    g_string_append_printf(body,
                           " <a href=\"figures/%s.svg\">SVG</a> <a href=\"figures/%s.pdf\">PDF</a> "
                           "<a href=\"figures/%s.png\">PNG</a></figcaption></figure>\n",
                           name, name, name);
}

/* Users' keys go into names, so two can come out the same. */
static char *unused_name(const page *sheet, const char *wanted) {
    for (int copy = 1;; ++copy) {
        char *name = g_strdup_printf(copy > 1 ? "%.100s-%d" : "%.100s", wanted, copy);
        g_autofree char *file = g_strconcat(name, ".svg", NULL);
        if (!g_hash_table_contains(sheet->files, file)) return name;
        g_free(name);
    }
}

static int keep_figure(page *sheet, const chart *figure) {
    static const char *const endings[IMAGE_COUNT] = {".svg", ".pdf", ".png"};
    g_autofree char *name = unused_name(sheet, figure->name);
    cairo_rectangle_t ink;
    GBytes *images[IMAGE_COUNT];
    int status = measure_chart(figure, &ink);
    for (image_format format = 0; format < IMAGE_COUNT && status == EXIT_SUCCESS; ++format) {
        status = encode_chart(figure, ink, format, images + format);
        g_hash_table_insert(sheet->files, g_strconcat(name, endings[format], NULL), images[format]);
    }
    if (status == EXIT_SUCCESS) show_figure(sheet, figure, name, ink.width, images);
    json_array_append_new(sheet->figures, json_string(name));

    return status;
}

void add_figure(page *sheet, chart *figure) {
    if (!figure) return;
    for (guint i = figure->panels->len; i-- > 0;)
        if (!has_points(figure->panels->pdata[i])) g_ptr_array_remove_index(figure->panels, i);
    if (figure->panels->len && sheet->status == EXIT_SUCCESS)
        sheet->status = keep_figure(sheet, figure);
    free_chart(figure);
}

GBytes *finish_page(const page *sheet) {
    GString *html = g_string_new(
        PAGE_START "<meta charset=\"utf-8\">\n"
                   "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                   "<link rel=\"icon\" href=\"data:,\">\n<title>");
    append_text(html, sheet->title->str);
    g_string_append_printf(html, "</title>\n<style>\n%s</style>\n<h1>", report_style);
    append_text(html, sheet->title->str);
    g_string_append_printf(html, "</h1>\n<nav>\n%s</nav>\n", sheet->contents->str);
    g_string_append_len(html, sheet->body->str, (gssize)sheet->body->len);
    g_string_append_printf(html, "<p><small>Report by throng %s.</small></p>\n</html>\n",
                           throng_version());
    return g_string_free_to_bytes(html);
}
