"""Declaring a verb: its grammar, its cost and its rule, in one place."""

from collections.abc import Callable, Mapping
from keyword import iskeyword
from typing import Literal, NamedTuple, TypedDict, Unpack

from ledger.engine.play import ActionRule, Cost, Fits, Play
from ledger.model import words as w
from ledger.model.activity import Activity
from ledger.model.creature import Creature
from ledger.model.state import State
from ledger.model.stats import Value
from ledger.model.vocabulary import Verb
from ledger.model.words import Word

Run = Callable[..., None]


class Grammar(TypedDict, total=False):
    """The fields of `Verb` that a declaration may set."""

    rule: str
    words: tuple[Word, ...]
    aliases: tuple[str, ...]
    target: Literal["none", "needed", "implied", "optional", "list"]
    subjects: Literal["none", "one", "two", "optional", "list", "many"]
    rolls: bool
    opposed: bool
    own_flags: tuple[str, ...]
    vs_flags: tuple[str, ...]
    offered: bool
    inert: bool
    shared: Mapping[str, Word]
    title: str
    deed: str
    offer: str
    told: str
    made: bool


def action(
    name: str,
    example: str,
    *,
    cost: tuple[Cost, ...] | None,
    fits: Fits | None = None,
    reactive: bool = False,
    aside: bool = False,
    movement: bool = False,
    is_for: Callable[[State, Creature], object] | None = None,
    activity: Callable[[Play, Creature], Activity] | None = None,
    is_rare: bool = False,
    **grammar: Unpack[Grammar],
) -> Callable[[Run], ActionRule]:
    """Declare an action. Its function takes the play, the actor, the target if any, and the verb's own words.

    The function's docstring is its line of help.
    `cost` is paid on the actor's turn; with None, the verb is free at any time or pays for itself.
    `fits` lists who may be an unnamed target. A `reactive` verb may be a reaction.
    An `aside`, such as a save, leaves offers open. `movement` is no action, so the incapacitated may try it.
    `is_for` is a quick test of who has any use for it, which spares a simulation from trying.
    `activity` finds its weapon or power.
    """
    if fits:
        grammar.setdefault("target", "implied")
    if grammar.get("opposed"):
        grammar.setdefault("rolls", True)
        grammar.setdefault("vs_flags", ("willing",))
    grammar["shared"] = {**grammar.get("shared", {}), **w.COST, **(w.FLAT if grammar.get("rolls") else {})}

    def declare(run: Run) -> ActionRule:
        return ActionRule(
            Verb(name, run.__doc__ or "", example, **grammar),
            run,
            cost,
            fits,
            reactive,
            aside,
            movement,
            is_for,
            activity,
            is_rare,
        )

    return declare


class GmLine(NamedTuple):
    verb: Verb
    run: Run


def gm_line(name: str, example: str, **grammar: Unpack[Grammar]) -> Callable[[Run], GmLine]:
    """Declare a GM line. Its function takes the play, its creatures, and the verb's own words."""
    return lambda run: GmLine(Verb(name, run.__doc__ or "", example, **grammar), run)


def text(name: str, required: bool = True, greedy: bool = False) -> Word:
    return Word(name, "text", bare=True, required=required, greedy=greedy)


def arguments(play: Play, verb: Verb) -> dict[str, Value]:
    """The verb's own words as keywords, with `_` after any that is Python's.

    Those of another ruleset's verb of that name are passed over.
    """
    if not verb.words:
        return {}
    typed, stored, found = play.declaration.words, play.activity.words, {}
    for word in verb.words:
        if (name := word.name) in typed or name in stored:
            found[f"{name}_" if iskeyword(name) else name] = typed[name] if name in typed else stored[name]
        elif word.required:
            play.require(False, f"{verb.name} needs {word.usage}.")
    return found
