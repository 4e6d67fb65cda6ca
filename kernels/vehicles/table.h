/* The ways in which an agent can move. Each has a name, the prefix of its drive function, the
 * dimensions that it is for (0 for both), the words that its controller keeps, and a summary. The
 * first is the default. Shared with the host, which has their parameters' defaults. */
#ifndef THRONG_KERNELS_VEHICLES_TABLE_H
#define THRONG_KERNELS_VEHICLES_TABLE_H

// clang-format off
#define THRONG_MOTIONS(X)                                                                          \
    X("holonomic", holonomic, 0, 0, "takes up any velocity at once, or within max_acceleration")   \
    X("single-integrator", single_integrator, 0, 0, "its input is its velocity")                   \
    X("double-integrator", double_integrator, 0, 0, "its input is its acceleration")               \
    X("kinematic", kinematic, 0, 0, "moves along its nose, and turns that toward the command")     \
    X("pid", pid, 0, 6, "the same, with a PID on the errors of speed, pitch and yaw")              \
    X("unicycle", unicycle, 2, 0, "drives arcs, and turns on the spot")                            \
    X("differential-drive", differential_drive, 2, 0, "a unicycle whose inputs speed up two wheels") \
    X("car", car, 2, 0, "drives forward on arcs no tighter than its steering allows")              \
    X("aeroplane", aeroplane, 0, 0, "a Dubins aeroplane, which circles when it is idle")           \
    X("quadcopter", quadcopter, 3, 1, "a rigid body under LQR")                                    \
    X("ar-drone", ar_drone, 3, 1, "the quadcopter with an AR.Drone's mass")                        \
    X("ar-drone-inertia", ar_drone_inertia, 3, 1, "with its measured inertia too")                 \
    X("ar-drone-rotors", ar_drone_rotors, 3, 1, "with LQR on the speeds of its four rotors")
// clang-format on

#define MOTION_ID(name, prefix, dimensions, words, summary) MOTION_##prefix,
enum { THRONG_MOTIONS(MOTION_ID) MOTION_COUNT };
#undef MOTION_ID

#define GRAVITY 9.81f

/* Of a multirotor under LQR: metres of position error that weigh as much as 1 m/s. */
#define MULTIROTOR_LAG 1.48f

#endif
