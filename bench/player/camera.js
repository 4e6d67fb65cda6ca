/* A parallel projection: from above in the plane, and from any side in space. */
/* exported Camera, boundsOf, cornersOf */

/** @typedef {{low: number[], high: number[]}} Bounds */

/** Round all that happens. A few agents that are very far off are left out.
 * @param {Recording} recording
 * @returns {Bounds} */
function boundsOf({dimensions, pitch, agents, objects, waypoints, obstaclePoints}) {
    if (pitch) {
        const high = [pitch[0] / 2 + 3, pitch[1] / 2 + 2, 0];
        return {low: high.map((x) => -x), high};
    }
    const low = [0, 0, 0], high = [0, 0, 0];
    const largest = (/** @type {number} */ a, /** @type {number} */ b) => Math.max(a, b);
    const margin = agents.radii.reduce(largest, 0) || 1;
    for (let axis = 0; axis < dimensions; ++axis) {
        const onAxis = (/** @type {number} */ _, /** @type {number} */ i) => i % dimensions === axis;
        const values = agents.positions.filter(onAxis);
        let least = Infinity, most = -Infinity;
        for (const points of [objects.positions, waypoints.positions, obstaclePoints]) {
            for (const x of points.filter(onAxis)) [least, most] = [Math.min(least, x), Math.max(most, x)];
        }
        const sample = values.filter((_, i) => values.length < 1e5 || i % 97 === 0).sort();
        const cut = Math.floor(sample.length / 200);
        const from = sample[cut], to = sample[sample.length - 1 - cut];
        const reach = 10 * (to - from + margin);
        for (const x of values) {
            if (x < least && x >= from - reach) least = x;
            if (x > most && x <= to + reach) most = x;
        }
        [low[axis], high[axis]] = least <= most ? [least - margin, most + margin] : [-1, 1];
    }
    return {low, high};
}

/** The eight corners, where each bit of the index chooses an end of an axis.
 * @param {Bounds} bounds */
function cornersOf({low, high}) {
    return [0, 1, 2, 3, 4, 5, 6, 7].map((i) => low.map((x, axis) => (i >> axis) & 1 ? high[axis] : x));
}

class Camera {
    /** @param {Bounds} bounds
     * @param {number} dimensions */
    constructor(bounds, dimensions) {
        this.bounds = bounds;
        this.inSpace = dimensions === 3;
        this.width = this.height = 1;
        /** Pixels a metre, now and when all is in view. */
        this.scale = this.fittedScale = 1;
        this.yaw = this.elevation = 0;
        this.target = this.right = this.up = this.toward = [0, 0, 0];
        this.fit();
    }

    fit() {
        const {low, high} = this.bounds;
        this.target = low.map((x, axis) => (x + high[axis]) / 2);
        this.yaw = this.inSpace ? Math.PI / 6 : 0;
        this.elevation = this.inSpace ? Math.PI / 6 : Math.PI / 2;
        this.rotate(0, 0);
        this.scale = 1;
        const corners = cornersOf(this.bounds).map((corner) => this.pixelOf(corner));
        const size = (/** @type {number} */ axis) =>
            Math.max(...corners.map((at) => at[axis])) - Math.min(...corners.map((at) => at[axis]));
        this.scale = this.fittedScale = 0.94 * Math.min(this.width / size(0), this.height / size(1));
    }

    /** @param {number} yaw
     * @param {number} elevation */
    rotate(yaw, elevation) {
        this.yaw += yaw;
        this.elevation = Math.max(-Math.PI / 2, Math.min(this.elevation + elevation, Math.PI / 2));
        const c = Math.cos(this.yaw), s = Math.sin(this.yaw);
        const level = Math.cos(this.elevation), rise = Math.sin(this.elevation);
        this.right = [c, s, 0];
        this.up = [-s * rise, c * rise, level];
        this.toward = [s * level, -c * level, rise];
    }

    /** Moves the picture by so many pixels.
     * @param {number} x
     * @param {number} y */
    pan(x, y) {
        this.target = this.target.map(
            (at, axis) => at + (y * this.up[axis] - x * this.right[axis]) / this.scale);
    }

    /** What is at that pixel stays there.
     * @param {number} factor */
    zoom(factor, x = this.width / 2, y = this.height / 2) {
        this.pan(this.width / 2 - x, this.height / 2 - y);
        this.scale = Math.max(this.fittedScale / 1e4, Math.min(this.scale * factor, this.fittedScale * 1e5));
        this.pan(x - this.width / 2, y - this.height / 2);
    }

    /** Gives each place its pixel, and its metres toward the eye.
     * @param {ArrayLike<number>} places
     * @param {Float64Array | number[]} pixels */
    project(places, pixels) {
        const {target, right, up, toward, scale, width, height} = this;
        for (let i = 0; i < places.length; i += 3) {
            const x = places[i] - target[0], y = places[i + 1] - target[1], z = places[i + 2] - target[2];
            pixels[i] = width / 2 + scale * (x * right[0] + y * right[1]);
            pixels[i + 1] = height / 2 - scale * (x * up[0] + y * up[1] + z * up[2]);
            pixels[i + 2] = x * toward[0] + y * toward[1] + z * toward[2];
        }
    }

    /** @param {ArrayLike<number>} place of two or three numbers */
    pixelOf(place) {
        const pixel = [0, 0, 0];
        this.project([place[0], place[1], place[2] || 0], pixel);
        return pixel;
    }
}
