#include <errno.h>
#include <hdf5.h>
#include <stdlib.h>
#include <string.h>

#include "bench/recording/arrays.h"

/* A chunk is one frame of up to so many bodies. Where bodies are few it is several frames, which
 * are gathered first, since a call of the library costs more than a step of a small world. */
enum { MOST_CHUNK_BODIES = 8192, GATHERED_NUMBERS = 8192, MOST_GATHERED_FRAMES = 256 };

const char *const hdf5_is_missing = NULL;

struct stored_array {
    hid_t set, memory_type;
    int rank;
    hsize_t sizes[3];
    size_t width, row;   /* numbers for a body, and for a frame */
    size_t chunk_frames; /* 0 without frames */
    double *gathered;
    stored_array *next;
};

struct array_file {
    hid_t id;
    size_t frames;
    stored_array *arrays;
    int error;
};

static int64_t checked(array_file *file, int64_t result) {
    if (result < 0 && !file->error) file->error = errno ? errno : EIO;
    return result;
}

array_file *create_array_file(const char *path) {
    array_file *file = calloc(1, sizeof *file);
    if (!file) return NULL;
    /* At exit the library would close again a file that a full disk kept open, and crash. */
    H5dont_atexit();
    H5Eset_auto2(H5E_DEFAULT, NULL, NULL);
    const hid_t access = H5Pcreate(H5P_FILE_ACCESS);
    /* Without a cache, rows go straight to their place in the file. */
    H5Pset_cache(access, 0, 0, 0, 0);
    errno = 0;
    file->id = checked(file, H5Fcreate(path, H5F_ACC_TRUNC, H5P_DEFAULT, access));
    H5Pclose(access);
    return file;
}

int array_file_error(const array_file *file) { return file->error; }

static hid_t text_type(size_t size) {
    const hid_t type = H5Tcopy(H5T_C_S1);
    H5Tset_size(type, size);
    H5Tset_cset(type, H5T_CSET_UTF8);
    return type;
}

static hid_t number_type(stored_type type) {
    const hid_t types[] = {[STORED_BYTE] = H5T_STD_U8LE,
                           [STORED_WHOLE] = H5T_STD_I64LE,
                           [STORED_FLOAT] = H5T_IEEE_F32LE,
                           [STORED_DOUBLE] = H5T_IEEE_F64LE};
    return types[type];
}

static void write_attribute(array_file *file, hid_t owner, const char *name, hid_t stored,
                            hid_t given, const void *value) {
    if (file->error) return;
    const hid_t space = H5Screate(H5S_SCALAR);
    const hid_t attribute =
        checked(file, H5Acreate2(owner, name, stored, space, H5P_DEFAULT, H5P_DEFAULT));
    checked(file, H5Awrite(attribute, given, value));
    H5Aclose(attribute);
    H5Sclose(space);
}

/* Of variable length, which h5py gives as a str. */
static void write_text(array_file *file, hid_t owner, const char *name, const char *text) {
    const hid_t type = text_type(H5T_VARIABLE);
    write_attribute(file, owner, name, type, type, &text);
    H5Tclose(type);
}

void write_text_attribute(array_file *file, const char *name, const char *text) {
    write_text(file, file->id, name, text);
}

void write_number_attribute(array_file *file, const char *name, stored_type type, double value) {
    write_attribute(file, file->id, name, number_type(type), H5T_NATIVE_DOUBLE, &value);
}

static size_t least(size_t a, size_t b) { return a < b ? a : b; }

/* Gives the array its axes, and returns the properties that it is created with. */
static hid_t lay_out(stored_array *array, array_shape shape) {
    if (shape.frames) array->sizes[array->rank++] = 0;
    if (shape.count) array->sizes[array->rank++] = shape.count;
    if (array->width > 1) array->sizes[array->rank++] = array->width;
    const hid_t creation = H5Pcreate(H5P_DATASET_CREATE);
    H5Pset_fill_time(creation, shape.frames ? H5D_FILL_TIME_NEVER : H5D_FILL_TIME_ALLOC);
    H5Pset_obj_track_times(creation, false);
    if (!shape.frames) return creation;

    array->chunk_frames =
        least(least(shape.frames, MOST_GATHERED_FRAMES), 1 + GATHERED_NUMBERS / array->row);
    const size_t pieces = 1 + shape.count / MOST_CHUNK_BODIES;
    const hsize_t chunk[] = {array->chunk_frames, (shape.count + pieces - 1) / pieces,
                             array->width};
    H5Pset_chunk(creation, array->rank, chunk);
    return creation;
}

