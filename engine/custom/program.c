/* Users' kernel files, as text to follow the engine's kernels. */
#include <stdio.h>
#include <stdlib.h>

#include "engine/custom/customs.h"
#include "engine/support/error.h"

/* So that the compiler's messages name the user's file and lines. */
static void start_file(FILE *text, const throng_algorithm_def *def, const char *remark) {
    fputs("\n#line 1 \"", text);
    for (const char *c = def->kernel_name ? def->kernel_name : def->name; *c; ++c)
        fputc((unsigned char)*c < ' ' || strchr("\"\\?", *c) ? '_' : *c, text);
    fprintf(text, "%s\"\n", remark);
}

static void write_kernel(FILE *text, const throng_algorithm_def *def, int number) {
    for (size_t i = 0; i < def->parameter_count; ++i)
        fprintf(text, "#define PARAMETER_%s as_float(%uU)\n", def->parameters[i].name,
                (unsigned)float_bits((float)def->parameters[i].value));
    for (size_t i = 0; i < def->channel_count; ++i)
        fprintf(text, "#define CHANNEL_%s %zu\n", def->channels[i], i);
    fprintf(text, "#define user_velocity user_velocity_%d", number);
    start_file(text, def, "");
    fprintf(text, "%s\n", def->kernel);
    start_file(text, def,
               ", past its end (is a brace left open, or user_velocity not as it must be)");
    fprintf(text,
            "KERNEL vecw call_user_%d(const selfw *self, const surroundings *seen) { return "
            "user_velocity(self, seen); }\n"
            "#undef user_velocity\n",
            number);
    for (size_t i = 0; i < def->parameter_count; ++i)
        fprintf(text, "#undef PARAMETER_%s\n", def->parameters[i].name);
    for (size_t i = 0; i < def->channel_count; ++i)
        fprintf(text, "#undef CHANNEL_%s\n", def->channels[i]);
}

throng_status throng_write_program(const custom_list *list, char **program) {
    bool any = false;
    for (int number = 0; number < list->count; ++number) any |= list->defs[number].kernel != NULL;
    if (!any) return THRONG_OK;
    size_t size;
    FILE *text = open_memstream(program, &size);
    if (!text) return OUT_OF_MEMORY();
    fputs("\n#pragma clang diagnostic error \"-Wreturn-type\"\n", text);
    for (int number = 0; number < list->count; ++number)
        if (list->defs[number].kernel) write_kernel(text, list->defs + number, number);
    fputs(
        "static vecw run_user_kernel(int number, const selfw *self, const surroundings *seen) {\n",
        text);
    for (int number = 0; number < list->count; ++number)
        if (list->defs[number].kernel)
            fprintf(text, "if (number == %d) return call_user_%d(self, seen);\n", number, number);
    fputs("return vec_zero();\n}\n", text);
    const bool failed = ferror(text);
    return fclose(text) != 0 || failed ? OUT_OF_MEMORY() : THRONG_OK;
}
