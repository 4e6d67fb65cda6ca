/* Drawing one moment. */
/* global ARRIVED, STUCK, GONE, COLLIDED, Stamps, cornersOf, facing, placeBodies, turn */
/* exported Painter */

/* From the palette of Okabe and Ito, which readers with any kind of colour blindness tell apart. */
const BLUE = '#0072b2', GREEN = '#009e73', VERMILION = '#d55e00', PURPLE = '#cc79a7', ORANGE = '#e69f00';
const STATES = [['under way', BLUE], ['has had a contact', VERMILION], ['stuck', PURPLE], ['arrived', GREEN]];
const TEAMS = [['home', BLUE], ['away', ORANGE], ['ball', '#000000']];

const DEPTH_LAYERS = 256;

/* From so many agents on, those of up to this radius in pixels are stamped, and show no box or front. */
const CROWD = 1000, LARGEST_STAMP = 12;

/** @param {number} status */
const colorOfState = (status) =>
    status & ARRIVED ? GREEN : status & STUCK ? PURPLE : status & COLLIDED ? VERMILION : BLUE;

class Painter {
    /** @param {CanvasRenderingContext2D} pen
     * @param {Recording} recording
     * @param {Camera} camera */
    constructor(pen, recording, camera) {
        this.pen = pen;
        this.recording = recording;
        this.camera = camera;
        this.legend = recording.pitch ? TEAMS : STATES;
        this.ownColors = false;
        this.picked = -1;
        /** Pixels, so that the smallest agents can still be seen. */
        this.leastRadius = recording.pitch ? 6 : recording.agents.count > CROWD ? 1.25 : 2.5;
        this.order = Uint32Array.from(recording.agents.ids, (_, i) => i);
        this.stamps = new Stamps();
        this.polygons = new Path2D();
        if (recording.dimensions === 2) this.tracePolygons();
        placeBodies(recording.waypoints, recording.dimensions, {before: 0, after: 0, share: 0});
        for (const bodies of [recording.agents, recording.objects, recording.waypoints]) {
            bodies.colors = bodies.colors.map((color) => CSS.supports('color', color) ? color : '');
        }
    }

    tracePolygons() {
        const points = this.recording.obstaclePoints;
        let at = 0;
        for (const size of this.recording.obstacleSizes) {
            this.polygons.moveTo(points[at], points[at + 1]);
            for (let i = 1; i <= size; ++i) {
                this.polygons.lineTo(points[at + 2 * (i % size)], points[at + 2 * (i % size) + 1]);
            }
            at += 2 * size;
        }
    }

    /** The bodies must be placed.
     * @param {Moment} moment */
    draw(moment) {
        const {pen, camera} = this, {agents, objects, waypoints, pitch} = this.recording;
        for (const bodies of [agents, objects, waypoints]) camera.project(bodies.places, bodies.pixels);
        pen.fillStyle = '#ffffff';
        pen.fillRect(0, 0, camera.width, camera.height);
        pen.font = '12px system-ui, sans-serif';
        pen.lineJoin = 'round';
        if (pitch) this.drawPitch(pitch);
        if (camera.inSpace) this.drawSpace();
        else this.drawInMetres(this.polygons, '#dddddd', '#555555');
        this.drawWaypoints();
        if (!pitch) this.drawObjects(moment);
        if (camera.inSpace) this.sortByDepth();
        this.drawAgents(moment);
        if (pitch && objects.count) this.disc(objects.pixels, 4, '#000000');
        if (this.picked >= 0) this.drawPicked(moment);
        this.drawScale();
    }

    /** @param {Path2D} path in the plane
     * @param {string} fill
     * @param {string} stroke */
    drawInMetres(path, fill, stroke) {
        const {pen, camera} = this, [x, y] = camera.pixelOf([0, 0]);
        pen.save();
        pen.transform(camera.scale, 0, 0, -camera.scale, x, y);
        pen.fillStyle = fill;
        pen.strokeStyle = stroke;
        pen.lineWidth = 1 / camera.scale;
        pen.fill(path);
        pen.stroke(path);
        pen.restore();
    }

    /** @param {number[]} sizes */
    drawPitch([length, width, goal]) {
        const lines = new Path2D();
        lines.rect(-length / 2, -width / 2, length / 2, width);
        lines.rect(0, -width / 2, length / 2, width);
        lines.rect(-length / 2 - 2, -goal / 2, 2, goal);
        lines.rect(length / 2, -goal / 2, 2, goal);
        lines.moveTo(9.15, 0);
        lines.arc(0, 0, 9.15, 0, 2 * Math.PI);
        this.drawInMetres(lines, '#f1f7f1', '#777777');
    }

