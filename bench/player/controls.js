/* The player's clock, its controls and its texts. What users wrote only ever becomes textContent. */
/* global ARRIVED, STUCK, GONE, COLLIDED, IDLE, Camera, Painter, boundsOf, loadRecording, momentAt, placeBodies */

const ROLES = ['no role', 'keeper', 'passer', 'interceptor', 'receiver', 'passive'];
const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 5, 10, 20, 50, 100, 500, 2000];
const ZOOM_STEP = 1.5, ARROW_PIXELS = 30, PICK_PIXELS = 8, RADIANS_PER_PIXEL = 0.006;

/** @param {string} name */
const part = (name) => /** @type {HTMLElement} */ (document.getElementById(`player-${name}`));
/** @param {string} name */
const input = (name) => /** @type {HTMLInputElement} */ (part(name));
/** @param {number} number */
const counted = (number) => number.toLocaleString('en');

const recording = loadRecording(String(part('data').textContent));
const {agents, dimensions, times} = recording;
const lastTime = times[times.length - 1];
const canvas = /** @type {HTMLCanvasElement} */ (part('canvas'));
const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d', {alpha: false}));
const camera = new Camera(boundsOf(recording), dimensions);
const painter = new Painter(pen, recording, camera);

let moment = momentAt(times, times[0]);
let playing = false, drawPending = false, lastTick = 0;

function describeClock() {
    const frame = moment.nearest, decimals = lastTime < 10 ? 2 : 1;
    const parts = [`${moment.time.toFixed(decimals)} of ${lastTime.toFixed(decimals)} s`];
    if (recording.pitch) parts.push(`home ${recording.homeGoals[frame]} : ${recording.awayGoals[frame]} away`);
    if (recording.arrived.length) parts.push(`${counted(recording.arrived[frame])} arrived`);
    const contacts = recording.contacts[frame] + recording.obstacleContacts[frame];
    if (recording.contacts.length) parts.push(`${counted(contacts)} contact${contacts === 1 ? '' : 's'}`);
    return parts.join(' · ');
}

function describePicked() {
    const index = painter.picked, row = moment.nearest * agents.count + index;
    const status = painter.statusOf(index, moment);
    const point = (/** @type {Float32Array | Float64Array} */ array, /** @type {number} */ at) =>
        Array.from(array.subarray(at, at + dimensions), (x, axis) => (x + recording.origin[axis]).toFixed(2))
            .join(', ');
    const velocity = Array.from(agents.velocities.subarray(row * dimensions, (row + 1) * dimensions),
                                (x) => x * agents.velocityUnit);
    const hasGoal = Number.isFinite(agents.goals[index * dimensions]);
    const progress = status & ARRIVED ? 'arrived' : status & STUCK ? 'stuck' : 'under way';
    return [
        `${agents.names[index]} (id ${agents.ids[index]})`,
        agents.roles.length ? ROLES[agents.roles[row]] : progress,
        status & GONE && 'gone',
        status & IDLE && 'idle',
        status & COLLIDED && 'has had a contact',
        `at (${point(agents.places, 3 * index)}) m`,
        `velocity (${velocity.map((x) => x.toFixed(2)).join(', ')}) m/s`,
        `speed ${Math.hypot(...velocity).toFixed(2)} m/s`,
        `radius ${Number(agents.radii[index].toPrecision(4))} m`,
        hasGoal && `goal (${point(agents.goals, index * dimensions)}) m`,
    ].filter(Boolean).join(' · ');
}

