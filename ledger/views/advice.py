"""What a GM may want to know after a step, beyond what it did."""

from ledger.base.names import did_you_mean, key, matches, slip_for
from ledger.base.text import typed as as_typed
from ledger.history.fight import Frame
from ledger.model.activity import Activity
from ledger.model.events import TurnStarted
from ledger.model.stats import LASTING, items
from ledger.views import effects
from ledger.views.dialect import for_typists


def on(*frames: Frame) -> list[str]:
    """`frames` are the steps of one line."""
    used, found = {each.name: each.words for frame in frames for each in _used(frame)}, []
    is_fighting = frames[0].before.round and not frames[0].before.ended
    for name, words in used.items():
        found += [f"Not applied, of {name}: {what}."] if (what := words.get("unapplied")) else []
        if is_fighting and (minutes := words.get("minutes")) and not _has(frames[0], name):
            time = effects.duration(10 * int(minutes))
            found.append(f"{name} takes {time} to cast, not one action. It is played as if that time were now over.")
    return [*found, *_on_the_line(frames[-1])]


def _has(frame: Frame, spell: str) -> bool:
    """Whether its caster had it already, and so is only using it again."""
    actor = frame.before.creatures.get(frame.step.declaration.actor or "")
    return bool(actor and any(each.is_like(spell, actor.id) for each in actor.effects))


def _used(frame: Frame) -> list[Activity]:
    """The weapon and the powers of a step, and the traits of one whose turn it starts."""
    step, declared, here = frame.step, frame.step.declaration, frame.after.creatures
    started = [here[each.creature] for each in step.each(TurnStarted)[-1:] if each.creature in here]
    found = [power for each in started for power in each.powers if power.is_trait]
    if (actor := frame.before.creatures.get(declared.actor or "")) and not step.is_idle:
        shared = (*declared.library, *frame.after.vocabulary.powers.values())
        known = {each.name: each for each in (*shared, *actor.powers)}
        using = [name for each in items(declared.words.get("using")) for name in matches(each, known)]
        named = (declared.words.get("name"), *using)
        found += [each for name, each in known.items() if name in named]
        found += [each for each in declared.library if each.name.rpartition(" (")[0] in named]  # A choice's words.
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
    """A name that nobody knows does only what the line says. That must not pass unremarked, in a spell or a typo."""
    declared = frame.step.declaration
    typed = str(declared.words.get("name", ""))
    if not (declared.actor and typed) or declared.own_power or declared.library:
        return []
    from ledger.library import powers as library

    if library.find(typed) or key(typed) in frame.after.vocabulary.powers:
        return []
    if close := slip_for(typed, library.names()):
        return [f"The library has no {typed}. If you meant {close}, undo and type that."]
    said = Activity(typed, "cast", declared.words)
    if declared.verb != "cast" or frame.step.is_idle or said.branches or said.is_aimed or said.on_self:
        return []
    words, line = "save=dex damage=2d6 half level=1", f"{as_typed(frame.after.name(declared.actor))} {as_typed(typed)}"
    how = (
        f" Give it words as in: overrule last {words}. To keep them: power {line} cast {words}, or a house-rules file."
    )
    return [f"The library has no {typed}, so it was only recorded." + for_typists(how)]
