"""The pages in a real browser. If PICTURES names a folder, pictures of them go there."""

import os
import shutil
from pathlib import Path

from tests.conftest import needs

PHONE, TV = {"width": 360, "height": 700}, {"width": 1280, "height": 720}
NARROW, ZOOMED = {"width": 320, "height": 568}, {"width": 180, "height": 350}  # PHONE at 200%
AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
_AUDIT = """async () => {
    const runOnly = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
    const { violations } = await axe.run({ runOnly, preload: false });
    return violations.flatMap((each) => each.nodes.map((node) => `${each.id}: ${node.html}`));
}"""
_OVERFLOW = """() => {
    const { scrollWidth, scrollHeight } = document.documentElement;
    const television = document.body.matches(".tv") && innerWidth > 700;
    return scrollWidth > innerWidth || (television && scrollHeight > innerHeight);
}"""
_FLEX_GAPS = """() => [...document.querySelectorAll("body *")].filter((each) => {
    const { display, rowGap, columnGap } = getComputedStyle(each);
    return display.endsWith("flex") && (parseFloat(rowGap) || parseFloat(columnGap));
}).map((each) => each.cloneNode().outerHTML)"""
_BROKEN_WORDS = """() => {
    const [broken, range] = [[], new Range()];
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
        const text = texts.currentNode;
        if (text.parentElement.closest(".unseen, svg")) continue;
        for (const word of text.data.matchAll(/(?<!\\p{L})\\p{L}{2,14}(?!\\p{L})/gu)) {
            range.setStart(text, word.index);
            range.setEnd(text, word.index + word[0].length);
            const lines = new Set([...range.getClientRects()].map((each) => each.top));
            if (lines.size > 1) broken.push(word[0]);
        }
    }
    return broken;
}"""
_VOICE = """window.spoken = [];
    speechSynthesis.speak = (utterance) => spoken.push(utterance.text);
    speechSynthesis.cancel = () => spoken.push(null);"""


def launch(playwright):
    """The headless shell comes first: it builds no window round a page, which halves the work."""
    own = playwright.chromium.executable_path
    names = "chromium-headless-shell", "chromium", "google-chrome", own
    found = next(filter(None, map(shutil.which, names)), None)
    needs(found, "Chromium, to open the pages")
    return playwright.chromium.launch(executable_path=found)


class Tab:
    """A page in a browser of its own, which notes all that it is sent and all that goes wrong."""

    def __init__(self, browser, url, size, until):
        self.page = browser.new_context(viewport=size).new_page()
        self.heard, self.faults, self._until, self._size = [], [], until, size
        origin = "/".join(url.split("/")[:3])
        self.page.add_init_script(_VOICE)
        self.page.on("websocket", lambda ws: ws.on("framereceived", lambda m: self.heard.append(m)))
        self.page.on("pageerror", lambda error: self.faults.append(error))
        self.page.on("console", self._logged)
        self.page.on("request", lambda r: origin in r.url or self.faults.append(r.url))
        self.page.on("dialog", lambda dialog: dialog.accept())
        self.page.goto(url)

    def _logged(self, message):
        if (
            message.type == "error"
            and "net::" not in message.text
            and "status of" not in message.text
        ):
            self.faults.append(message.text)

    @property
    def text(self):
        return " ".join(self.page.inner_text("body").split())

    def shows(self, text):
        try:
            self._until(lambda: text in self.text)
        except AssertionError:
            raise AssertionError(f"{text!r} is not in {self.text!r}; {self.faults}") from None
        return self

    def connected(self):
        """A page that was held up, as by `check`, connects afresh and loses a tap meanwhile."""
        self._until(lambda: not self.page.inner_text("#away"))
        return self

    def button(self, name):
        return self.page.get_by_role("button", name=name).first

    def tap(self, name):
        button = self.button(name)
        self._until(lambda: button.evaluate_all("(all) => all.some((each) => !each.disabled)"))
        self.connected()
        button.click(force=True)  # without waiting for two frames that are alike
        return self

    def board(self):
        """Return the board's paper, once it is there."""
        paper = self.page.get_by_role("img", name="Drawing board").locator(".paper")
        self._until(paper.count)
        return paper

    def draw(self, *strokes, rest=0):
        """Draw with a finger. Each stroke is its points' x and y in turn, on a board 700 wide."""
        box, touch = self.board().bounding_box(), self.page.context.new_cdp_session(self.page)
        scale = box["width"] / 700
        for stroke in strokes:
            for at, (x, y) in enumerate(zip(stroke[::2], stroke[1::2], strict=True)):
                point = {"x": box["x"] + scale * x, "y": box["y"] + scale * y}
                kind = "touchMove" if at else "touchStart"
                touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
            self.page.wait_for_timeout(1000 * rest)
            touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        return self

    def guess(self, text):
        self.page.get_by_label("Your guess").fill(text)
        return self

    def strokes(self, within="main"):
        """Count the strokes in each drawing on the page."""
        count = "(all) => all.map((each) => each.getAttribute('d').split('M').length - 1)"
        return self.page.locator(f"{within} .ink:not(.trace)").evaluate_all(count)

    def check(self, name):
        """It fits a phone, zoomed too, and a TV, and meets WCAG AA as far as a program can tell."""
        needs(AXE.exists() or not os.environ.get("CI"), "axe-core, from `npm install`")
        if AXE.exists() and not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text("utf-8"))
        self.page.evaluate("document.getAnimations().forEach((each) => each.finish())")
        in_a_hand = self.page.locator("body.phone, body.host").count()
        sizes = (ZOOMED, NARROW, PHONE, TV) if in_a_hand else (PHONE, TV)
        for size in sorted(sizes, key=lambda size: size == self._size):
            self.page.set_viewport_size(size)
            if folder := os.environ.get("PICTURES"):
                self.page.screenshot(path=f"{folder}/{name}-{size['width']}.png", full_page=True)
            assert not self.page.evaluate(_OVERFLOW), f"{name} does not fit {size}"
            broken = self.page.evaluate(_BROKEN_WORDS) if in_a_hand else []
            assert not broken, f"{name} breaks {broken} at {size}"
            gaps = self.page.evaluate(_FLEX_GAPS)  # stylelint sees only a gap in the same rule
            assert not gaps, f"Chromium 80 has no gap in a flexbox: {gaps}"
        faults = self.page.evaluate(_AUDIT) if AXE.exists() else []
        assert not faults, faults
        return self
