/* Adding objects, and telling the kernels where they are. */
#include <stdlib.h>

#include "engine/obstacles/tree.h"
#include "engine/support/error.h"
#include "engine/support/system.h"
#include "engine/world/world.h"

#define SIZE_RANGE ((value_range){1e-6, 1e9, false})

throng_object_def throng_default_object_def(void) {
    return (throng_object_def){.radius = THRONG_AUTO, .half_extents = {1, 1, 1}};
}

static throng_status check_path(const throng_object_def *def, int dimensions) {
    if (def->path_count) REQUIRE(def->path);
    for (size_t i = 0; i < def->path_count; ++i) {
        const double *key = def->path + 4 * i;
        THRONG_TRY(throng_check_value("a time of its path", key[0], (value_range){0, 1e15, false}));
        if (i && key[0] < key[-4] + 1e-9)
            return INVALID("the times of its path must rise, and %g follows %g", key[0], key[-4]);
        THRONG_TRY(throng_check_field("a point of its path", key + 1, dimensions, MOST_COORDINATE));
    }
    return THRONG_OK;
}

static throng_status check_movement(const throng_object_def *def, int dimensions) {
    THRONG_TRY(throng_check_field("position", def->start.position, dimensions, MOST_COORDINATE));
    THRONG_TRY(throng_check_field("velocity", def->start.velocity, dimensions, 1e6));
    THRONG_TRY(throng_check_attitude(def->start.attitude, dimensions));
    THRONG_TRY(throng_check_vector("spin", def->spin, AXES, 1e6));
    THRONG_TRY(throng_check_value(
        "the orbit's radius", def->orbit_radius,
        (value_range){def->orbit_speed != 0 ? 1e-6 : 0, MOST_COORDINATE, false}));
    THRONG_TRY(throng_check_vector("the orbit's speed", &def->orbit_speed, 1, 1e6));
    THRONG_TRY(throng_check_vector("the orbit's inclination", &def->orbit_inclination, 1, M_PI));
    THRONG_TRY(throng_check_vector("the orbit's phase", &def->orbit_phase, 1, 1e6));
    if (dimensions == 2 && (def->spin[0] != 0 || def->spin[1] != 0 || def->orbit_inclination != 0))
        return INVALID("it spins or orbits out of the plane, and the world has 2 dimensions");
    return check_path(def, dimensions);
}

static bool is_box(int hit_box) { return hit_box == HIT_BOX || hit_box == HIT_AABB; }

static throng_status settle_size(throng_object_def *def, int hit_box, int dimensions) {
    double square = 0;
    for (int axis = 0; is_box(hit_box) && axis < dimensions; ++axis) {
        THRONG_TRY(throng_check_value("half_extents", def->half_extents[axis], SIZE_RANGE));
        square += def->half_extents[axis] * def->half_extents[axis];
    }
    if (def->radius == THRONG_AUTO) def->radius = square > 0 ? sqrt(square) : 1;
    THRONG_TRY(throng_check_value("radius", def->radius, SIZE_RANGE));
    if (def->radius * (1 + 1e-5) < sqrt(square))
        return INVALID("its box does not fit within its radius of %g; that must be at least %.7g",
                       def->radius, sqrt(square));
    return THRONG_OK;
}

static throng_status make_object(throng_world *world, const throng_object_def *def, size_t number) {
    scene_object *made = world->objects.items + number;
    *made = (scene_object){.def = *def, .added = world->params.step};
    made->def.path = NULL;
    made->def.label = (throng_label){0};
    made->def.hit_box = made->def.mesh = NULL;
    THRONG_TRY(throng_find_choice(CHOICE_HIT_BOX, def->hit_box, &made->hit_box));
    THRONG_TRY(check_movement(def, dimensions_of(world)));
    THRONG_TRY(settle_size(&made->def, made->hit_box, dimensions_of(world)));
    throng_normalize_attitude(def->start.attitude, made->def.start.attitude);
    THRONG_TRY(throng_take_mesh(world, def->mesh, &made->mesh));
    THRONG_TRY(throng_set_label(world->labels + THRONG_OBJECT, number, &def->label));
    if (!def->path_count) return THRONG_OK;
    double *path = calloc(def->path_count, 4 * sizeof *path);
    if (!path) return OUT_OF_MEMORY();
    made->def.path = memcpy(path, def->path, def->path_count * 4 * sizeof *path);
    return THRONG_OK;
}