/** @param {number} now in milliseconds */
function tick(now) {
    drawPending = false;
    if (playing) {
        /* A tab that was hidden goes on where it was. */
        const seconds = Math.min(Math.max(now - lastTick, 0) / 1000, 0.25);
        moment = momentAt(times, Math.min(moment.time + seconds * Number(input('speed').value), lastTime));
        lastTick = now;
        if (moment.time === lastTime) setPlaying(false);
        else redraw();
    }
    placeBodies(agents, dimensions, moment);
    placeBodies(recording.objects, dimensions, moment);
    const picked = painter.picked;
    if (picked >= 0 && input('follow').checked) {
        camera.target = Array.from(agents.places.subarray(3 * picked, 3 * picked + 3));
    }
    painter.draw(moment);
    input('scrub').valueAsNumber = moment.nearest;
    part('clock').textContent = describeClock();
    part('scrub').setAttribute('aria-valuetext', `${moment.time.toFixed(1)} s`);
    part('picked').textContent = picked >= 0 ? describePicked() : input('find').value ? 'No such agent is shown.' : '';
}

function redraw() {
    if (!drawPending) requestAnimationFrame(tick);
    drawPending = true;
}

/** @param {boolean} on */
function setPlaying(on) {
    if (on && moment.time === lastTime) moment = momentAt(times, times[0]);
    playing = on;
    lastTick = performance.now();
    part('play').textContent = on ? 'Pause' : 'Play';
}

/** @param {number} frame */
function goToFrame(frame) {
    setPlaying(false);
    moment = momentAt(times, times[Math.max(0, Math.min(frame, times.length - 1))]);
}

/** @param {number} index or -1 */
function pick(index) {
    painter.picked = index < agents.count ? index : -1;
    input('find').value = painter.picked < 0 ? '' : String(agents.ids[index]);
}

/** The one in front that covers the pixel, or else the nearest within reach, or else -1.
 * @param {number} x
 * @param {number} y */
function agentAt(x, y) {
    let found = -1, least = PICK_PIXELS;
    for (const i of painter.order) {
        const distance = Math.hypot(agents.pixels[3 * i] - x, agents.pixels[3 * i + 1] - y);
        const gap = Math.max(distance - painter.radiusOf(i), 0);
        if (gap <= least && !(painter.statusOf(i, moment) & GONE)) [found, least] = [i, gap];
    }
    return found;
}

/** @param {number} x
 * @param {number} y
 * @param {boolean} shift */
function drag(x, y, shift) {
    if (camera.inSpace && !shift) {
        camera.rotate(-x * RADIANS_PER_PIXEL, y * RADIANS_PER_PIXEL);
    } else {
        input('follow').checked = false;
        camera.pan(x, y);
    }
}

function fit() {
    input('follow').checked = false;
    camera.fit();
}

/** @type {Record<string, (shift: boolean) => void>} */
const KEYS = {
    ' ': () => setPlaying(!playing),
    ',': () => goToFrame(moment.nearest - 1),
    '.': () => goToFrame(moment.nearest + 1),
    'home': () => goToFrame(0),
    'end': () => goToFrame(Infinity),
    '+': () => camera.zoom(ZOOM_STEP),
    '=': () => camera.zoom(ZOOM_STEP),
    '-': () => camera.zoom(1 / ZOOM_STEP),
    '0': fit,
    'n': () => pick(painter.picked + 1),
    'p': () => pick((painter.picked < 0 ? agents.count : painter.picked) - 1),
    'escape': () => pick(-1),
    'arrowleft': (shift) => drag(ARROW_PIXELS, 0, shift),
    'arrowright': (shift) => drag(-ARROW_PIXELS, 0, shift),
    'arrowup': (shift) => drag(0, ARROW_PIXELS, shift),
    'arrowdown': (shift) => drag(0, -ARROW_PIXELS, shift),
};

/** Each event is followed by a new picture.
 * @template {keyof HTMLElementEventMap} Type
 * @param {string} name
 * @param {Type} type
 * @param {(event: HTMLElementEventMap[Type]) => void} handle */
function on(name, type, handle) {
    part(name).addEventListener(type, (event) => {
        handle(event);
        redraw();
    }, {passive: false});
}

