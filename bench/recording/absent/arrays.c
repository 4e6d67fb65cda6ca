/* For a build without HDF5. No file opens, so the rest is never reached. */
#include "bench/recording/arrays.h"

const char *const hdf5_is_missing = "this throng was built without HDF5 (libhdf5-dev)";

array_file *create_array_file(const char *) { return NULL; }
int array_file_error(const array_file *) { return 0; }
int close_array_file(array_file *) { return 0; }
void write_text_attribute(array_file *, const char *, const char *) {}
void write_number_attribute(array_file *, const char *, stored_type, double) {}
stored_array *add_array(array_file *, const array_def *, array_shape) { return NULL; }
void write_rows(array_file *, stored_array *, size_t, size_t, const void *) {}
void end_array_frame(array_file *) {}

array_source *open_array_source(const char *) { return NULL; }
void close_array_source(array_source *) {}
bool read_number_attribute(const array_source *, const char *, double *) { return false; }
bool measure_array(const array_source *, const char *, array_extent *) { return false; }
bool read_array(const array_source *, const char *, int, const span *, void *) { return false; }
char *member_name(const array_source *, const char *, int) { return NULL; }
