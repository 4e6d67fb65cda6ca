/* A figure as data: panels of layers of points. canvas.h draws it. Any text may be a user's. */
#ifndef THRONG_BENCH_REPORT_PLOT_CHART_H
#define THRONG_BENCH_REPORT_PLOT_CHART_H

#include <glib.h>
#include <math.h>

/* A point whose x or y is NaN is not drawn, and ends a line or a shape. */
typedef struct {
    double x, y, z;
    double size;                      /* a disc's radius, or a cell's value */
    double left, right, below, above; /* ends of its intervals; none where the two are equal */
} point;

typedef enum {
    LAYER_LINE,
    LAYER_SHAPES, /* filled polygons */
    LAYER_DISCS,
    LAYER_MARKS,
    LAYER_MARKED_LINE,
    LAYER_RULE, /* a level across the panel */
    LAYER_CELLS /* squares as wide as the layer, coloured by their size */
} layer_kind;

/* Styles from 0 on are series, each with a colour, a marker and a dash. These are the others. */
enum { STYLE_INK = -1, STYLE_GREY = -2, STYLE_GUIDE = -3, STYLE_FAINT = -4, STYLE_COLOURS = 7 };
enum { STYLE_BLUE, STYLE_RED, STYLE_GREEN, STYLE_ORANGE, STYLE_PURPLE, STYLE_SKY };

typedef struct {
    layer_kind kind;
    int style;
    char *label; /* for the legend, or NULL */
    double width, opacity;
    bool solid;    /* whatever the style's dash */
    bool backdrop; /* it alone makes no figure */
    GArray *points;
} layer;

typedef struct {
    double low, high;
} bounds;

#define NO_BOUNDS ((bounds){INFINITY, -INFINITY})

typedef struct {
    const char *label;
    bool logarithmic, from_zero, whole;
    bounds covered;   /* besides the points */
    bool fixed;       /* to that alone */
    GPtrArray *names; /* of the rows at y = 0, 1, ... from the top; empty for numbers */
} axis_def;

typedef enum { VIEW_GRAPH, VIEW_ABOVE, VIEW_ISOMETRIC } view;

typedef struct {
    char *title;
    view seen;
    axis_def x, y, z; /* z is also the colour bar of cells */
    GPtrArray *layers;
} panel;

typedef struct {
    char *name, *title; /* the name is that of its files */
    GString *caption;
    bool shares_axes;
    GPtrArray *panels;
    GStringChunk *texts;
} chart;

chart *new_chart(const char *name, const char *title);
void free_chart(chart *figure);

/* Text that lasts as long as the chart. */
G_GNUC_PRINTF(2, 3) const char *chart_text(chart *figure, const char *format, ...);
G_GNUC_PRINTF(2, 3) void add_caption(chart *figure, const char *format, ...);

/* The labels are not copied. */
panel *add_panel(chart *figure, const char *title, const char *x_label, const char *y_label);
panel *add_scene(chart *figure, const char *title, view seen);
layer *add_layer(panel *plot, layer_kind kind, int style, const char *label);

void add_point(layer *series, point at);
void add_xy(layer *series, double x, double y);
void end_stroke(layer *series);
void add_rectangle(layer *series, bounds x, bounds y);

/* To what they cover now, whatever is added later. */
void fix_axes(panel *plot);

/* The y of the row with this name, which is added if it is new. */
double row_named(panel *plot, const char *name);

static inline bool is_drawn(const point *at) { return isfinite(at->x) && isfinite(at->y); }
bool has_points(const panel *plot);

/* A NaN leaves it as it is. */
void widen(bounds *range, double value);

/* A loop over the pointers in a GPtrArray. */
#define FOR_EACH(type, item, list)                                                                 \
    for (type **item##_at = (type **)(list)->pdata, *item;                                         \
         item##_at && item##_at < (type **)(list)->pdata + (list)->len && (item = *item##_at);     \
         ++item##_at)

#endif
