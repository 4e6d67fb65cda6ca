"""The player of a report, as a user works it."""

from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By


class Player:
    def __init__(self, throng, browser, *arguments):
        """Records a run with those arguments, and opens its report."""
        throng("run", *arguments, "--out", "a b")
        throng("report", "a b")
        browser.get((throng.folder / "a b/report.html").as_uri())
        self.browser = browser
        self.canvas = self.part("canvas")
        browser.execute_script("arguments[0].scrollIntoView()", self.canvas)
        self.settle()

    def part(self, name):
        return self.browser.find_element(By.ID, f"player-{name}")

    def settle(self):
        self.browser.execute_async_script("requestAnimationFrame(() => requestAnimationFrame(arguments[0]))")

    def text(self, name):
        self.settle()
        return self.part(name).text

    def press(self, *keys):
        self.canvas.send_keys(*keys)

    def find(self, name):
        self.part("find").clear()
        self.part("find").send_keys(name)
        return self.text("picked")

    def point_at(self, x, y):
        """Pixels from the canvas's middle."""
        return ActionChains(self.browser, duration=0).move_to_element_with_offset(self.canvas, round(x), round(y))

    def blot(self, color):
        """The count of the pixels that have a colour, and their mean from the canvas's middle."""
        self.settle()
        return self.browser.execute_script(
            """
            const [canvas, color] = arguments, {width, height} = canvas;
            const copy = new OffscreenCanvas(width, height).getContext('2d');
            copy.drawImage(canvas, 0, 0);
            const pixels = new DataView(copy.getImageData(0, 0, width, height).data.buffer);
            let count = 0, x = 0, y = 0;
            for (let i = 0; i < width * height; ++i) {
                if (pixels.getUint32(4 * i) >>> 8 !== color) continue;
                count += 1, x += i % width, y += Math.floor(i / width);
            }
            return [count, x / (count || 1) - width / 2, y / (count || 1) - height / 2];
            """,
            self.canvas,
            color,
        )
