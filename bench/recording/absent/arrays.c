/* For a build without HDF5. No file opens, so the rest is never reached. */
#include "bench/recording/arrays.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"
/* NOLINTBEGIN(misc-unused-parameters) */

const char *const hdf5_is_missing = "this throng was built without HDF5 (libhdf5-dev)";

array_file *create_array_file(const char *path) { return NULL; }
int array_file_error(const array_file *file) { return 0; }
int close_array_file(array_file *file) { return 0; }
void write_text_attribute(array_file *file, const char *name, const char *text) {}
void write_number_attribute(array_file *file, const char *name, stored_type type, double value) {}
stored_array *add_array(array_file *file, const array_def *def, array_shape shape) { return NULL; }
void write_rows(array_file *file, stored_array *array, size_t first, size_t count,
                const void *values) {}
void end_array_frame(array_file *file) {}

array_source *open_array_source(const char *path) { return NULL; }
void close_array_source(array_source *source) {}
bool read_number_attribute(const array_source *source, const char *name, double *value) {
    return false;
}
bool measure_array(const array_source *source, const char *path, array_extent *extent) {
    return false;
}
bool read_array(const array_source *source, const char *path, int rank, const span *spans,
                void *values) {
    return false;
}
char *member_name(const array_source *source, const char *group, int index) { return NULL; }

/* NOLINTEND(misc-unused-parameters) */
