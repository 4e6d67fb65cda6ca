#include "bench/report/plot/pen.h"

#include <plplot.h>
#include <string.h>

#include "bench/command/command.h"

#define DRIVER "extcairo"

/* Pango puts glyphs at whole units, so there are several of them to a point. */
#define UNITS 4.0
#define MILLIMETRES (UNITS * 25.4 / 72)

enum { PEN_COLOUR = 1, LONGEST_TEXT = 72, MARKERS = 5 };

static struct {
    cairo_t *context;
    double width, height;
    PLINT failed;
    char failure[256];
} sheet;

/* If this returned, PLplot would print a banner and end the program all the same. */
static int give_up(const char *message) {
    exit(complain(EXIT_BROKE_DOWN, "cannot draw: %s", message));
}

int check_plotting(void) {
    plsexit(give_up);
    plsError(&sheet.failed, sheet.failure);
    plsetopt("dev", DRIVER);
    const char *menus[128], *names[128], **menu_list = menus, **name_list = names;
    int count = G_N_ELEMENTS(names);
    plgDevs(&menu_list, &name_list, &count);
    for (int i = 0; i < count; ++i)
        if (!strcmp(names[i], DRIVER)) return EXIT_SUCCESS;
    return complain(EXIT_BAD_INPUT, "figures need PLplot's Cairo driver (plplot-driver-cairo)");
}

void begin_sheet(cairo_t *context, double width, double height) {
    sheet.context = context, sheet.width = width, sheet.height = height;
    sheet.failed = 0;
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_set_font_options(context, options);
    cairo_font_options_destroy(options);
    cairo_scale(context, 1 / UNITS, 1 / UNITS);

    plsError(&sheet.failed, sheet.failure);
    plsdev(DRIVER);
    plspage(0, 0, (PLINT)(width * UNITS), (PLINT)(height * UNITS), 0, 0);
    plinit();
    pl_cmd(PLESC_DEVINIT, context);
    pladv(0);
    /* The driver's em is 4/3 of the height that it is given. */
    plschr(0.75 * FONT_SIZE * MILLIMETRES, 1);
    plsmaj(3 * MILLIMETRES, 1);
    plsmin(1.6 * MILLIMETRES, 1);
}

const char *end_sheet(void) {
    /* plend() would unload the driver, and with it Pango, which cannot be loaded twice. */
    plend1();
    return sheet.failed ? g_strstrip(sheet.failure) : NULL;
}

void set_window(bounds x_on_sheet, bounds y_on_sheet, bounds x, bounds y) {
    plvpor(x_on_sheet.low / sheet.width, x_on_sheet.high / sheet.width,
           y_on_sheet.low / sheet.height, y_on_sheet.high / sheet.height);
    plwind(x.low, x.high, y.low, y.high);
}

void use_whole_sheet(void) {
    const bounds x = {0, sheet.width}, y = {0, sheet.height};
    set_window(x, y, x, y);
}

static void set_colour(int red, int green, int blue, double opacity) {
    plscol0a(PEN_COLOUR, red, green, blue, opacity);
    plcol0(PEN_COLOUR);
}

void set_pen(int style, double width, double opacity, bool solid) {
    /* Okabe and Ito's colours, but for the yellow, which is too pale for a line. */
    static const int colours[STYLE_COLOURS] = {0x0072b2, 0xd55e00, 0x009e73, 0xe69f00,
                                               0xcc79a7, 0x56b4e9, 0x000000};
    static const int greys[] = {0x1a1a1a, 0x9a9a9a, 0x666666, 0xe6e6e6};
    static const double dashes[][4] = {{0}, {5, 2, 5, 2}, {1.2, 1.6, 1.2, 1.6}, {5, 1.6, 1.2, 1.6}};
    const int rgb = style < 0 ? greys[-style - 1] : colours[style % STYLE_COLOURS];
    set_colour(rgb >> 16, rgb >> 8 & 0xff, rgb & 0xff, opacity);
    plwidth(width * UNITS);

    /* Cairo's dashes stay one path in the file, where PLplot's would be one each. */
    const int dash = solid ? 0 : style == STYLE_GUIDE ? 1 : style < 0 ? 0 : style % 4;
    double lengths[4];
    for (int i = 0; i < 4; ++i) lengths[i] = dashes[dash][i] * UNITS;
    cairo_set_dash(sheet.context, lengths, dash ? 4 : 0, 0);
}

void set_shade(double level) {
    static const double stops[][3] = {{68, 1, 84},    {71, 45, 123},  {59, 82, 139},
                                      {44, 114, 142}, {33, 145, 140}, {40, 174, 128},
                                      {94, 201, 98},  {173, 220, 48}, {253, 231, 37}};
    const int last = G_N_ELEMENTS(stops) - 1;
    const double place = fmin(fmax(level, 0), 1) * last;
    const int below = MIN((int)place, last - 1);
    int rgb[3];
    for (int i = 0; i < 3; ++i)
        rgb[i] = (int)(stops[below][i] + (place - below) * (stops[below + 1][i] - stops[below][i]));
    set_colour(rgb[0], rgb[1], rgb[2], 1);
}

void draw_marker(int style, double x, double y, double half_width, double half_height) {
    /* Regular polygons of about equal area: round, square, up, diamond, down. */
    static const struct {
        int corners;
        double turn, reach;
    } shapes[MARKERS] = {
        {14, 0, 1}, {4, 0.125, 1.25}, {3, 0.25, 1.45}, {4, 0, 1.3}, {3, 0.75, 1.45}};
    const int shape = style < 0 ? 0 : style % MARKERS;
    PLFLT xs[14], ys[14];
    for (int i = 0; i < shapes[shape].corners; ++i) {
        const double angle = 2 * G_PI * (shapes[shape].turn + (double)i / shapes[shape].corners);
        xs[i] = x + half_width * shapes[shape].reach * cos(angle);
        ys[i] = y + half_height * shapes[shape].reach * sin(angle);
    }
    plfill(shapes[shape].corners, xs, ys);
}

const char *literal(const char *text) {
    static char shown[4 * (LONGEST_TEXT + 2)];
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    const long length = g_utf8_strlen(valid, -1), cut = length - LONGEST_TEXT;
    char *end = shown;
    const char *at = valid;
    for (long i = 0; i < length; ++i, at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        if (cut > 0 && i >= LONGEST_TEXT / 2 && i <= LONGEST_TEXT / 2 + cut) {
            if (i > LONGEST_TEXT / 2) continue;
            letter = 0x2026;
        }
        if (letter == '#') *end++ = '#'; /* PLplot's escape; the driver escapes < and & itself */
        end += g_unichar_to_utf8(
            g_unichar_isgraph(letter) && !g_unichar_isspace(letter) ? letter : ' ', end);
    }
    *end = '\0';
    return shown;
}

double text_width(const char *text) {
    double ems = 0;
    for (const char *at = literal(text); *at; at = g_utf8_next_char(at)) {
        const gunichar letter = g_utf8_get_char(at);
        ems += strchr(" .,:;'()-/fijlrt", *at)                          ? 0.38
               : g_unichar_iswide(letter) || strchr("mwMW@%…", *at)     ? 1
               : g_unichar_islower(letter) || g_unichar_isdigit(letter) ? 0.64
                                                                        : 0.8;
    }
    return ems * FONT_SIZE;
}

void write_at(double x, double y, double align, bool upright, const char *text) {
    if (!text || !*text) return;
    use_whole_sheet();
    set_pen(STYLE_INK, 1, 1, true);
    plptex(x, y, !upright, upright, align, literal(text));
}
