"""Telling the GM at once what a line has left hidden from the players, and the line that shows it."""

import re
from collections.abc import Iterable, Iterator, Set
from itertools import islice

from ledger.base.advice import Fix, advised
from ledger.base.names import key
from ledger.base.refusal import despite_damage
from ledger.base.text import listed, typed
from ledger.history.edits import Edit
from ledger.history.fight import Fight, Frame
from ledger.model import events as e
from ledger.players import prep, secrets, withholding
from ledger.players.names import HiddenNames, is_the_games
from ledger.players.secrets import Secrets
from ledger.players.view import PlayerView
from ledger.views.dialect import for_typists

_HAS_TEXT = re.compile(rf"\b(?:act|{'|'.join(secrets.TEXT_WORDS)})\b", re.I)
_UNREAD = "the players get nothing for now"
_SHOW = "Show it to the players"
_LONGEST_PREP = 200  # Steps. A hint is not worth reading further for.


def on_going_back(old: Fight, new: Fight, edit: Edit) -> list[str]:
    """What a history line would have shown, and did not. A step that was just reworded is told of again."""
    reworded = edit.decided and edit.decided.declaration.verb in (*secrets.TEXT_WORDS, "add")
    found = list(still_hidden(new))
    told = set(still_hidden(old)) if found and not reworded else set()
    return [each for each in found if each not in told]


@despite_damage(_UNREAD)
def on_words(new: Fight, edit: Edit) -> list[str]:
    """The words that are withheld because of a line that has just been written: its own, and any earlier ones."""
    step, operation, found = edit.decided, edit.operation, list[str]()
    if step and edit.before:
        frame = Frame(step, edit.before, edit.state)
        found += _own_words(new, frame)
        found += _earlier_words(new, _newly_hidden(frame), step.number)
        if e.Concealed(False) in step.events and not edit.before.secret:
            hidden = [each.name for each in edit.state.creatures.values() if each.has("secret")]
            if hidden:
                found.append(advised(f"Still secret: {listed(hidden, most=6)}.", _revealing("To show one", hidden[0])))
    if operation.reason and (name := _name_in(new, operation.reason, new.timeline.latest.at)):
        found.append(_or_reveal(f"The reason names {name}, so the players will not see it.", new, name))
    return found


@despite_damage(_UNREAD)
def on_the_title(fight: Fight) -> list[str]:
    name = _name_in(fight, fight.name)
    return [_title(fight, name, "The title")] if name else []


def on_prep(fight: Fight, edit: Edit) -> list[str]:
    """A hint, for a note that looks public and is not."""
    declared = edit.decided and edit.decided.declaration
    if not declared or declared.verb != "note" or declared.words.get("secret") or edit.state.secret or edit.state.round:
        return []
    if len(fight.timeline) > _LONGEST_PREP or any(map(prep.begins, islice(fight.each_frame(), _LONGEST_PREP))):
        return []
    return [advised("The players never see a note from before the fight begins.", _revealing("To begin it now"))]


def still_hidden(fight: Fight) -> Iterator[str]:
    """What the players are kept from only because going back never shows."""
    kept = Secrets.of(fight)
    if not kept.outlast_history:
        return
    stored = fight.frames
    frames, end = list(kept.applied(stored)), fight.timeline.state()
    marked = {frame.step.number for frame in stored if frame.step.declaration.words.get("secret")}
    for step in (frame.step for frame in frames if frame.step.number not in marked):
        if step.declaration.words.get("secret") and step.declaration.verb in secrets.TEXT_WORDS:
            yield advised(f"Step {step.number} stays hidden from the players.", _showing(step.number))
    for each in frames[-1].after.creatures.values() if frames else ():
        if each.has("secret") and not end.creatures[each.id].has("secret"):
            yield advised(f"{each.name} stays hidden from the players.", _revealing("To show it", each.name))
    if frames and not end.secret:
        unbegun = any(map(prep.begins, stored)) and not any(map(prep.begins, frames))
        if frames[-1].after.secret or unbegun:
            yield advised("The fight stays hidden from the players.", _revealing("To show it"))


def _own_words(fight: Fight, frame: Frame) -> Iterator[str]:
    step, declared = frame.step, frame.step.declaration
    text = str(declared.words.get("name", "")) if declared.verb == "act" else secrets.text_of(declared)
    if not text or "secret" in declared.words or (declared.verb in ("act", "effect") and is_the_games(text)):
        return
    names, known, exact = _names(fight)
    written = fight.timeline.latest.at
    if names.find(text, known, written):
        exact = exact and fight.timeline.latest.operation.kind == "step"
        name = (
            withholding.withheld(frame, names, known, written)[1]
            if exact
            else PlayerView(fight).withheld.get(step.number)
        )
        yield from [_withheld("This", name, step.number, declared.verb)] if name else []


