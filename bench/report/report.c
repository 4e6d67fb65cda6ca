/* throng report */
#include "bench/report/report.h"

#include "bench/command/options.h"
#include "bench/command/output_file.h"
#include "bench/command/summary.h"
#include "bench/output/folder.h"
#include "bench/report/plot/pen.h"
#include "bench/report/store.h"

enum { IDS = FIRST_OWN_OPTION, ANIMATE, WIDTH, SECONDS, JSON };

const char *const provenance_keys[] = {"backend", "device",  "threads",  "ranks", "lanes",
                                       "exact",   "version", "compiler", NULL};

void add_provenance(page *sheet, const json_t *object) {
    add_heading(sheet, "Where it ran");
    add_facts(sheet, object, provenance_keys, NULL);
}

int load_object(const char *folder, const char *name, const char *member, json_t **object) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    json_error_t error;
    *object = json_load_file(path, 0, &error);
    if (!*object && json_error_code(&error) == json_error_cannot_open_file)
        return complain(EXIT_BAD_INPUT, "%s; did the command that writes it finish?", error.text);
    if (!*object) return complain(EXIT_BAD_INPUT, "%s:%d: %s", path, error.line, error.text);
    if (!member || json_object_get(*object, member)) return EXIT_SUCCESS;
    return complain(EXIT_BAD_INPUT, "%s is damaged: it has no \"%s\"", path, member);
}

static void parse_ids(const struct argp_state *state, const char *text, report_options *options) {
    g_auto(GStrv) ids = g_strsplit(strcmp(text, "none") ? text : "", ",", -1);
    if (g_strv_length(ids) > MOST_CHOSEN) argp_error(state, "--ids takes at most %d", MOST_CHOSEN);
    for (options->chosen_count = 0; ids[options->chosen_count]; ++options->chosen_count)
        options->chosen[options->chosen_count] =
            parse_whole(state, "--ids", ids[options->chosen_count], 0, UINT32_MAX);
}

static error_t parse_option(int key, char *text, struct argp_state *state) {
    report_options *options = state->input;
    switch (key) {
    case IDS: parse_ids(state, text, options); break;
    case ANIMATE:
        if (!g_str_has_suffix(text, ".gif") && !g_str_has_suffix(text, ".mp4"))
            argp_error(state, "--animate takes a file name that ends in .gif or .mp4");
        options->animation = text;
        break;
    case WIDTH:
        options->animation_width = (int)parse_whole(state, "--width", text, 100, 4096);
        break;
    case SECONDS:
        options->animation_seconds = (double)parse_whole(state, "--seconds", text, 1, 600);
        break;
    case JSON: options->json = true; break;
    case ARGP_KEY_ARG:
        if (options->folder) argp_error(state, "name one folder");
        options->folder = text;
        break;
    case ARGP_KEY_END:
        if (!options->folder || !*options->folder)
            argp_error(state, "name a folder that --out wrote");
        if (!options->animation && (options->animation_width || options->animation_seconds > 0))
            argp_error(state, "--width and --seconds are for --animate");
        break;
    default: return ARGP_ERR_UNKNOWN;
    }
    return 0;
}

static const struct argp_option own_options[] = {
    {"ids", IDS, "I,J,...", 0,
     "The agents of a run that get figures of their own, or none (the two that came closest)", 0},
    {"animate", ANIMATE, "FILE", 0, "Also write a run as a .gif or an .mp4, through FFmpeg", 0},
    {"width", WIDTH, "PIXELS", 0, "Of the animation (720)", 0},
    {"seconds", SECONDS, "N", 0, "How long the animation plays (as long as the run, up to 20)", 0},
    {"json", JSON, NULL, 0, "Print the names of what was written as one JSON object", 0},
    {0}};
static const struct argp parser = {
    .options = own_options,
    .parser = parse_option,
    .args_doc = "DIR",
    .doc = "Write DIR/report.html, and its figures as SVG, PDF and PNG under DIR/figures, for a "
           "folder that run, compare, plan, bench or sweep wrote with --out."};

static int print_written(const report_options *options, folder_kind kind, const page *sheet) {
    g_autofree char *path = g_build_filename(options->folder, "report.html", NULL);
    if (options->json)
        return print_json(json_pack("{ss so sO so}", "kind", folder_kind_name(kind), "report",
                                    text_or_null(path), "figures", sheet->figures, "animation",
                                    text_or_null(options->animation)));
    const size_t count = json_array_size(sheet->figures);
    printf("%s, with %zu figure%s\n", path, count, count == 1 ? "" : "s");
    if (options->animation) puts(options->animation);
    return EXIT_SUCCESS;
}

int report_command(int argc, char **argv) {
    static int (*const reports[FOLDER_KINDS])(const report_options *,
                                              page *) = {[FOLDER_RUN] = report_run,
                                                         [FOLDER_COMPARE] = report_comparison,
                                                         [FOLDER_PLAN] = report_plan,
                                                         [FOLDER_BENCH] = report_benchmarks,
                                                         [FOLDER_SWEEP] = report_sweep};
    report_options options = {.chosen_count = -1};
    argp_parse(&parser, argc, argv, 0, NULL, &options);
    /* Release 0.5.0 wrote plans without a mark. */
    const bool old =
        !folder_holds(options.folder, FOLDER_MARK) && folder_holds(options.folder, "results.json");
    folder_kind kind = FOLDER_PLAN;
    int status = old ? EXIT_SUCCESS : read_folder_kind(options.folder, &kind);
    if (status != EXIT_SUCCESS) return status;
    if (kind != FOLDER_RUN && (options.animation || options.chosen_count >= 0))
        return complain(EXIT_BAD_INPUT, "--ids and --animate are for a run, and %s holds a %s",
                        options.folder, folder_kind_name(kind));

    if (options.animation && check_output_path(options.animation) != EXIT_SUCCESS)
        return EXIT_BAD_INPUT;

    page sheet = new_page();
    status = check_plotting();
    if (status == EXIT_SUCCESS) status = reports[kind](&options, &sheet);
    if (status == EXIT_SUCCESS) status = sheet.status;
    if (status == EXIT_SUCCESS) status = store_report(options.folder, &sheet);
    if (status == EXIT_SUCCESS) status = print_written(&options, kind, &sheet);
    free_page(&sheet);
    return status;
}
