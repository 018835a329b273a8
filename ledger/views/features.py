"""A character's features, as its sheet lists them: by when they are used, and each with the figures that grow."""

from collections.abc import Iterable, Iterator

from ledger.library import powers as library
from ledger.model.activity import Activity
from ledger.model.creature import Creature
from ledger.views.dialect import for_typists
from ledger.views.words import stats

_FIGURES = ("extra", "damage", "heal", "temp", "lessens", "adds", "die")
_TIMES = {"action": "Actions", "bonus": "Bonus actions", "free": "Free", "reaction": "Reactions"}
_ADDED, _ALWAYS = "added", "Always on"


def grouped(names: Iterable[str]) -> dict[str, list[str]]:
    """Those that are forms of one feature go under one title, as `Cunning Strike (Poison, Trip)`."""
    stems: dict[str, list[str]] = {}
    for name in names:
        stems.setdefault(name.partition(" (")[0] if name.endswith(")") else name, []).append(name)
    forms = {stem: [each[len(stem) + 2 : -1] for each in own if each != stem] for stem, own in stems.items()}
    return {stem + f" ({', '.join(forms[stem])})" * bool(forms[stem]): own for stem, own in stems.items()}


def lines(creature: Creature) -> Iterator[str]:
    by_kind: dict[str, dict[str, Activity]] = {each: {} for each in (*_TIMES.values(), _ADDED, _ALWAYS)}
    for power in creature.powers:
        by_kind[_kind(power)][power.name] = power
    for kind, powers in by_kind.items():
        told = [title + _figures(powers[names[0]]) for title, names in grouped(powers).items()]
        heading = for_typists("With using=", "Added to an action") if kind == _ADDED else kind
        yield from [f"{heading}: {'; '.join(told)}"] * bool(told)


def _kind(power: Activity) -> str:
    if power.is_trait or power.words.get("unasked"):
        return _ALWAYS
    if not power.stands_alone:
        return _ADDED
    return _TIMES["reaction" if power.answers or power.cost.interrupt else power.cost.time or "action"]


def _figures(power: Activity) -> str:
    """The words of the library's go without saying, and a spell's dice hang on its slot."""
    if power.words and not library.find(power.name):
        return f" ({stats(power.words)})"
    dice = next((str(power.words[each]) for each in _FIGURES if power.words.get(each) not in (None, "0", "half")), "")
    dc = f" DC {power.save.dc}" if power.save and power.save.dc else ""
    return "" if power.is_spell else f" {dice}".rstrip() + dc