def _newly_hidden(frame: Frame) -> list[str]:
    """The names that the step may have made secret: by saying so, or by dropping them in prep."""
    step, declared = frame.step, frame.step.declaration
    sheets = (
        frame.before.creatures
        | frame.after.creatures
        | {each.creature.id: each.creature for each in step.each(e.Joined)}
    )
    found = [sheets[each].name for each in secrets.hidden_by(step) if each in sheets]
    if declared.verb in ("rename", "remove") and (frame.before.secret or not frame.before.round):
        found += declared.names.values()
    return found + [name for each, name in secrets.names_in(step) if each in sheets and sheets[each].has("secret")]


def _earlier_words(fight: Fight, names: list[str], but: int) -> Iterator[str]:
    """A creature that is hidden now takes with it the words that named it before, in any fight."""
    wanted = HiddenNames(dict.fromkeys(names, ""), ())
    for each in [fight, *(other for other in fight.others() if other.number != fight.number)] if names else ():
        lines = (
            logged.operation
            for logged in each.operations
            if _HAS_TEXT.search(logged.operation.line) or logged.operation.reason
        )
        if not _names_any(wanted, [each.name, *(operation.line for operation in lines)]):
            continue
        view, where = PlayerView(each), "" if each is fight else f" of encounter {each.number}"
        if (name := view.name_in(each.name)) and name in names:
            yield _title(fight, name, f"The title{where}")
        for frame in view.true_frames if view.is_public else ():
            number = frame.step.number
            if view.withheld.get(number) in names and frame.step.op and (each, number) != (fight, but):
                use = f"use {each.number}, and then: " if where else ""
                yield _withheld(
                    f"Step {number}{where}", view.withheld[number], number, frame.step.declaration.verb, use
                )
        for logged in each.in_force if view.is_public else ():
            if (name := view.name_in(logged.operation.reason or "", logged.at)) and name in names:
                about = for_typists(f"The reason for operation {logged.number}", "The reason for a ruling") + where
                yield _or_reveal(f"{about} names {name}, so the players will not see it.", fight, name)


def _names_any(names: HiddenNames, texts: Iterable[str]) -> bool:
    return any(names.find(text, set()) for text in texts)


def _names(fight: Fight) -> tuple[HiddenNames, Set[str], bool]:
    """Every name that may be hidden, and the keys of those that are surely known, without reading the whole fight.

    The flag says that these are just what the players' view would have, as they are if nobody has left or been renamed.
    """
    kept, here = Secrets.of(fight), fight.timeline.state().creatures
    ever = {name for names in kept.names.values() for name in names}
    secret = {each for step in kept.steps for each in secrets.hidden_by(step)}
    simple = not (secret and kept.outlast_history)
    known = {each.name for each in here.values() if not each.has("secret")} if simple else set()
    names = withholding.hidden_names(sorted(ever - known), withholding.hidden_elsewhere(fight), known)
    return names, set(map(key, known)), simple and ever == {each.name for each in here.values()}


def _name_in(fight: Fight, text: str, written: str = "") -> str | None:
    names, known, exact = _names(fight)
    name = names.find(text, known, written)
    return name if exact or not name else PlayerView(fight).name_in(text, written)


def _withheld(what: str, name: str, step: int, verb: str, first: str = "") -> str:
    if verb == "act":
        return (
            f"{what} names {name}, so the players see only that there was an action. To reword it, replace step {step}."
        )
    text, fix = f"{what} names {name}, so the players will not see it.", _showing(step)
    return f"{text} {fix.lead}: {first}{fix.line}" if first else advised(text, fix)


def _title(fight: Fight, name: str, what: str) -> str:
    return _or_reveal(f"{what} names {name}, so the players will not see it. retitle gives another.", fight, name)


def _or_reveal(text: str, fight: Fight, name: str) -> str:
    if any(each.name == name for each in fight.timeline.state().creatures.values()):
        return advised(text, _revealing("To show both", name))
    found = withholding.hidden_elsewhere(fight).get(name)
    return f"{text} To show both: use {found.encounter}, and then: reveal {typed(name)}" if found else text


def _showing(step: int) -> Fix:
    return Fix("To show it", f"overrule {step} secret=no", _SHOW)


def _revealing(lead: str, name: str = "") -> Fix:
    return Fix(lead, f"reveal {typed(name)}" if name else "reveal", _SHOW)
