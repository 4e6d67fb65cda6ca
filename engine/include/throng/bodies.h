/* Objects and waypoints, and what they have in common with agents. See docs/objects.md.
 *
 * An attitude is a quaternion (w, x, y, z) that turns the body's frame into the world's. The body
 * has x ahead, y to the left and z up. In the plane, every z and every turn but that about z is 0.
 */
#ifndef THRONG_BODIES_H
#define THRONG_BODIES_H

#include <throng/agents.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum { THRONG_AGENT, THRONG_OBJECT, THRONG_WAYPOINT } throng_body_kind;

/* Objects and waypoints each count from 0. */
typedef struct {
    throng_body_kind kind;
    uint64_t id;
} throng_body;

typedef struct {
    double position[3], velocity[3], attitude[4];
} throng_pose;

/* R = Rz(heading) Ry(pitch) Rx(roll). */
void throng_attitude_from_angles(double roll, double pitch, double heading, double attitude[4]);

throng_status throng_world_get_poses(throng_world *world, const throng_body *bodies, size_t count,
                                     throng_pose *poses);

/* Four numbers an agent. */
throng_status throng_world_set_attitudes(throng_world *world, const throng_agent_id *ids,
                                         size_t count, const double *attitudes);

#define THRONG_DEFAULT_NAME_SIZE 32

/* Of a body that was given none, such as "alpha001". */
void throng_default_name(throng_body body, char name[THRONG_DEFAULT_NAME_SIZE]);

/* The name is never NULL. A default one is valid until the next call of this. */
throng_status throng_world_get_label(throng_world *world, throng_body body, throng_label *label);

/* Its triangles in its own frame, for a radius of 1: nine floats each. The count is 0 without a
 * mesh. Valid as long as the world. */
throng_status throng_world_get_mesh(throng_world *world, throng_body body, const float **triangles,
                                    size_t *count);

/* Changes the pose that the object's other fields give it, that many seconds after it was added. It
 * may be asked for any time, and more than once. A velocity that it leaves follows from the
 * positions. */
typedef void throng_script(void *context, double time, throng_pose *pose);

/* A body that agents sense and avoid, and that nothing pushes. Its movements add up. */
typedef struct {
    throng_label label;
    const char *hit_box;    /* as an agent's */
    double radius;          /* THRONG_AUTO: 1, or for a box half its diagonal */
    double half_extents[3]; /* of a box */
    const char *mesh;

    throng_pose start; /* it keeps that velocity */
    double spin[3];    /* rad/s about the world's axes */
    /* A circle round `start`, from the +x side toward +y and tilted about x. The object turns with
     * it. */
    double orbit_radius, orbit_speed, orbit_inclination, orbit_phase;
    /* Offsets from `start` as (time, x, y, z), with rising times, joined by straight lines. */
    const double *path;
    size_t path_count;
    throng_script *script;
    void *context;
} throng_object_def;

throng_object_def throng_default_object_def(void);

/* Objects stay for the life of the world. `ids` may be NULL. */
throng_status throng_world_add_objects(throng_world *world, const throng_object_def *objects,
                                       size_t count, uint64_t *ids);
size_t throng_world_object_count(const throng_world *world);

/* Its bounding radius, and three half extents, which are 0 unless it is a box. */
throng_status throng_world_get_object_size(const throng_world *world, uint64_t object_id,
                                           double *radius, double *half_extents);

typedef struct {
    throng_agent_id agent;
    double priority; /* the highest comes first */
} throng_owner;

typedef struct {
    throng_label label;
    double position[3], radius;
    const throng_owner *owners; /* with none, it is open to every agent at priority 0 */
    size_t owner_count;
} throng_waypoint_def;

/* An agent achieves all its waypoints, and then goes to its goal if it has one. A new waypoint
 * wakes an agent that has arrived. `ids` may be NULL. */
throng_status throng_world_add_waypoints(throng_world *world, const throng_waypoint_def *waypoints,
                                         size_t count, uint64_t *ids);

/* Replaces the owners. Those that stay keep what they have achieved. */
throng_status throng_world_set_owners(throng_world *world, uint64_t waypoint_id,
                                      const throng_owner *owners, size_t count);
throng_status throng_world_remove_waypoint(throng_world *world, uint64_t waypoint_id);

/* Those that were ever added. */
size_t throng_world_waypoint_count(const throng_world *world);

/* Valid until its owners change. Fails for one that was removed. */
throng_status throng_world_get_waypoint(const throng_world *world, uint64_t waypoint_id,
                                        throng_waypoint_def *def);

#ifdef __cplusplus
}
#endif

#endif
