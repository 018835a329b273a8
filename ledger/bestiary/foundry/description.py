"""An item's description as Foundry shows it, with figures in place of `[[/save]]` and its like."""

import math
import re
from typing import Any

from ledger.base.refusal import Refusal
from ledger.bestiary.foundry import weapons
from ledger.bestiary.foundry.derived import SKILLS, Actor
from ledger.bestiary.foundry.document import Document, dig
from ledger.bestiary.foundry.formulas import Unworkable
from ledger.bestiary.prose import damage
from ledger.bestiary.prose.damage import Part
from ledger.bestiary.values import ABILITY_NAMES
from ledger.dice.notation import DAMAGE_TYPES, parse
from ledger.dice.spread import mean
from ledger.model.activity import Activity

_PLACEHOLDER = re.compile(
    r"(?i)(?:\[\[(?P<roll>(?:[^\[\]]|\[[^\[\]]{0,40}+\]){0,300}+)\]\]|(?:@|&(?:amp;)?)\w{1,20}+\[(?P<link>[^\[\]]{0,300}+)\])"
    r"(?:\{(?P<label>[^{}]{0,200}+)\})?"
)
_SECRET = re.compile(r"""(?is)<section[^<>]{0,100}?class=["']secret[^<>]{0,100}+>(.{0,6000}?)</section>""")
_OPTIONS = {"average", "extended", "long", "short", "temp", "capitalize", "lowercase", "uppercase"}
_UNKNOWN = "(see Foundry)"