stored_array *add_array(array_file *file, const array_def *def, array_shape shape) {
    stored_array *array = file->error ? NULL : calloc(1, sizeof *array);
    if (checked(file, array ? 0 : -1) < 0) return NULL;
    const bool is_text = def->type == STORED_TEXT;
    *array = (stored_array){.memory_type =
                                is_text ? text_type(shape.text_size) : H5Tcopy(H5T_NATIVE_DOUBLE),
                            .width = (size_t)def->width,
                            .row = (shape.count ? shape.count : 1) * (size_t)def->width,
                            .next = file->arrays};
    file->arrays = array;

    const hid_t creation = lay_out(array, shape), link = H5Pcreate(H5P_LINK_CREATE);
    const hsize_t limits[] = {H5S_UNLIMITED, array->sizes[1], array->sizes[2]};
    const hid_t space = H5Screate_simple(array->rank, array->sizes, shape.frames ? limits : NULL);
    H5Pset_create_intermediate_group(link, true);
    array->set = checked(file, H5Dcreate2(file->id, def->path,
                                          is_text ? array->memory_type : number_type(def->type),
                                          space, link, creation, H5P_DEFAULT));
    if (def->unit) write_text(file, array->set, "units", def->unit);
    H5Sclose(space);
    H5Pclose(link);
    H5Pclose(creation);
    if (array->chunk_frames > 1) {
        array->gathered = calloc(array->chunk_frames * array->row, sizeof *array->gathered);
        checked(file, array->gathered ? 0 : -1);
    }
    return array;
}

static void write_block(array_file *file, stored_array *array, const hsize_t *start,
                        const hsize_t *sizes, const void *values) {
    errno = 0;
    if (array->chunk_frames && array->sizes[0] < start[0] + sizes[0]) {
        array->sizes[0] = start[0] + sizes[0];
        checked(file, H5Dset_extent(array->set, array->sizes));
    }
    const hid_t whole = H5Dget_space(array->set),
                block = H5Screate_simple(array->rank, sizes, NULL);
    H5Sselect_hyperslab(whole, H5S_SELECT_SET, start, NULL, sizes, NULL);
    checked(file, H5Dwrite(array->set, array->memory_type, block, whole, H5P_DEFAULT, values));
    H5Sclose(block);
    H5Sclose(whole);
}

void write_rows(array_file *file, stored_array *array, size_t first, size_t count,
                const void *values) {
    if (file->error) return;
    const hsize_t start[] = {file->frames, first, 0}, sizes[] = {1, count, array->width};
    if (array->gathered)
        memcpy(array->gathered + file->frames % array->chunk_frames * array->row +
                   first * array->width,
               values, count * array->width * sizeof(double));
    else
        write_block(file, array, start + !array->chunk_frames, sizes + !array->chunk_frames,
                    values);
}

static void write_gathered(array_file *file, stored_array *array, size_t frames) {
    const hsize_t start[] = {file->frames - frames, 0, 0};
    const hsize_t sizes[] = {frames, array->sizes[1], array->sizes[2]};
    if (frames && !file->error) write_block(file, array, start, sizes, array->gathered);
}

void end_array_frame(array_file *file) {
    file->frames += 1;
    for (stored_array *array = file->arrays; array; array = array->next)
        if (array->gathered && file->frames % array->chunk_frames == 0)
            write_gathered(file, array, array->chunk_frames);
}

int close_array_file(array_file *file) {
    for (stored_array *array; (array = file->arrays); free(array)) {
        if (array->gathered) write_gathered(file, array, file->frames % array->chunk_frames);
        checked(file, H5Dclose(array->set));
        H5Tclose(array->memory_type);
        free(array->gathered);
        file->arrays = array->next;
    }
    checked(file, H5Fclose(file->id));
    const int error = file->error;
    free(file);
    return error;
}
