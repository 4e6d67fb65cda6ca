/* The recording as player.c packs it, and its state at any moment. Places are relative to the
 * origin. Arrays with frames go by frame, then body, then component. */
/* exported ARRIVED, STUCK, GONE, COLLIDED, IDLE, loadRecording, momentAt, placeBodies, facing, turn */

const ARRIVED = 1, STUCK = 2, GONE = 4, COLLIDED = 8, IDLE = 16;

/** @typedef {{bytes: string, unit: number} | null} Packed */
/** @typedef {ReturnType<typeof loadBodies>} Bodies */
/** @typedef {ReturnType<typeof loadRecording>} Recording */
/** Between two frames, and nearest to one of them.
 * @typedef {{time: number, before: number, after: number, share: number, nearest: number}} Moment */

/** What is missing is empty.
 * @param {Packed} packed */
function bufferOf(packed) {
    const text = atob(packed ? packed.bytes : '');
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; ++i) bytes[i] = text.charCodeAt(i);
    return bytes.buffer;
}

/** Beside a vehicle, an agent without a front has an attitude too, which is never turned.
 * @param {Int16Array} attitudes
 * @param {number} count */
function findFronts(attitudes, count) {
    const fronts = new Uint8Array(count);
    for (let at = 0; at < attitudes.length; at += 4) {
        if (attitudes[at + 1] || attitudes[at + 2] || attitudes[at + 3]) fronts[at / 4 % count] = 1;
    }
    return fronts;
}

/** @param {Record<string, any>} packed */
function loadBodies(packed) {
    const attitudes = new Int16Array(bufferOf(packed.attitudes));
    return {
        count: Number(packed.count),
        recorded: Number(packed.recorded),
        names: /** @type {string[]} */ (packed.names),
        colors: /** @type {string[]} */ (packed.colors),
        ids: new Float64Array(bufferOf(packed.ids)),
        radii: new Float32Array(bufferOf(packed.radii)),
        halfExtents: new Float32Array(bufferOf(packed.halfExtents)),
        goals: new Float32Array(bufferOf(packed.goals)),
        teams: new Uint8Array(bufferOf(packed.teams)),
        positions: new Float32Array(bufferOf(packed.positions)),
        velocities: new Int16Array(bufferOf(packed.velocities)),
        velocityUnit: packed.velocities ? Number(packed.velocities.unit) : 0,
        attitudes,
        fronts: findFronts(attitudes, packed.count),
        statuses: new Uint8Array(bufferOf(packed.statuses)),
        roles: new Uint8Array(bufferOf(packed.roles)),
        /** Three numbers a body, as placeBodies() and the camera last left them. */
        places: new Float64Array(3 * packed.count),
        pixels: new Float64Array(3 * packed.count),
    };
}

/** @param {string} text */
function loadRecording(text) {
    const packed = JSON.parse(text);
    return {
        dimensions: Number(packed.dimensions),
        origin: /** @type {number[]} */ (packed.origin),
        agentsInRun: Number(packed.agentsInRun),
        recordedFrames: Number(packed.recordedFrames),
        /** Its length, its width and that of a goal. */
        pitch: /** @type {number[] | null} */ (packed.pitch),
        times: new Float64Array(bufferOf(packed.times)),
        arrived: new Float64Array(bufferOf(packed.arrived)),
        contacts: new Float64Array(bufferOf(packed.contacts)),
        obstacleContacts: new Float64Array(bufferOf(packed.obstacleContacts)),
        homeGoals: new Float64Array(bufferOf(packed.homeGoals)),
        awayGoals: new Float64Array(bufferOf(packed.awayGoals)),
        agents: loadBodies(packed.agents),
        objects: loadBodies(packed.objects),
        waypoints: loadBodies(packed.waypoints),
        /** A polygon has a count of vertices. A solid has a radius, and two corners. */
        obstacleSizes: new Float32Array(bufferOf(packed.obstacles.sizes)),
        obstaclePoints: new Float32Array(bufferOf(packed.obstacles.points)),
    };
}

/** @param {Float64Array} times
 * @param {number} time
 * @returns {Moment} */
function momentAt(times, time) {
    const next = times.findIndex((frameTime) => frameTime > time);
    const after = next < 0 ? times.length - 1 : next;
    const before = next < 0 ? after : Math.max(after - 1, 0);
    const share = after > before ? (time - times[before]) / (times[after] - times[before]) : 0;
    return {time, before, after, share, nearest: share < 0.5 ? before : after};
}

/** Bodies move straight from one frame to the next.
 * @param {Bodies} bodies
 * @param {number} dimensions
 * @param {{before: number, after: number, share: number}} moment */
function placeBodies({count, positions, places}, dimensions, {before, after, share}) {
    let from = before * count * dimensions, to = after * count * dimensions;
    for (let i = 0; i < count; ++i) {
        for (let axis = 0; axis < dimensions; ++axis, ++from, ++to) {
            places[3 * i + axis] = positions[from] + share * (positions[to] - positions[from]);
        }
    }
}

/** A vector of the body's frame, in the world's.
 * @param {Bodies} bodies
 * @param {number} index
 * @param {number} frame
 * @param {number[]} vector */
function turn({attitudes, count}, index, frame, [x, y, z]) {
    if (!attitudes.length) return [x, y, z];
    const at = 4 * (frame * count + index);
    const w = attitudes[at], a = attitudes[at + 1], b = attitudes[at + 2], c = attitudes[at + 3];
    const twice = 2 / (w * w + a * a + b * b + c * c);
    const p = twice * (b * z - c * y), q = twice * (c * x - a * z), r = twice * (a * y - b * x);
    return [x + w * p + b * r - c * q, y + w * q + c * p - a * r, z + w * r + a * q - b * p];
}

/** @param {Bodies} bodies
 * @param {number} index
 * @param {number} frame */
function facing(bodies, index, frame) {
    return turn(bodies, index, frame, [1, 0, 0]);
}
