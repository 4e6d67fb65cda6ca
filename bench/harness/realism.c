/* The crowd with each optional part of the step, beside the plain ORCA step of the same round. */
#include "bench/harness/grid.h"

#define AGENTS(key, value) {"agent_defaults." key, value}
#define NOISY AGENTS("sensor", "noisy"), AGENTS("detection_radius", "2")
#define EVENTS {"events.warning_distance", "0.5"}

static const variant variants[] = {
    {"noisy+kinematic", 2, {NOISY, AGENTS("motion", "kinematic")}},
    {"noisy+kinematic+events", 2, {NOISY, AGENTS("motion", "kinematic"), EVENTS}},
    {"noisy", 2, {NOISY}},
    {"noisy-2Hz", 2, {NOISY, AGENTS("sample_frequency", "2")}},
    {"kinematic", 2, {AGENTS("motion", "kinematic")}},
    {"car", 2, {AGENTS("motion", "car")}},
    {"warnings", 2, {EVENTS, {"events.detections", "false"}}},
    {"waypoints",
     2,
     {{"waypoints", "[{\"placement\": {\"type\": \"ring\", \"count\": 4, \"radius\": 1000}}]"}}},
    {"boids", 2, {AGENTS("behavior", "boids")}},
    {"coordination", 2, {{"coordination", "graph"}}},
    {"noisy+kinematic", 3, {NOISY, AGENTS("motion", "kinematic")}},
    {"aeroplane", 3, {AGENTS("motion", "aeroplane")}},
    {"quadcopter", 3, {AGENTS("motion", "quadcopter")}},
    {"ar-drone-rotors", 3, {AGENTS("motion", "ar-drone-rotors")}},
    {"coordination", 3, {{"coordination", "graph"}}}};

const variant *realism_variant(size_t index) {
    return index < sizeof variants / sizeof variants[0] ? variants + index : NULL;
}
