"""What a GM may want to know after a step, beyond what it did."""

from ledger.base.names import did_you_mean, key, matches, slip_for
from ledger.history.fight import Frame
from ledger.model.stats import LASTING
from ledger.views.dialect import for_typists


def on(frame: Frame) -> list[str]:
    declared, name = frame.step.declaration, frame.after.name
    found = []
    text = key(str(declared.words.get("text", "")))
    if declared.verb == "tag" and text in (*LASTING, "prone") and not declared.words.get("off"):
        found.append("A tag changes nothing." + for_typists(f" For the condition itself: set NAME {text}"))
    if declared.actor and "name" in declared.words and frame.step.result.outcome == "done" and not declared.library:
        own = [each.name for each in frame.before.creatures[declared.actor].powers]
        typed = str(declared.words["name"])
        close = matches(typed, own)
        hint = f" Did you mean {close[0]}?" if close else did_you_mean(typed, own)
        if hint and not declared.own_power:
            found.append(f"{name(declared.actor)} has no power called {typed}.{hint}")
    return found + _left_to_the_gm(frame) or _near_the_library(frame)


def _near_the_library(frame: Frame) -> list[str]:
    """A spell that nobody knows is only recorded, so a typo in a known one must not pass unremarked."""
    declared = frame.step.declaration
    typed = str(declared.words.get("name", ""))
    if not (declared.actor and typed) or declared.own_power:
        return []
    from ledger.library import powers as library

    known = library.find(typed) or key(typed) in frame.after.vocabulary.powers
    close = None if known else slip_for(typed, (each.name for each in library.listings()))
    return [f"The library has no {typed}. If you meant {close}, undo and type that."] if close else []


def _left_to_the_gm(frame: Frame) -> list[str]:
    """A library power that the ledger only pays for, as Counterspell, says how to finish it."""
    declared = frame.step.declaration
    if not declared.library or declared.words.keys() != {"name"} or frame.step.is_idle:
        return []
    from ledger.library import powers as library

    power = library.find(str(declared.words["name"]))
    only_paid_for = power and set(power.words(2014).split()) <= {"bonus", "free", "reaction"}
    return [told] if power and only_paid_for and (told := for_typists(power.about)) else []
