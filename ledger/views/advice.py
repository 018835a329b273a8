"""What a GM may want to know after a step, beyond what it did."""

from ledger.base.names import did_you_mean, key, matches, slip_for
from ledger.history.fight import Frame
from ledger.model.activity import Activity
from ledger.model.events import TurnStarted
from ledger.model.stats import LASTING, items
from ledger.views.dialect import for_typists


def on(*frames: Frame) -> list[str]:
    """`frames` are the steps of one line."""
    used = {each.name: each.words.get("unapplied") for frame in frames for each in _used(frame)}
    left_out = [f"Not applied, of {name}: {what}." for name, what in used.items() if what]
    return [*left_out, *_on_the_line(frames[-1])]


def _used(frame: Frame) -> list[Activity]:
    """The weapon and the powers of a step, and the traits of one whose turn it starts."""
    step, declared, here = frame.step, frame.step.declaration, frame.after.creatures
    started = [here[each.creature] for each in step.each(TurnStarted)[-1:] if each.creature in here]
    found = [power for each in started for power in each.powers if power.is_trait]
    if (actor := frame.before.creatures.get(declared.actor or "")) and not step.is_idle:
        shared = (*declared.library, *frame.after.vocabulary.powers.values())
        known = {each.name: each for each in (*shared, *actor.powers)}
        using = [name for each in items(declared.words.get("using")) for name in matches(each, known)]
        found += [each for name, each in known.items() if name in (declared.words.get("name"), *using)]
        found += [each for each in actor.weapons if each.name == step.result.weapon]
    return found


def _on_the_line(frame: Frame) -> list[str]:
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
    return found or _near_the_library(frame)


def _near_the_library(frame: Frame) -> list[str]:
    """A spell that nobody knows is only recorded, so a typo in a known one must not pass unremarked."""
    declared = frame.step.declaration
    typed = str(declared.words.get("name", ""))
    if not (declared.actor and typed) or declared.own_power:
        return []
    from ledger.library import powers as library

    known = library.find(typed) or key(typed) in frame.after.vocabulary.powers
    close = None if known else slip_for(typed, library.names())
    return [f"The library has no {typed}. If you meant {close}, undo and type that."] if close else []