class Description:
    def __init__(self, actor: Actor, item: Document, weapon: Activity | None) -> None:
        self.actor, self.item, self.weapon = actor, item, weapon
        self.activities = weapons.activities(item)

    def text(self) -> str:
        html = str(self.item.stored("description.value") or "")[:8000]
        # Older items keep the rules secret and go on with a line for the players. Newer ones keep a note secret.
        secret = _SECRET.match(html.lstrip())
        html = secret[1] if secret and "Foundry Note" not in secret[1] else _SECRET.sub("", html)
        return _PLACEHOLDER.sub(self._filled, html) or self._from_fields()

    def _from_fields(self) -> str:
        """A homebrewed breath may have its save and its dice, and no text."""
        activity = self._activity({}, "save")
        try:
            if not activity or self.weapon or not (parts := self._parts(activity)):
                return ""
            half = " Success: Half damage." * (dig(activity, "damage.onsave") == "half")
            save = f"{self._save_ability(activity)} Saving Throw: DC {self.actor.dc(activity, 'save')}"
            return f"{save}. Failure: {_told(parts)} damage.{half}"
        except (Unworkable, Refusal):
            return ""

    def _filled(self, found: re.Match[str]) -> str:
        if found["link"] is not None:
            return found["label"] or (
                _UNKNOWN if "." in found["link"] else re.split(r"\s\w++=", found["link"])[0].rpartition("=")[2]
            )
        command, _, rest = " ".join(found["roll"].split()).partition(" ")
        # An item's name is the only part whose case shows.
        command = command.lower()
        words = (rest if command == "/item" else rest.lower()).split()
        options = {name: value.strip("\"'") for name, _, value in (word.partition("=") for word in words) if value}
        words = [word for word in words if "=" not in word]
        # A label on a lookup stands in only when there is no value.
        if found["label"] and (command != "lookup" or "@name" in words):
            return found["label"]
        try:
            return self._command(command, words, options)
        except (Unworkable, Refusal):
            return found["label"] or _UNKNOWN

    def _command(self, command: str, words: list[str], options: dict[str, str]) -> str:
        extended = "extended" in words or options.get("format") == "extended"
        words = [word for word in words if word not in _OPTIONS]
        if command == "/attack" and self.weapon:
            how = f"{'Ranged' if self.weapon.words.get('ranged') else 'Melee'} Attack Roll: " * extended
            return f"{how}{self.weapon.hit:+}"
        if command == "/damage":
            return f"Hit: {self._damage(words, options)} damage" if extended else self._damage(words, options)
        if command in ("/save", "/check", "/skill"):
            return self._test("save" if command == "/save" else "check", words, options)
        if command == "/item":
            name = " ".join(words)
            named = (
                item.source.get("name") for item in self.actor.items if name.endswith(f".{item.source.get('_id')}")
            )
            return str(next(named, "linked" if name.startswith(".") else name or self.item.source.get("name")))
        if command == "lookup" and words:
            return self._look_up(words[0].removeprefix("@"), options)
        formula = " ".join(words) if command.startswith("/") else " ".join([command, *words])
        return str(self.actor.roll(formula.partition("#")[0]))

    def _activity(self, options: dict[str, str], *kinds: str) -> dict[str, Any]:
        if "activity" in options:
            return self.activities.get(options["activity"], {})
        return next((each for kind in kinds for each in self.activities.values() if _is(each, kind)), {})

    def _damage(self, words: list[str], options: dict[str, str]) -> str:
        kinds = [word for word in (*words, options.get("type", "")) if word in DAMAGE_TYPES]
        if formula := options.get("formula") or " ".join(word for word in words if word not in DAMAGE_TYPES):
            return _told([Part(str(self.actor.roll(formula)), kinds[0] if kinds else None)])
        activity = self._activity(options, "attack", "damage", "save")
        if self.weapon and self.weapon.dice and activity is self._activity({}, "attack"):
            return _told(damage.parts_of(self.weapon.dice))
        if not activity or ("activity" not in options and not _is(activity, "attack")):
            activity = next((each for each in self.activities.values() if weapons.formulas(each)), {})
        return _told(self._parts(activity))

    def _parts(self, activity: dict[str, Any]) -> list[Part]:
        return weapons.rolled(
            self.actor, weapons.formulas(activity), self.actor.mod(self.actor.ability_for(activity, "save"))
        )

    def _save_ability(self, activity: dict[str, Any], kind: str = "save") -> str:
        abilities = dig(activity, f"{kind}.ability")
        named = abilities if isinstance(abilities, list) else [abilities]
        return " or ".join(ABILITY_NAMES.get(str(each).lower(), "").title() for each in named)

    def _test(self, kind: str, words: list[str], options: dict[str, str]) -> str:
        """`DC 13 Strength`, from the placeholder's own words or else from an activity."""
        given = [*words, options.get("ability", ""), options.get("skill", "")]
        ability = next(
            (long.title() for word in given for short, long in ABILITY_NAMES.items() if word in (short, long)), ""
        )
        skill = next((SKILLS[word].title() for word in given if word in SKILLS), "")
        dc = options.get("dc") or next(filter(str.isdecimal, words), None)
        if ability or skill:
            told = " ".join(
                filter(None, [dc and f"DC {self.actor.worked_out(dc, 'a DC')}", ability, skill and f"({skill})"])
            )
        else:
            activity = self._activity(options, kind)
            told = f"DC {self.actor.dc(activity, kind)} {self._save_ability(activity, kind)}".rstrip()
        return f"{told} {'saving throw' if kind == 'save' else 'check'}" if options.get("format") == "long" else told

    def _look_up(self, path: str, options: dict[str, str]) -> str:
        if path == "name":
            return "monster"
        if "activity" not in options:
            own = self.item.stored(path.removeprefix("item.")) if path.startswith("item.") else None
            return str(own or self.actor.roll(f"@{path}"))
        activity = self._activity(options)
        if path in ("save.dc.value", "save.dc.formula", "check.dc.value"):
            # An item that was copied may still name the activity of the original.
            kind = path.partition(".")[0]
            return str(self.actor.dc(activity if _is(activity, kind) else self._activity({}, kind), kind))
        if path == "target.affects.labels.statblock":
            return f"{'one' if dig(activity, 'target.affects.count') else 'each'} creature"
        value = dig(activity, path) or self.item.stored(path)
        if not value or isinstance(value, dict | list):
            raise Unworkable
        return str(value)


def _is(activity: dict[str, Any], kind: str) -> bool:
    return str(activity.get("type")).lower() == kind


def _told(parts: list[Part]) -> str:
    """`7 (1d8+3) piercing damage plus 3 (1d6) fire`, since the word "damage" follows in the text."""
    if not parts:
        raise Unworkable
    amounts = [f"{max(math.floor(mean(parse(dice))), 0)} ({dice}) {kind or ''}".rstrip() for dice, kind in parts]
    return " damage plus ".join(amounts)
