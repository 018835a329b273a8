"""What an action does, as one value. `engine.delivery` is the one place that applies it."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from ledger.base.names import key
from ledger.model import words as w
from ledger.model.conditions import LASTING
from ledger.model.creature import Size, Value, items
from ledger.model.effect import Ability

_SIMPLE = frozenset(("name", "with", "hit", "ranged", "damage", "type"))  # All that most attacks have.
_EFFECT_WORDS = frozenset(w.GIVING)


class Save(NamedTuple):
    """With no `dc`, it is the actor's spell DC. `half` lets half of the damage through on a pass."""

    ability: Ability
    dc: int | None = None
    half: bool = False
    cover: int = 0  # What the targets add to it.


class Gift(NamedTuple):
    """Effects to be given together. The `changes` go on the first that is no condition, and the endings on all."""

    names: tuple[str, ...]
    changes: Mapping[str, str] = {}
    melee: bool = False
    mobile: bool = False
    rounds: int | None = None
    until: str | None = None
    once: bool = False
    repeat: bool = False
    concentrate: bool = False
    secret: bool = False

    @property
    def has_ending(self) -> bool:
        return bool(self.rounds or self.until or self.once or self.repeat or self.concentrate)


class Grab(NamedTuple):
    """`dc` is what an escape must meet."""

    dc: int | None = None


class Payload(NamedTuple):
    """`name` is the action's. `called` is the damage as a player called it, which takes the place of the dice.

    `upto` is the largest size that its grab can hold or, if it has none, that it can move or give effects.
    `saps` are the types of its damage that also come off the HP maximum.
    """

    name: str = ""
    damage: str | None = None
    extra: str | None = None
    called: int | None = None
    type: str | None = None
    magical: bool = False
    save: Save | None = None
    heal: str | None = None
    temp: str | None = None
    ends: tuple[str, ...] = ()
    frees: bool = False
    grab: Grab | None = None
    gift: Gift | None = None
    drain: bool = False
    dashes: bool = False
    push: int | None = None
    pull: int | None = None
    saps: tuple[str, ...] = ()
    upto: Size | None = None
    on_self: "Payload | None" = None

    @classmethod
    def of(cls, words: Mapping[str, Value], name: str = "") -> "Payload":
        """From the words of `model.words`. Any others are passed over."""
        given: Mapping[str, Any] = words
        if _SIMPLE.issuperset(words):
            return cls(name, given.get("damage"), None, None, given.get("type"))
        get, own = given.get, w.on_self(words)
        grab = get("grab", False)
        return cls(
            name,
            get("damage"),
            get("extra"),
            get("for"),
            get("type"),
            get("magical", False),
            Save(given["save"], get("dc"), get("half", False), _cover(given)) if get("save") else None,
            get("heal"),
            get("temp"),
            tuple(items(get("ends"))),
            get("frees", False),
            None if grab is False else Grab(None if grab is True else grab),
            None if _EFFECT_WORDS.isdisjoint(words) else gift_of(words, items(get("gives")), name),
            get("drain", False),
            get("dashes", False),
            get("push"),
            get("pull"),
            tuple(items(get("saps"))),
            get("upto"),
            cls.of(own, name) if own else None,
        )

    @property
    def does_more(self) -> bool:
        """Whether anything but damage falls on its targets."""
        moves = self.frees or self.push or self.pull or self.dashes
        return bool(self.gift or self.grab or self.heal or self.temp or self.ends or moves)


def _cover(words: Mapping[str, Any]) -> int:
    return (words.get("cover") or 0) if words["save"] == "dex" and not words.get("ignores-cover") else 0


def gift_of(words: Mapping[str, Any], names: list[str], action: str) -> Gift | None:
    """Effect words with no name of their own make an effect with the action's."""
    changes = {
        name: f"{value:+}" if isinstance(value, int) else value
        for name, value in words.items()
        if name in w.CHANGES and value is not None and not isinstance(value, bool)
    }
    rest = {name: words[name] for name in Gift._fields[2:] if name in words}
    names = [key(name) if key(name) in (*LASTING, "prone") else name for name in names]
    gift = Gift(tuple(names), changes, **rest)
    if names:
        return gift
    return gift._replace(names=(action,)) if changes or gift.has_ending or gift.melee else None
