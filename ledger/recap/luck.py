"""The rolls that came off against the odds."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache

import attrs

from ledger.base.english import an
from ledger.base.refusal import Refusal
from ledger.model.chance import odds_of
from ledger.model.contest import Contest
from ledger.recap import deeds, happenings
from ledger.recap.beats import POWERS, Beat, Trial
from ledger.recap.voice import Clause, Voice

_LONG_ODDS = Fraction(1, 4)
_LOW_DIE = 5


def long_shot(beats: Sequence[Beat]) -> tuple[Beat, Trial, Fraction] | None:
    """The least likely success. If the odds of any are hidden or cannot be counted, nobody can say which that was."""
    if not odds_are_known(beats):
        return None
    chances = ((beat, trial, _chance(trial.contest) or Fraction(1)) for beat, trial in _successes(beats))
    least = min(chances, key=lambda each: each[2], default=None)
    return least if least and least[2] <= _LONG_ODDS else None


def odds_are_known(beats: Sequence[Beat]) -> bool:
    return all(_chance(trial.contest) is not None for _, trial in _successes(beats))


def lucky_break(beats: Sequence[Beat]) -> tuple[Beat, Trial] | None:
    """For the players, who may not have the odds: a success on a very low die."""
    low = [(beat, trial) for beat, trial in _successes(beats) if not trial.contest and trial.natural]
    lowest = min(low, key=lambda each: each[1].natural or 0, default=None)
    return lowest if lowest and (lowest[1].natural or 0) <= _LOW_DIE else None


def success(beat: Beat, trial: Trial, voice: Voice) -> Clause:
    who = voice.name(beat, trial.roller)
    if trial.role == "save":
        saved = an(f"{deeds.ability(trial.about)} save")
        source = deeds.power_name(beat) if beat.verb in POWERS else voice.name(beat, beat.actor)
        return Clause(who, f"passed {saved} against {source}")
    if trial.role == "casting":
        return Clause(who, f"got {deeds.power_name(beat)} off in the grapple")
    return Clause(who, happenings.due(beat)) if trial.role == "due" else deeds.plainly(beat, voice)


def _successes(beats: Sequence[Beat]) -> Iterator[tuple[Beat, Trial]]:
    """Those that the dice decided."""
    for beat in beats:
        for trial in beat.trials:
            if trial.won and not (trial.ruled or trial.willing) and (beat.outcome != "done" or trial.role != "action"):
                yield beat, trial


@lru_cache(maxsize=1024)
def _chance(contest: Contest | None) -> Fraction | None:
    try:
        return odds_of(attrs.evolve(contest, ruling=None)).outcomes.get("success", Fraction(1)) if contest else None
    except Refusal:  # Too many bonus dice to count exactly.
        return None
