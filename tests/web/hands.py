"""A GM's hands on the page. They use only what a GM sees, and count their clicks and keys."""

from collections import Counter

from playwright.sync_api import expect

from tests.web.serving import PATIENCE

# Two quiet moments in a row, since an answer that is drawn may ask for another.
_AT_REST = """async (patience) => {
    const { page } = await import("/static/gm/page.js");
    const end = Date.now() + patience;
    for (let calm = 0; calm < 2; calm = page.working ? 0 : calm + 1) {
        if (Date.now() > end) throw new Error("The page is still waiting for the server.");
        await new Promise((done) => setTimeout(done, 4));
    }
}"""


class Hands:
    def __init__(self, page):
        self.page, self.used = page, Counter()
        self.stage = page.locator("#stage .layer:not([hidden]), main.welcome")
        self.rest()

    def rest(self):
        self.page.evaluate(_AT_REST, PATIENCE * 1000)

    def catch_up(self):
        """With what was played elsewhere, and sooner than the page would by itself."""
        self.page.evaluate("async () => (await import('/static/gm/server.js')).lookAt({})")
        self.rest()

    def click(self, place):
        place.click()
        self.used["clicks"] += 1
        self.rest()
        return self

    def button(self, name, within=None):
        """The one with just that name, or else the first whose name has it."""
        place = within or self.stage
        exact = place.get_by_role("button", name=name, exact=True)
        return (exact if exact.count() else place.get_by_role("button", name=name)).first

    def press(self, *names, within=None):
        for name in names:
            self.click(self.button(name, within))
        return self

    def top(self, name):
        return self.press(name, within=self.page.locator("header"))

    def creature(self, *names):
        for name in names:
            self.click(self.page.locator("#roster li").filter(has=self.page.get_by_text(name, exact=True)))
        return self

    def step(self, number):
        marked = self.page.locator(".number").get_by_text(str(number), exact=True)
        return self.click(self.page.locator("#timeline button.step").filter(has=marked))

    def unfold(self, *titles):
        for title in titles:
            summary = self.stage.locator("summary").get_by_text(title, exact=True)
            if not summary.evaluate("(each) => each.parentElement.open"):
                self.click(summary)
        return self

    def box(self, label):
        return self.stage.get_by_label(label, exact=True)

    def fill(self, boxes):
        """A box that is a Tab or two away is reached so, and any other by a click."""
        for label, value in boxes.items():
            box = self.box(label)
            kind = box.evaluate("(each) => each.type")
            if kind == "checkbox":
                self.used["clicks"] += box.is_checked() != value
                box.set_checked(value)
            elif kind == "select-one":
                box.select_option(label=value)
                self.used["clicks"] += 2
            else:
                self._reach(box)
                if box.input_value():
                    self.key("ControlOrMeta+a", *["Delete"] * (value == ""))
                # Each key asks the server for the form anew. Two show that the box keeps the focus meanwhile.
                self.page.keyboard.type(str(value)[:2])
                if rest := str(value)[2:]:
                    self.page.keyboard.insert_text(rest)
                self.used.update(keys=len(str(value)), boxes=1)
            self.rest()
        return self

    def _reach(self, box):
        tabs = box.evaluate(
            """(box) => {
                const stops = [...document.querySelectorAll("input, select, button, summary")]
                    .filter((each) => each.offsetParent && (each.tabIndex >= 0 || each === document.activeElement));
                const from = stops.indexOf(document.activeElement);
                return from < 0 ? -1 : stops.indexOf(box) - from;
            }"""
        )
        if 0 <= tabs <= 2:
            self.key(*["Tab"] * tabs)
            expect(box).to_be_focused()
        else:
            self.click(box)

    def key(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.used["keys"] += 1
            self.rest()
        return self

    def confirm(self, name="Confirm"):
        """Press it, and see that it was not refused."""
        self.press(name)
        assert self.stage.get_by_role("alert").all_inner_texts() == []
        return self

    def rule(self, reason=None):
        """From a changed form, or a preview, to the ruling being made."""
        if self.stage.get_by_role("button", name="Preview", exact=True).count():
            self.confirm("Preview")
        return self.fill({"Reason, for the record": reason} if reason else {}).confirm("Confirm the ruling")

    def focused(self):
        return self.page.evaluate("document.activeElement.ariaLabel ?? document.activeElement.innerText").strip()
