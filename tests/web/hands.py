"""Someone's hands on a page. They use only what is in sight, and count their clicks and keys."""

from collections import Counter
from pathlib import Path

from tests.scale import SCALE
from tests.web.serving import PATIENCE

SCRIPT = f"{{ const PATIENCE = {PATIENCE * 1000}; {Path(__file__).with_suffix('.js').read_text()} }}"
_STAGE = "#stage .layer:not([hidden]), main.welcome"


class Hands:
    def __init__(self, page):
        self.page, self.used = page, Counter()
        self.stage = page.locator(_STAGE)
        self.rest()

    def _do(self, what, *given):
        return self.page.evaluate("([what, ...given]) => hands[what](...given)", [what, *given])

    def rest(self):
        self._do("rest")

    def catch_up(self):
        """With what was played elsewhere, and sooner than the page would by itself."""
        self._do("catchUp")
        return self

    def button(self, name):
        return self.stage.get_by_role("button", name=name).first

    def press(self, *names, within=_STAGE):
        for name in names:
            self._do("press", within, name)
            self.used["clicks"] += 1
        return self

    def top(self, name):
        return self.press(name, within="header")

    def creature(self, *names):
        for name in names:
            self._do("row", "#roster", ".name b", name)
            self.used["clicks"] += 1
        return self

    def step(self, number):
        self._do("row", "#timeline", ".number", str(number))
        self.used["clicks"] += 1
        return self

    def unfold(self, *titles):
        for title in titles:
            self.used["clicks"] += self._do("unfold", _STAGE, title)
        return self

    def box(self, label):
        return self.stage.get_by_label(label, exact=True)

    def fill(self, boxes):
        """A box that is a Tab or two away is reached so, and any other by a click."""
        keyboard = self.page.keyboard
        for label, value in boxes.items():
            reached, text = self._do("reach", _STAGE, label, value), str(value)
            self.used["clicks"] += reached["clicks"]
            if "tabs" in reached:
                for key in ["Tab"] * reached["tabs"] + ["ControlOrMeta+a", "Delete"][
                    : reached["full"] * (2 - bool(text))
                ]:
                    keyboard.press(key)
                    self.used["keys"] += 1
                # Each asks for the form anew. In a long run, two show that the box keeps the focus meanwhile.
                for part in filter(None, (text[:1], text[1:]) if SCALE > 1 else [text]):
                    keyboard.insert_text(part)
                assert self._do("typedIn", _STAGE, label) == text
                self.used.update(keys=len(text), boxes=1)
        return self

    def key(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.used["keys"] += 1
            self.rest()
        return self

    def confirm(self, name="Confirm"):
        """Press it, and see that it was not refused."""
        assert self.press(name)._do("alerts", _STAGE) == []
        return self

    def rule(self, reason=None):
        """From a changed form, or a preview, to the ruling being made."""
        if self.stage.locator("button.primary").all_inner_texts() == ["Preview"]:
            self.confirm("Preview")
        return self.fill({"Reason, for the record": reason} if reason else {}).confirm("Confirm the ruling")

    def focused(self):
        return self.page.evaluate("document.activeElement.ariaLabel ?? document.activeElement.innerText").strip()