function listenToCanvas() {
    let last = [0, 0], dragged = 0;
    on('canvas', 'pointerdown', (event) => {
        canvas.setPointerCapture(event.pointerId);
        [last, dragged] = [[event.offsetX, event.offsetY], 0];
    });
    canvas.addEventListener('pointermove', (event) => {
        if (!event.isPrimary || !canvas.hasPointerCapture(event.pointerId)) return;
        const x = event.offsetX - last[0], y = event.offsetY - last[1];
        last = [event.offsetX, event.offsetY];
        dragged += Math.hypot(x, y);
        drag(x, y, event.shiftKey);
        redraw();
    });
    on('canvas', 'click', (event) => dragged < 4 && pick(agentAt(event.offsetX, event.offsetY)));
    on('canvas', 'wheel', (event) => {
        event.preventDefault();
        const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
        camera.zoom(Math.exp(-0.002 * pixels), event.offsetX, event.offsetY);
    });
    on('canvas', 'keydown', (event) => {
        const action = KEYS[event.key.toLowerCase()];
        if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
        event.preventDefault();
        action(event.shiftKey);
    });
}

function listenToControls() {
    on('play', 'click', () => setPlaying(!playing));
    on('scrub', 'input', () => goToFrame(input('scrub').valueAsNumber));
    on('zoom-in', 'click', () => camera.zoom(ZOOM_STEP));
    on('zoom-out', 'click', () => camera.zoom(1 / ZOOM_STEP));
    on('fit', 'click', fit);
    on('follow', 'change', redraw);
    on('own-colors', 'change', () => painter.ownColors = input('own-colors').checked);
    on('find', 'input', () => {
        const text = input('find').value, named = agents.names.indexOf(text);
        painter.picked = named < 0 && /^\s*\d+\s*$/.test(text) ? agents.ids.indexOf(Number(text)) : named;
    });
}

function resize() {
    const ratio = window.devicePixelRatio, untouched = camera.scale === camera.fittedScale;
    [camera.width, camera.height] = [canvas.clientWidth || 1, canvas.clientHeight || 1];
    [canvas.width, canvas.height] = [Math.round(camera.width * ratio), Math.round(camera.height * ratio)];
    pen.setTransform(ratio, 0, 0, ratio, 0, 0);
    if (untouched) camera.fit();
    redraw();
}

function describeThinning() {
    const notes = [
        [agents.count, recording.agentsInRun, 'agents'],
        [recording.objects.count, recording.objects.recorded, 'objects'],
        [recording.waypoints.count, recording.waypoints.recorded, 'waypoints'],
        [times.length, recording.recordedFrames, 'recorded frames'],
    ].filter(([shown, all]) => shown < all)
        .map(([shown, all, what]) => `${counted(Number(shown))} of ${counted(Number(all))} ${what}`);
    part('thinned').hidden = !notes.length;
    part('thinned').textContent =
        `Thinned: the player shows ${notes.join(' and ')}. Between frames, bodies are moved in straight lines.`;
}

function fillControls() {
    const usual = SPEEDS.find((speed) => speed >= 1 && lastTime / speed <= (recording.pitch ? 300 : 60)) ||
        SPEEDS[SPEEDS.length - 1];
    part('speed').append(...SPEEDS.map((speed) => new Option(`${speed}×`, String(speed), false, speed === usual)));
    input('scrub').max = String(times.length - 1);
    const colored = [agents, recording.objects, recording.waypoints].some(({colors}) => colors.some(Boolean));
    /** @type {HTMLElement} */ (part('own-colors').parentElement).hidden = !colored;
    for (const [name, color] of painter.legend) {
        const entry = document.createElement('span'), dot = document.createElement('i');
        dot.style.background = color;
        entry.append(dot, name);
        part('legend').append(entry, ' ');
    }
    part('drag').textContent = `Drag or use the arrow keys to ${camera.inSpace ? 'turn, and with Shift to ' : ''}pan.`;
}

describeThinning();
fillControls();
listenToCanvas();
listenToControls();
new ResizeObserver(resize).observe(canvas);
