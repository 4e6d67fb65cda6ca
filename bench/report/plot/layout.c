#include "bench/report/plot/layout.h"

#include <plplot.h>

#include "bench/command/command.h"
#include "bench/report/plot/frame.h"
#include "bench/report/plot/pen.h"

/* In points. The border is room for whatever overhangs, and is cropped. */
#define BORDER 240.0
#define ABOVE (2.2 * FONT_SIZE)
#define BELOW (3.8 * FONT_SIZE)
#define LEGEND_ROW (1.45 * FONT_SIZE)
#define LEGEND_SAMPLE 22.0

typedef struct {
    frame *frames;
    guint count, columns;
    double width, height; /* of all the panels */
    GPtrArray *legend;
    guint legend_columns, legend_rows;
    double entry_width;
} layout;

static void size_frames(const chart *figure, layout *sheet) {
    const panel *first = figure->panels->pdata[0];
    const guint count = sheet->count;
    sheet->columns = count == 1 ? 1 : count == 2 || count == 4 || first->y.names->len ? 2 : 3;
    const double width = count > 1                   ? 370.0 / sheet->columns + 10
                         : first->seen == VIEW_GRAPH ? 250
                                                     : 330;
    for (guint i = 0; i < count; ++i) {
        frame *box = sheet->frames + i;
        *box = (frame){figure->panels->pdata[i], NO_BOUNDS, NO_BOUNDS, .z = NO_BOUNDS};
        FOR_EACH (panel, plot, figure->panels)
            if (plot == box->plot || figure->shares_axes) measure_panel(plot, box);
        fit_frame(box, width, fmax(0.66 * width, 110));
        measure_labels(box);
    }
}

/* `bottom` is measured down from the top, until the height of the sheet is known. */
static void place_frames(layout *sheet) {
    for (guint column = 0; column < sheet->columns; ++column) {
        double before = 0, rest = 0;
        for (guint i = column; i < sheet->count; i += sheet->columns) {
            const frame *box = sheet->frames + i;
            const double overhang =
                box->plot->title ? (text_width(box->plot->title) - box->width) / 2 + 4 : 0;
            before = fmax(before, fmax(box->before, overhang));
            rest = fmax(rest, box->width + fmax(box->after, overhang));
        }
        for (guint i = column; i < sheet->count; i += sheet->columns)
            sheet->frames[i].left = BORDER + sheet->width + before;
        sheet->width += before + rest;
    }
    for (guint start = 0; start < sheet->count; start += sheet->columns) {
        double tallest = 0;
        for (guint i = start; i < MIN(start + sheet->columns, sheet->count); ++i) {
            sheet->frames[i].bottom = sheet->height + ABOVE + sheet->frames[i].height;
            tallest = fmax(tallest, sheet->frames[i].height);
        }
        sheet->height += ABOVE + tallest + BELOW;
    }
}

static gboolean same_entry(const void *a, const void *b) {
    const layer *first = a, *second = b;
    return first->style == second->style && g_str_equal(first->label, second->label);
}

static void plan_legend(const chart *figure, layout *sheet) {
    FOR_EACH (panel, plot, figure->panels) {
        FOR_EACH (layer, series, plot->layers) {
            if (!series->label || !series->points->len ||
                g_ptr_array_find_with_equal_func(sheet->legend, series, same_entry, NULL))
                continue;
            g_ptr_array_add(sheet->legend, series);
            sheet->entry_width =
                fmax(sheet->entry_width, LEGEND_SAMPLE + text_width(series->label) + 2 * FONT_SIZE);
        }
    }
    const guint entries = sheet->legend->len;
    if (!entries) return;
    const guint most = MAX((guint)((sheet->width + FONT_SIZE) / sheet->entry_width), 1);
    sheet->legend_rows = (entries + most - 1) / most;
    sheet->legend_columns = (entries + sheet->legend_rows - 1) / sheet->legend_rows;
}

static void draw_sample(const layer *series, double x, double y) {
    const layer_kind kind = series->kind;
    const double middle = x + LEGEND_SAMPLE / 2, end = x + LEGEND_SAMPLE;
    use_whole_sheet();
    set_pen(series->style, fmax(series->width, 1), fmax(series->opacity, 0.5), series->solid);
    if (kind == LAYER_LINE || kind == LAYER_MARKED_LINE || kind == LAYER_RULE) pljoin(x, y, end, y);
    set_pen(series->style, 0.01, kind == LAYER_MARKS ? 1 : series->opacity, true);
    if (kind == LAYER_MARKS || kind == LAYER_MARKED_LINE)
        draw_marker(series->style, middle, y, 2.2, 2.2);
    if (kind == LAYER_DISCS) draw_marker(STYLE_INK, middle, y, 3.5, 3.5);
    if (kind == LAYER_SHAPES)
        plfill(4, (PLFLT[]){x + 6, end, end, x + 6}, (PLFLT[]){y - 3, y - 3, y + 3, y + 3});
    write_at(end + FONT_SIZE / 2, y, 0, false, series->label);
}

static void draw_legend(const layout *sheet, double top) {
    const double spare = sheet->width - sheet->legend_columns * sheet->entry_width;
    const double indent = sheet->frames[0].left - BORDER;
    const double left = BORDER + (spare > indent ? (spare + indent) / 2 : spare);
    for (guint i = 0; i < sheet->legend->len; ++i) {
        const guint row = i / sheet->legend_columns, column = i % sheet->legend_columns;
        draw_sample(sheet->legend->pdata[i], fmax(left, BORDER) + column * sheet->entry_width,
                    top - (row + 0.6) * LEGEND_ROW);
    }
}

int draw_chart(const chart *figure, cairo_t *context) {
    layout sheet = {g_new(frame, figure->panels->len), figure->panels->len,
                    .legend = g_ptr_array_new()};
    size_frames(figure, &sheet);
    place_frames(&sheet);
    plan_legend(figure, &sheet);

    const double top = ceil(sheet.height + sheet.legend_rows * LEGEND_ROW) + BORDER;

    begin_sheet(context, ceil(sheet.width) + 3 * BORDER, top + BORDER);
    for (frame *box = sheet.frames; box < sheet.frames + sheet.count; ++box) {
        box->bottom = top - box->bottom;
        open_frame(box);
        FOR_EACH (layer, series, box->plot->layers) draw_layer(box, series);
        close_frame(box);
    }
    draw_legend(&sheet, top - sheet.height);
    const char *failure = end_sheet();
    if (cairo_status(context)) failure = cairo_status_to_string(cairo_status(context));

    g_ptr_array_unref(sheet.legend);
    g_free(sheet.frames);

    return failure ? complain(EXIT_BROKE_DOWN, "cannot draw %s: %s", figure->name, failure)
                   : EXIT_SUCCESS;
}
