#include <hdf5.h>
#include <stdlib.h>
#include <string.h>

#include "bench/recording/arrays.h"

enum { CHUNK_CACHE_BYTES = 1 << 20 };

struct array_source {
    hid_t id;
};

array_source *open_array_source(const char *path) {
    H5Eset_auto2(H5E_DEFAULT, NULL, NULL);
    const hid_t access = H5Pcreate(H5P_FILE_ACCESS);
    /* With a cache, one agent's path would bring in the whole chunk of every frame. */
    H5Pset_cache(access, 0, 0, 0, 0);
    const hid_t id = H5Fopen(path, H5F_ACC_RDONLY, access);
    H5Pclose(access);
    array_source *source = id < 0 ? NULL : malloc(sizeof *source);
    if (source)
        source->id = id;
    else
        H5Fclose(id);
    return source;
}

void close_array_source(array_source *source) {
    if (source) H5Fclose(source->id);
    free(source);
}

bool read_number_attribute(const array_source *source, const char *name, double *value) {
    const hid_t attribute = H5Aopen(source->id, name, H5P_DEFAULT), space = H5Aget_space(attribute);
    const bool read = H5Sget_simple_extent_npoints(space) == 1 &&
                      H5Aread(attribute, H5T_NATIVE_DOUBLE, value) >= 0;
    H5Sclose(space);
    H5Aclose(attribute);
    return read;
}

bool measure_array(const array_source *source, const char *path, array_extent *extent) {
    const hid_t set = H5Dopen2(source->id, path, H5P_DEFAULT);
    const hid_t space = H5Dget_space(set), type = H5Dget_type(set);
    hsize_t sizes[H5S_MAX_RANK];
    *extent = (array_extent){.rank = H5Sget_simple_extent_dims(space, sizes, NULL)};
    const bool fits = extent->rank > 0 && extent->rank <= 3 && H5Tis_variable_str(type) == 0;
    for (int axis = 0; fits && axis < extent->rank; ++axis) extent->sizes[axis] = sizes[axis];
    if (H5Tget_class(type) == H5T_STRING) extent->text_size = H5Tget_size(type);
    H5Tclose(type);
    H5Sclose(space);
    H5Dclose(set);
    return fits;
}

bool read_array(const array_source *source, const char *path, int rank, const span *spans,
                void *values) {
    hsize_t start[3], stride[3], sizes[3];
    for (int axis = 0; axis < rank; ++axis) {
        start[axis] = spans[axis].first;
        stride[axis] = spans[axis].stride;
        sizes[axis] = spans[axis].count;
    }
    /* Without a cache, each of a sample of the bodies would be a read of its own. */
    const hid_t access = H5Pcreate(H5P_DATASET_ACCESS);
    if (rank > 1 && spans[1].stride > 1)
        H5Pset_chunk_cache(access, 1, CHUNK_CACHE_BYTES, H5D_CHUNK_CACHE_W0_DEFAULT);
    const hid_t set = H5Dopen2(source->id, path, access), type = H5Dget_type(set);
    H5Pclose(access);
    const hid_t whole = H5Dget_space(set), block = H5Screate_simple(rank, sizes, NULL);
    const bool read = H5Sget_simple_extent_ndims(whole) == rank &&
                      H5Sselect_hyperslab(whole, H5S_SELECT_SET, start, stride, sizes, NULL) >= 0 &&
                      H5Dread(set, H5Tget_class(type) == H5T_STRING ? type : H5T_NATIVE_DOUBLE,
                              block, whole, H5P_DEFAULT, values) >= 0;
    H5Sclose(block);
    H5Sclose(whole);
    H5Tclose(type);
    H5Dclose(set);
    return read;
}

char *member_name(const array_source *source, const char *group, int index) {
    char name[256];
    const ssize_t length = H5Lget_name_by_idx(source->id, group, H5_INDEX_NAME, H5_ITER_INC,
                                              (hsize_t)index, name, sizeof name, H5P_DEFAULT);
    return length < 0 ? NULL : strdup(name);
}
