"""Everything that a recap says of one encounter, before it is put in any format."""

from datetime import date, datetime
from typing import NamedTuple

from ledger.history.fight import Fight
from ledger.players import secrets
from ledger.players.view import PlayerView
from ledger.recap import story
from ledger.recap.beats import Beat
from ledger.recap.bouts import Bout, bouts_of
from ledger.recap.figures import Figures, figures_of
from ledger.recap.highlights import Highlight, highlights_of
from ledger.recap.opening import Opening, has_fighting, opening
from ledger.recap.reading import beats_of
from ledger.recap.roster import Roster
from ledger.recap.rulings import Ruling, rulings_of
from ledger.recap.voice import Voice, sentence


class Account(NamedTuple):
    """For the players it is made of what their view gave, so no format can leak. A short one has no `chapters`."""

    title: str
    rules: str
    day: date | None
    rounds: int
    opening: Opening
    chapters: list[story.Chapter]
    highlights: list[Highlight]
    rulings: list[Ruling]
    figures: list[Figures]
    beats: list[Beat]
    bouts: list[Bout]
    voice: Voice
    dice: bool


def account_of(fight: Fight, view: PlayerView | None, dice: bool, short: bool) -> Account:
    frames, standing = (view or fight).frames, (view or fight).standing()
    title, beats = standing.name, beats_of(frames)
    voice = Voice(title, Roster(beats))
    # A round that was only just started, by the last `next` of the night, is not one of the fight's.
    played = (beat.round for beat in story.noticed(beats) if beat.kind != "turn" and beat.verb not in ("note", "end"))
    rounds = max([(standing.state.round or 1) - 1, *played])
    bouts, rulings = bouts_of(beats, rounds), rulings_of(fight, view.true_frames if view else frames, view, voice)
    turned = {each.step for each in rulings if each.turned}
    for beat in beats:
        beat.overruled = beat.kind == "deed" and beat.step in turned
    decisive = [
        Highlight("ruling", sentence(f"the GM's ruling on {each.about} {each.decided}"), each.step, weight=6)
        for each in rulings
        if each.decided
    ]
    return Account(
        title,
        standing.rules,
        _day(fight, view, next((beat.step for beat in beats if beat.kind == "deed"), None)),
        rounds,
        opening(beats, standing.state, rounds, voice),
        [] if short else story.chapters(beats, voice, dice),
        highlights_of(beats, bouts, voice) + decisive[-1:],
        rulings,
        figures_of(voice.roster, beats, bouts) if has_fighting(beats) else [],
        beats,
        bouts,
        voice,
        dice,
    )


def _day(fight: Fight, view: PlayerView | None, first_deed: int | None) -> date | None:
    """When it was played, which may be weeks after it was prepared."""
    steps = ((secrets.added(logged), logged) for logged in fight.operations)
    found = (
        each for step, each in steps if step and first_deed and (view.number(step) if view else step) == first_deed
    )
    try:
        return datetime.fromisoformat(next(found, fight.operations[0]).at).astimezone().date()
    except (ValueError, OverflowError, OSError):
        return None