    /** @param {number[][]} pixels
     * @param {string} color */
    line(pixels, color, width = 1) {
        const pen = this.pen;
        pen.beginPath();
        for (const [x, y] of pixels) pen.lineTo(x, y);
        pen.strokeStyle = color;
        pen.lineWidth = width;
        pen.stroke();
    }

    /** @param {ArrayLike<number>} pixel
     * @param {number} radius
     * @param {string} fill */
    disc(pixel, radius, fill, stroke = '') {
        const pen = this.pen;
        pen.beginPath();
        pen.arc(pixel[0], pixel[1], radius, 0, 2 * Math.PI);
        pen.fillStyle = fill;
        pen.fill();
        pen.strokeStyle = stroke || fill;
        pen.lineWidth = 1;
        pen.stroke();
    }

    /** Its edges, and its faces unless `fill` is empty.
     * @param {number[][]} corners as cornersOf() orders them
     * @param {string} fill
     * @param {string} stroke */
    box(corners, fill, stroke, width = 1) {
        const pixels = corners.map((corner) => this.camera.pixelOf(corner));
        const faces = this.camera.inSpace ? ['0132', '4576', '0154', '2376', '0264', '1375'] : ['0132'];
        for (const face of faces) {
            this.line([...face, face[0]].map((corner) => pixels[Number(corner)]), stroke, width);
            if (!fill) continue;
            this.pen.fillStyle = fill;
            this.pen.fill();
        }
    }

    /** The bounds with their axes, and the solids, which agents show through. */
    drawSpace() {
        const {pen, camera} = this, {obstacleSizes, obstaclePoints} = this.recording;
        const corners = cornersOf(camera.bounds);
        this.box(corners, '', '#dddddd');
        obstacleSizes.forEach((radius, i) => {
            const ends = Array.from(obstaclePoints.subarray(6 * i, 6 * i + 6));
            const low = ends.slice(0, 3), high = ends.slice(3), size = radius * camera.scale;
            if (low.every((x, axis) => x === high[axis])) {
                this.disc(camera.pixelOf(low), size, '#00000020', '#777777');
                return;
            }
            if (radius > 0) this.box(cornersOf({low, high}), '', '#0000000c', 2 * size);
            this.box(cornersOf({low, high}), '#00000010', '#777777');
        });
        [...'xyz'].forEach((name, axis) => {
            const tip = (/** @type {number} */ length) =>
                [45 + length * camera.right[axis], 50 - length * camera.up[axis]];
            this.line([tip(0), tip(26)], '#555555');
            pen.fillStyle = '#333333';
            pen.fillText(name, tip(35)[0] - 3, tip(35)[1] + 4);
        });
    }

    drawWaypoints() {
        const {count, pixels, radii, colors} = this.recording.waypoints;
        this.pen.setLineDash([4, 3]);
        for (let i = 0; i < count; ++i) {
            this.disc(pixels.subarray(3 * i), Math.max(radii[i] * this.camera.scale, 3), '#e69f0018',
                      this.ownColors && colors[i] || ORANGE);
        }
        this.pen.setLineDash([]);
    }

    /** Returns false for a body that is no box.
     * @param {Bodies} bodies
     * @param {number} index
     * @param {Moment} moment
     * @param {string} color */
    drawAsBox(bodies, index, moment, color) {
        const size = this.recording.dimensions, at = size * index;
        if (!bodies.halfExtents[at]) return false;
        const high = [0, 1, 2].map((axis) => axis < size ? bodies.halfExtents[at + axis] : 0);
        const corners = cornersOf({low: high.map((x) => -x), high}).map((corner) =>
            turn(bodies, index, moment.nearest, corner).map((x, axis) => x + bodies.places[3 * index + axis]));
        this.box(corners, color, color);
        return true;
    }

    /** @param {Moment} moment */
    drawObjects(moment) {
        const objects = this.recording.objects;
        this.pen.globalAlpha = this.camera.inSpace ? 0.4 : 0.8;
        for (let i = 0; i < objects.count; ++i) {
            const color = this.ownColors && objects.colors[i] || '#666666';
            if (this.drawAsBox(objects, i, moment, color)) continue;
            this.disc(objects.pixels.subarray(3 * i), Math.max(objects.radii[i] * this.camera.scale, 2), color);
        }
        this.pen.globalAlpha = 1;
    }

