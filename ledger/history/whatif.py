"""The options that would have made one step go another way, on the same dice."""

from collections.abc import Iterator
from typing import NamedTuple

import attrs

from ledger.engine.decide import Decision
from ledger.engine.play import Game
from ledger.history.difference import differs
from ledger.history.fight import Frame
from ledger.history.rerun import rerun
from ledger.model import events as e
from ledger.model.stats import Value
from ledger.model.step import Step
from ledger.model.vocabulary import Option

_REACH = 60  # How far from its value a number is tried. No margin of two d20s is wider.


class WhatIf(NamedTuple):
    """An option that would have changed a step, on the same dice.

    `flips` is false where the outcome stands, and only what follows from it changes.
    """

    option: Option
    value: Value
    frame: Frame
    flips: bool
    seeded: tuple[e.Rolled, ...]


class WhatIfs(NamedTuple):
    """`today` is the step as today's code decides it, if that is not as it was stored."""

    found: list[WhatIf]
    today: Frame | None


def what_ifs(game: Game, frame: Frame) -> WhatIfs:
    """Every other choice that matters; and of a number, the nearest value that does."""
    base = _again(game, frame, {})
    found: list[WhatIf] = []
    for option in game.ruleset.vocabulary.options.values():
        # An option that the rules never read cannot matter, but a conflict does not say which it read.
        if option.name not in base.options and base.step.result.outcome != "conflict":
            continue
        current = base.options.get(option.name, frame.before.options.get(option.name, option.default))
        tried = list(_alternatives(game, frame, base.step, option, current))
        found += tried if option.choices else sorted(tried, key=lambda each: not each.flips)[:1]
    today = Frame(base.step, frame.before, base.state) if differs(frame.step, base.step) else None
    return WhatIfs(sorted(found, key=lambda each: not each.flips), today)


def _alternatives(game: Game, frame: Frame, base: Step, option: Option, current: Value) -> Iterator[WhatIf]:
    values: list[Value] = list(option.choices)
    if isinstance(current, int):
        values = [each for gap in range(1, _REACH) for each in (current + gap, current - gap) if each >= 0]
    for value in values:
        step, state, seeded, *_ = _again(game, frame, {option.name: value})
        flips = step.result.outcome != base.result.outcome
        if step.result.outcome != "conflict" and (flips or differs(base, step, margins=False)):
            yield WhatIf(option, value, Frame(step, frame.before, state), flips, tuple(seeded))


def _again(game: Game, frame: Frame, options: dict[str, Value]) -> Decision:
    step = frame.step
    declaration = attrs.evolve(step.declaration, options=step.declaration.options | options)
    ruled = step._replace(events=(attrs.evolve(step.declared, declaration=declaration), *step.events[1:]))
    return rerun(game, frame.before, [ruled]).decisions[0]
