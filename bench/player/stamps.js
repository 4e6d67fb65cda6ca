/* Small discs, copied into an array of pixels. For a crowd that is several times as fast as the
 * canvas's own circles or images. */
/* exported Stamps */

/** The pixels of a square with a disc in it.
 * @typedef {{size: number, pixels: Int32Array}} Stamp */

class Stamps {
    constructor() {
        this.canvas = document.createElement('canvas');
        this.pen = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext('2d', {willReadFrequently: true}));
        this.image = new ImageData(1, 1);
        this.pixels = new Int32Array(1);
        /** @type {Map<string, Stamp[]>} by colour, and then by diameter in half pixels */
        this.known = new Map();
    }

    /** Starts an empty picture.
     * @param {{width: number, height: number}} size */
    begin({width, height}) {
        if (width !== this.image.width || height !== this.image.height) {
            [this.canvas.width, this.canvas.height] = [width, height];
            this.image = new ImageData(width, height);
            this.pixels = new Int32Array(this.image.data.buffer);
        }
        this.pixels.fill(0);
    }

    /** @param {string} color
     * @param {number} radius */
    stampOf(color, radius) {
        const sizes = this.known.get(color) || [], halves = Math.round(4 * radius), pen = this.pen;
        if (sizes[halves]) return sizes[halves];
        this.known.set(color, sizes);
        const size = Math.ceil(halves / 2);
        pen.clearRect(0, 0, size, size);
        pen.beginPath();
        pen.arc(size / 2, size / 2, halves / 4, 0, 2 * Math.PI);
        pen.fillStyle = color;
        pen.fill();
        return sizes[halves] = {size, pixels: new Int32Array(pen.getImageData(0, 0, size, size).data.buffer)};
    }

    /** The disc's soft edge replaces what is there, and so parts it from the discs behind.
     * @param {number} x
     * @param {number} y
     * @param {number} radius
     * @param {string} color */
    add(x, y, radius, color) {
        const {size, pixels} = this.stampOf(color, radius), {width, height} = this.image, picture = this.pixels;
        const left = Math.round(x - size / 2), top = Math.round(y - size / 2);
        const first = Math.max(0, -left), end = Math.min(size, width - left);
        for (let row = Math.max(0, -top); row < Math.min(size, height - top); ++row) {
            const from = row * size, to = (top + row) * width + left;
            for (let i = first; i < end; ++i) {
                if (pixels[from + i] >>> 24 > 48) picture[to + i] = pixels[from + i];
            }
        }
    }

    /** @param {CanvasRenderingContext2D} pen of a canvas as large as the picture */
    drawOn(pen) {
        this.pen.putImageData(this.image, 0, 0);
        pen.save();
        pen.resetTransform();
        pen.drawImage(this.canvas, 0, 0);
        pen.restore();
    }
}