    /** A counting sort into layers, the farthest first. */
    sortByDepth() {
        const {count, pixels} = this.recording.agents;
        let far = Infinity, near = -Infinity;
        for (let i = 0; i < count; ++i) {
            far = Math.min(far, pixels[3 * i + 2]);
            near = Math.max(near, pixels[3 * i + 2]);
        }
        const perMetre = (DEPTH_LAYERS - 1) / (near - far || 1);
        const layerOf = (/** @type {number} */ i) => Math.floor((pixels[3 * i + 2] - far) * perMetre);
        const starts = new Uint32Array(DEPTH_LAYERS + 1);
        for (let i = 0; i < count; ++i) starts[layerOf(i) + 1] += 1;
        for (let layer = 1; layer < DEPTH_LAYERS; ++layer) starts[layer] += starts[layer - 1];
        for (let i = 0; i < count; ++i) this.order[starts[layerOf(i)]++] = i;
    }

    /** @param {number} index */
    radiusOf(index) {
        return Math.max(this.recording.agents.radii[index] * this.camera.scale, this.leastRadius);
    }

    /** @param {number} index
     * @param {Moment} moment */
    statusOf(index, moment) {
        const agents = this.recording.agents;
        return agents.statuses.length ? agents.statuses[moment.nearest * agents.count + index] : 0;
    }

    /** @param {Moment} moment */
    drawAgents(moment) {
        const {pen, camera, stamps} = this, agents = this.recording.agents, pixels = agents.pixels;
        const isCrowd = agents.count > CROWD, ratio = pen.canvas.width / camera.width;
        if (isCrowd) stamps.begin(pen.canvas);
        for (const i of this.order) {
            const x = pixels[3 * i], y = pixels[3 * i + 1], radius = this.radiusOf(i);
            const status = this.statusOf(i, moment);
            const outside = x < -radius || y < -radius || x > camera.width + radius || y > camera.height + radius;
            if (outside || status & GONE) continue;
            const color = this.ownColors && agents.colors[i] ||
                (agents.teams.length ? TEAMS[agents.teams[i]][1] : colorOfState(status));
            if (isCrowd && radius < LARGEST_STAMP) {
                stamps.add(x * ratio, y * ratio, radius * ratio, color);
                continue;
            }
            if (!this.drawAsBox(agents, i, moment, color)) {
                this.disc([x, y], radius, color, camera.inSpace ? '#ffffff90' : '#00000000');
            }
            if (radius >= 5 && agents.fronts[i]) this.drawFront(i, moment, radius);
        }
        if (isCrowd) stamps.drawOn(pen);
    }

    /** @param {number} index
     * @param {Moment} moment
     * @param {number} radius */
    drawFront(index, moment, radius) {
        const agents = this.recording.agents, length = 1.3 * radius / this.camera.scale;
        const tip = facing(agents, index, moment.nearest)
            .map((x, axis) => agents.places[3 * index + axis] + length * x);
        this.line([[agents.pixels[3 * index], agents.pixels[3 * index + 1]], this.camera.pixelOf(tip)], '#000000', 1.5);
    }

    /** Its trail, its goal and a ring.
     * @param {Moment} moment */
    drawPicked(moment) {
        const {camera, picked} = this, {agents, dimensions, pitch, times} = this.recording;
        const pixelIn = (/** @type {Float32Array} */ array, /** @type {number} */ row) =>
            camera.pixelOf(array.subarray(row * dimensions, (row + 1) * dimensions));
        const here = Array.from(agents.pixels.subarray(3 * picked, 3 * picked + 2)), trail = [here];
        /* A whole match would cover the pitch. */
        const since = pitch ? moment.time - 15 : -Infinity;
        for (let frame = moment.before; frame >= 0 && times[frame] >= since; --frame) {
            trail.push(pixelIn(agents.positions, frame * agents.count + picked));
        }
        this.line(trail, '#ffffff', 4);
        this.line(trail, '#000000', 1.5);
        this.disc(here, this.radiusOf(picked) + 4, '#00000000', '#000000');
        const [x, y] = pixelIn(agents.goals, picked);
        if (Number.isNaN(x)) return;
        this.line([[x - 5, y - 5], [x + 5, y + 5]], '#000000', 2);
        this.line([[x - 5, y + 5], [x + 5, y - 5]], '#000000', 2);
    }

    drawScale() {
        const {pen, camera} = this, most = 120 / camera.scale, y = camera.height - 12;
        const power = 10 ** Math.floor(Math.log10(most));
        const metres = power * ([5, 2].find((digit) => digit * power <= most) || 1);
        const end = 12 + metres * camera.scale;
        pen.fillStyle = '#ffffffcc';
        pen.fillRect(6, y - 22, end, 28);
        this.line([[12, y - 4], [12, y], [end, y], [end, y - 4]], '#333333');
        pen.fillStyle = '#333333';
        pen.fillText(`${Number(metres.toPrecision(1))} m`, 17, y - 7);
    }
}
