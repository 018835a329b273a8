"""The GM's own words are withheld whole if they name a hidden creature. The game's words are never touched."""

from collections.abc import Iterable, Set
from typing import NamedTuple
from weakref import WeakKeyDictionary

import attrs

from ledger.base.names import key
from ledger.history.fight import Fight, Frame
from ledger.model import events as e
from ledger.model.step import Step
from ledger.players import prep, secrets
from ledger.players.names import HiddenNames, is_the_games, without_number
from ledger.players.secrets import Secrets


class Elsewhere(NamedTuple):
    """The encounter that hides a name, and the time from which a text may not have it."""

    encounter: int
    since: str


class _Cast(NamedTuple):
    """The names in a fight: those marked `secret`, those of a fight that is still private, and the keys of the rest."""

    secret: list[str]
    private: list[str]
    since: str
    public: set[str]


_casts: WeakKeyDictionary[Fight, _Cast] = WeakKeyDictionary()


def hidden_elsewhere(fight: Fight) -> dict[str, Elsewhere]:
    """The names that the ledger's other encounters hide.

    A creature in prep counts unless the players have met one of its name, and only for what is written after the prep
    was started. So preparing a fight takes nothing out of an old recap, where its going would be noticed.
    """
    casts = {each.number: _cast(each) for each in fight.others() if each.number != fight.number}
    met = {name for cast in casts.values() for name in cast.public}
    found = {
        name: Elsewhere(number, cast.since)
        for number, cast in reversed(casts.items())
        for name in cast.private
        if key(without_number(name)) not in met
    }
    return found | {name: Elsewhere(number, "") for number, cast in casts.items() for name in cast.secret}


def hidden_names(own: Iterable[str], elsewhere: dict[str, Elsewhere], shown: Set[str]) -> HiddenNames:
    """`shown` are the names that are never hidden in this fight, so no other fight can make a secret of them here."""
    keys = {key(form) for name in shown for form in (name, without_number(name))}
    theirs = {name: each.since for name, each in elsewhere.items() if key(name) not in keys}
    return HiddenNames(theirs | dict.fromkeys(own, ""), shown)


def withheld(frame: Frame, names: HiddenNames, known: Set[str], written: str) -> tuple[Step, str | None]:
    """The step without any words that name a hidden creature, and the name that they had."""
    step, declared, words = frame.step, frame.step.declaration, frame.step.declaration.words
    if step.label and names.in_label(step.label, known):
        step = step._replace(events=(attrs.evolve(step.declared, label=None), *step.events[1:]))
    if text := secrets.text_of(declared):
        name = None if "secret" in words or words.get("off") else names.find(text, known, written)
        if name is None or (declared.verb in ("effect", "tag") and is_the_games(text)):
            return step, None
        return secrets.made_secret(step), name
    actor, name = frame.before.creatures.get(declared.actor or ""), None
    if actor and declared.verb == "act" and (text := str(words.get("name", ""))):
        name = names.find(text, known, written)
        is_a_power = name and (is_the_games(text) or any(key(each.name) == key(text) for each in actor.powers))
        name = name if name and not is_a_power and key(without_number(name)) in key(text) else None
        step = secrets.reworded(step, "name") if name else step
    if name or (actor and key(actor.name) not in known):
        # What a hidden creature leaves on others may be named after it, as a Mummy's Mummy Rot is.
        def tells(event: e.Event) -> bool:
            given = event.effect.name if isinstance(event, e.EffectGiven) else ""
            return bool(names.find(given, known, written)) and not is_the_games(given)

        if any(map(tells, step.events)):
            step = step._replace(events=tuple(secrets.with_secret_effect(x) if tells(x) else x for x in step.events))
    return step, name


def _cast(fight: Fight) -> _Cast:
    if fight not in _casts:
        _casts[fight] = _read_cast(fight)
    return _casts[fight]


def _read_cast(fight: Fight) -> _Cast:
    kept, state = Secrets.of(fight), fight.timeline.state()
    for frame in kept.applied(fight.each_frame()) if kept.outlast_history else ():
        state = frame.after
    sheets = [*state.gone.values(), *state.creatures.values()]
    secret = [name for each in sheets if each.has("secret") for name in kept.names.get(each.id, [each.name])]
    rest = [each for each in sheets if not each.has("secret")]
    if not state.secret and (state.round or any(map(prep.begins, kept.applied(fight.each_frame())))):
        return _Cast(secret, [], "", {key(without_number(each.name)) for each in rest})
    revealed = {each for step in kept.steps if step.declaration.verb == "reveal" for each in step.declaration.subjects}
    rest = [each for each in rest if not each.has("pc") and each.id not in revealed]
    private = [name for each in rest for name in kept.names.get(each.id, [each.name])]
    return _Cast(secret, private, fight.timeline.journal.operation(1).at, set())
