/* An HDF5 file as named arrays and attributes. Numbers are doubles in memory, and a text is a fixed
 * count of bytes that ends in zeros. */
#ifndef THRONG_BENCH_RECORDING_ARRAYS_H
#define THRONG_BENCH_RECORDING_ARRAYS_H

#include "bench/recording/reader.h"

/* NULL, or why this build can do none of the rest. */
extern const char *const hdf5_is_missing;

/* Writing. After the first failure all calls do nothing, and array_file_error() has its errno. */
typedef struct array_file array_file;
typedef struct stored_array stored_array;

/* NULL if memory ran out. */
array_file *create_array_file(const char *path);
int array_file_error(const array_file *file);
/* Frees it, and returns the errno of its first failure, or 0. */
int close_array_file(array_file *file);

void write_text_attribute(array_file *file, const char *name, const char *text);
void write_number_attribute(array_file *file, const char *name, stored_type type, double value);

typedef struct {
    size_t frames;    /* the most that it will get, or 0 for an array that has no frames */
    size_t count;     /* bodies, or 0 for a single number in each frame */
    size_t text_size; /* bytes */
} array_shape;

stored_array *add_array(array_file *file, const array_def *def, array_shape shape);
/* Of the current frame, if the array has frames. */
void write_rows(array_file *file, stored_array *array, size_t first, size_t count,
                const void *values);
/* All arrays with frames must have got their rows. */
void end_array_frame(array_file *file);

/* Reading. Each call returns false if the file lacks the thing, or has it in another form. */
typedef struct array_source array_source;

array_source *open_array_source(const char *path);
void close_array_source(array_source *source); /* accepts NULL */

bool read_number_attribute(const array_source *source, const char *name, double *value);

typedef struct {
    int rank;
    size_t sizes[3];
    size_t text_size; /* 0 for numbers */
} array_extent;

bool measure_array(const array_source *source, const char *path, array_extent *extent);
/* A span for each of its axes. */
bool read_array(const array_source *source, const char *path, int rank, const span *spans,
                void *values);

/* The name of a group's nth member, from malloc; NULL past the last. */
char *member_name(const array_source *source, const char *group, int index);

#endif