throng_status throng_world_add_objects(throng_world *world, const throng_object_def *objects,
                                       size_t count, uint64_t *ids) {
    THRONG_TRY(throng_check_editable(world));
    if (!count) return THRONG_OK;
    REQUIRE(objects);
    object_set *set = &world->objects;
    if (count > MOST_OBJECTS - set->count)
        return INVALID("a world holds at most %d objects", MOST_OBJECTS);
    THRONG_TRY(throng_grow(&set->items, &set->capacity, set->count + count, sizeof *set->items));
    for (size_t i = 0; i < count; ++i) {
        const throng_status status = make_object(world, objects + i, set->count + i);
        if (status == THRONG_OK) continue;
        for (size_t made = 0; made < i; ++made)
            free((void *)set->items[set->count + made].def.path);
        return FAIL(status, "object %zu: %s", set->count + i, throng_last_error());
    }
    for (size_t i = 0; i < count; ++i) {
        set->moves |= throng_object_moves(objects + i);
        set->has_boxes |= is_box(set->items[set->count + i].hit_box);
        if (ids) ids[i] = set->count + i;
    }
    set->count += count;
    set->stale = world->agents_changed = world->needs_survey = true;
    return THRONG_OK;
}

size_t throng_world_object_count(const throng_world *world) {
    return world ? world->objects.count : 0;
}

throng_status throng_world_get_object_size(const throng_world *world, uint64_t object_id,
                                           double *radius, double *half_extents) {
    REQUIRE(radius);
    REQUIRE(half_extents);
    if (object_id >= throng_world_object_count(world))
        return INVALID("there is no object %zu in this world", (size_t)object_id);
    const scene_object *item = world->objects.items + object_id;
    *radius = item->def.radius;
    for (int axis = 0; axis < AXES; ++axis)
        half_extents[axis] = is_box(item->hit_box) ? item->def.half_extents[axis] : 0;
    return THRONG_OK;
}

static throng_status describe_object(const throng_world *world, size_t number,
                                     object_record *record, tree_node *leaf) {
    const scene_object *item = world->objects.items + number;
    *record = (object_record){.hit_box = item->hit_box, .mesh = item->mesh};
    *leaf = (tree_node){
        {INFINITY, INFINITY, INFINITY}, 0, {-INFINITY, -INFINITY, -INFINITY}, (int)number};
    for (int end = 1; end >= 0; --end) {
        throng_pose pose;
        THRONG_TRY(throng_object_pose(world, number, world->params.step + end, &pose));
        object_pose *local = record->poses + end;
        local->radius = (float)item->def.radius;
        for (int part = 0; part < 4; ++part) local->attitude[part] = (float)pose.attitude[part];
        for (int axis = 0; axis < AXES; ++axis) {
            local->at[axis] = to_local(world, axis, pose.position[axis]);
            record->velocity[axis] = (float)pose.velocity[axis];
            record->half_extents[axis] = (float)item->def.half_extents[axis];
            const float reach = local->radius * 1.0001f + fabsf(local->at[axis]) * 1e-6f;
            leaf->low[axis] = fminf(leaf->low[axis], local->at[axis] - reach);
            leaf->high[axis] = fmaxf(leaf->high[axis], local->at[axis] + reach);
        }
    }
    return THRONG_OK;
}

throng_status throng_place_objects(throng_world *world) {
    object_set *set = &world->objects;
    if (!set->count || (!set->stale && (!set->moves || set->placed == world->params.step)))
        return THRONG_OK;
    const size_t bytes = set->count * (sizeof(object_record) + 2 * sizeof(tree_node));
    if (set->stale) {
        tree_node *leaves = reallocarray(set->leaves, set->count, sizeof *leaves);
        if (!leaves) return OUT_OF_MEMORY();
        set->leaves = leaves;
        THRONG_TRY(throng_store_resize(world, BUFFER_OBJECTS, bytes, 0));
    }
    void *buffer;
    THRONG_TRY(throng_store_map(world, BUFFER_OBJECTS, true, &buffer));
    object_record *records = buffer;
    for (size_t i = 0; i < set->count; ++i)
        THRONG_TRY(describe_object(world, i, records + i, set->leaves + i));
    throng_build_tree(set->leaves, set->count, (tree_node *)(records + set->count));
    world->params.object_count = (int)set->count;
    set->placed = world->params.step;
    set->stale = false;
    return THRONG_OK;
}

void throng_free_objects(object_set *set) {
    for (size_t i = 0; i < set->count; ++i) free((void *)set->items[i].def.path);
    free(set->items);
    free(set->leaves);
}
