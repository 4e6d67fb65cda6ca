/* Attitudes as unit quaternions, which map the body frame to the world's. In the plane, only w and
 * z are not zero. */
#ifndef THRONG_KERNELS_LANES_ATTITUDE_H
#define THRONG_KERNELS_LANES_ATTITUDE_H

#include "kernels/lanes/angle.h"
#include "kernels/lanes/basis.h"

typedef struct {
    floatw w, x, y, z;
} quatw;

/* About the body's x, y and z. */
typedef struct {
    floatw roll, pitch, yaw;
} anglesw;

KERNEL quatw quat_product(quatw a, quatw b) {
    const quatw both = {a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z,
                        a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
                        a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
                        a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w};
    return both;
}

KERNEL floatw quat_square(quatw q) {
    return (q.w * q.w + q.z * q.z) IN_SPACE(+(q.x * q.x + q.y * q.y));
}

KERNEL quatw quat_scale(quatw q, floatw by) {
    const quatw scaled = {q.w * by, q.x * by, q.y * by, q.z * by};
    return scaled;
}

KERNEL quatw quat_unit(quatw q) {
    return quat_scale(q, 1.0f / sqrtw(maxw(quat_square(q), splat(TINY))));
}

/* The same for one that only rounding has taken off its length, without a root or a division. */
KERNEL quatw near_unit(quatw q) { return quat_scale(q, 1.5f - 0.5f * quat_square(q)); }

KERNEL quatw quat_choose(maskw mask, quatw yes, quatw no) {
    const quatw chosen = {choose(mask, yes.w, no.w), choose(mask, yes.x, no.x),
                          choose(mask, yes.y, no.y), choose(mask, yes.z, no.z)};
    return chosen;
}

KERNEL basisw basis_of(quatw q) {
    basisw body;
    body.x = VEC(1.0f - 2.0f * (q.y * q.y + q.z * q.z), 2.0f * (q.x * q.y + q.w * q.z),
                 2.0f * (q.x * q.z - q.w * q.y));
    body.y = VEC(2.0f * (q.x * q.y - q.w * q.z), 1.0f - 2.0f * (q.x * q.x + q.z * q.z),
                 2.0f * (q.y * q.z + q.w * q.x));
    IN_SPACE(body.z = VEC(2.0f * (q.x * q.z + q.w * q.y), 2.0f * (q.y * q.z - q.w * q.x),
                          1.0f - 2.0f * (q.x * q.x + q.y * q.y));)
    return body;
}

KERNEL vecw nose_of(quatw q) { return basis_of(q).x; }

KERNEL bearingw bearing_at(floatw radians) { return bearing_of(heading_from(radians)); }

KERNEL anglesw yaw_only(floatw yaw) {
    const anglesw angles = {splat(0.0f), splat(0.0f), yaw};
    return angles;
}

/* After turning at these body rates for that long. */
KERNEL quatw turned(quatw q, anglesw rates, float seconds) {
#if DIMENSIONS == 2
    const bearingw halved = bearing_at(rates.yaw * (0.5f * seconds));
    const quatw turn = {halved.cos, splat(0.0f), splat(0.0f), halved.sin};
#else
    const floatw rate =
        sqrtw(rates.roll * rates.roll + rates.pitch * rates.pitch + rates.yaw * rates.yaw);
    const bearingw halved = bearing_at(rate * (0.5f * seconds));
    const floatw scale = halved.sin / maxw(rate, splat(TINY));
    const quatw turn = {halved.cos, rates.roll * scale, rates.pitch * scale, rates.yaw * scale};
#endif
    return near_unit(quat_product(q, turn));
}

/* R = Rz(yaw) Ry(pitch) Rx(roll), so a positive pitch lowers the nose. */
KERNEL quatw attitude_from(anglesw euler) {
    const bearingw roll = bearing_at(euler.roll * 0.5f), pitch = bearing_at(euler.pitch * 0.5f),
                   yaw = bearing_at(euler.yaw * 0.5f);
    const floatw none = splat(0.0f);
    const quatw about_x = {roll.cos, roll.sin, none, none},
                about_y = {pitch.cos, none, pitch.sin, none},
                about_z = {yaw.cos, none, none, yaw.sin};
    return quat_product(quat_product(about_z, about_y), about_x);
}

KERNEL anglesw euler_angles(quatw q) {
    const floatw left_up = 2.0f * (q.y * q.z + q.w * q.x),
                 up_up = 1.0f - 2.0f * (q.x * q.x + q.y * q.y);
    const vecw nose = nose_of(q);
    const anglesw euler = {
        atan2w(left_up, up_up),
        atan2w(2.0f * (q.w * q.y - q.x * q.z), sqrtw(left_up * left_up + up_up * up_up)),
        atan2w(nose.y, nose.x)};
    return euler;
}

KERNEL floatw level_length(vecw a) { return sqrtw(a.x * a.x + a.y * a.y); }

/* The pitch and yaw that take the x axis to a direction. Both are 0 for none. */
KERNEL anglesw angles_toward(vecw way) {
    anglesw angles = yaw_only(atan2w(way.y, way.x));
    IN_SPACE(angles.pitch = -atan2w(way.z, level_length(way));)
    return angles;
}

#endif
