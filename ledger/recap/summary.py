"""All that a recap says of one encounter or of several, before it is put in any format."""

from collections.abc import Iterator, Sequence
from datetime import date, datetime
from typing import NamedTuple

import attrs

from ledger.base import dates
from ledger.base.text import counted, listed
from ledger.history.fight import Fight, Frame
from ledger.model import events as e
from ledger.model.operations import Logged
from ledger.players import prep, secrets
from ledger.players.view import PlayerView
from ledger.recap import actions, english, highlights, marks, story
from ledger.recap.figures import AVERAGE_D20, Figures, figures_of, totalled
from ledger.recap.grapples import grapples_of
from ledger.recap.highlights import Highlight, highlights_of
from ledger.recap.incidents import incidents_of
from ledger.recap.opening import has_fighting, opening
from ledger.recap.roster import Roster
from ledger.recap.rulings import Rulings
from ledger.recap.voice import Voice, sentence

_ENOUGH_DICE = 5  # To call anyone lucky.
_OFF_PAR = 1  # How far from the average dice must be to be hot or cold.
_MOST_SHARING = 3  # Past this, a tie is no record.
_BETWEEN_ROUNDS = ("note", "end", "rest", "wait")
_MOSTS = {
    "most maneuvers won": "maneuvers_won", "most escapes": "escapes_won", "most damage dealt": "damage_dealt",
    "most healing": "healing_given",
}  # fmt: skip


class Account:
    """The recap of one encounter, before it is formatted.

    For the players it is made of what their view gave, so no format can leak. A short one has no `chapters`.
    `played` are the operations that were play and not prep, oldest first, and `day` is that of the first.
    """

    def __init__(self, fight: Fight, view: PlayerView | None, dice: bool, short: bool) -> None:
        frames, standing = (view or fight).frames, (view or fight).standing()
        self.title, self.rules, self.dice = standing.name, standing.rules, dice
        true_frames, number = (view.true_frames, view.number) if view else (frames, lambda step: step)
        adders = {number(step) or 0: logged for step, logged in secrets.adders(fight.operations).items()}
        start = 0 if view else prep.start_of(frames)
        play = [] if start is None else sorted(frame.step.number for frame in frames[start:] if _is_play(frame))
        self.played = [adders[step] for step in play]
        self.day = _day(self.played[0]) if play else None

        whole = {number(frame.step.number) or 0: frame.step for frame in true_frames}
        interrupts = {step for step, logged in adders.items() if logged.operation.kind == "interrupt"}
        interrupts -= {step for step, each in whole.items() if each.declaration.reacts_to}
        self.incidents = incidents = incidents_of(frames, whole, interrupts)
        self.voice = voice = Voice(self.title, roster := Roster(incidents))
        self.rulings = Rulings(fight, true_frames, view, voice).all()
        turned = {each.step for each in self.rulings if each.turned}
        for incident in incidents:
            incident.overruled = incident.kind == "action" and incident.step in turned
        # A round that was only just started, by the last `next` of the night, is not one of the fight's.
        deeds = (each for each in story.noticed(incidents) if each.kind != "turn" and each.verb not in _BETWEEN_ROUNDS)
        self.rounds = max([(standing.state.round or 1) - 1, *(each.round for each in deeds)])
        grips = grapples_of(incidents, self.rounds)
        self.grapples = [each for each in grips if not roster.friends(each.by, each.on, incidents[each.start])]
        self.opening, self.result = opening(incidents, standing.state, self.rounds, voice)
        self.chapters = [] if short else story.chapters(incidents, voice, dice)
        decisive = {
            f"the GM's ruling on {each.about} {each.decided}": each.step for each in self.rulings if each.decided
        }
        self.highlights = highlights_of(incidents, self.grapples, voice)
        self.highlights += [Highlight("ruling", sentence(text), step, weight=6) for text, step in decisive.items()]
        self.figures = figures_of(roster, incidents, self.grapples) if has_fighting(incidents) else []


def _day(logged: Logged) -> date | None:
    try:
        return datetime.fromisoformat(logged.at).astimezone().date()
    except (ValueError, OverflowError, OSError):
        return None


def _is_play(frame: Frame) -> bool:
    """An order can be rolled ahead of time, and a monster can start out wounded."""
    declared, felled = frame.step.declaration, any(each.hp == 0 for each in frame.step.each(e.Hurt))
    return bool(declared.actor) or felled or declared.verb in ("next", "end", "rest", "wait")


class Recap(NamedTuple):
    """`summary`, `totals` and `records` are for an evening or a campaign, and empty for one encounter."""

    title: str
    player: bool
    accounts: Sequence[Account]
    short: bool = False
    summary: str = ""
    totals: Sequence[Figures] = ()
    records: Sequence[Highlight] = ()


def gathered(title: str, player: bool, accounts: Sequence[Account], short: bool) -> Recap:
    if not accounts:
        return Recap(title, player, accounts, short, "No encounters were played.")
    totals = totalled(each for account in accounts for each in account.figures)
    rounds = sum(each.rounds for each in accounts)
    waiting = sum(ruling.decision == "open" for each in accounts for ruling in each.rulings)
    days = [dates.written(day) for day in dict.fromkeys(filter(None, (accounts[0].day, accounts[-1].day)))]
    when = ("", "on {}, ", "from {} to {}, ")[len(days)].format(*days)
    summary = f"{when}the table played {english.several(len(accounts), 'encounter')}"
    summary += f" over {english.several(rounds, 'round')}" if rounds else ""
    summary += f", and left {english.several(waiting, 'dispute')} open" if waiting else ""
    records = [*_feats(accounts), *_leaders(accounts)]
    return Recap(title, player, accounts, short, sentence(summary), totals, records)


def _feats(accounts: Sequence[Account]) -> Iterator[Highlight]:
    found = [(each, account.title) for account in accounts for each in (*account.highlights, *_hardest_blow(account))]
    long_shot = highlights.LONG_SHOT[all(highlights.odds_are_known(each.incidents) for each in accounts)]
    found = [(each._replace(kind=long_shot) if each.odds else each, title) for each, title in found]
    for kind in (long_shot, "longest hold", "hardest blow"):
        if best := max((pair for pair in found if pair[0].kind == kind), key=lambda pair: pair[0].size, default=None):
            yield best[0]._replace(text=f"{marks.quoted(best[1])}: {best[0].text}")
    first, *others = sorted(accounts, key=lambda account: -account.rounds)
    if others and first.rounds > others[0].rounds:
        length = english.several(first.rounds, "round")
        yield Highlight("longest fight", sentence(f"{marks.quoted(first.title)} ran to {length}"))


def _leaders(accounts: Sequence[Account]) -> Iterator[Highlight]:
    totals = totalled(attrs.evolve(row, name=_holder(row.name, each)) for each in accounts for row in each.figures)
    for kind, field in _MOSTS.items():
        most = max((getattr(each, field) for each in totals), default=0)
        names = [each.name for each in totals if getattr(each, field) == most]
        if most > 1 and len(names) <= _MOST_SHARING:
            yield Highlight(kind, sentence(f"{listed(names)}, with {most:,}{' each' * bool(names[1:])}"))
    rollers = [each for each in totals if each.d20s >= _ENOUGH_DICE]
    for kind, sign in (("hottest dice", 1), ("coldest dice", -1)) if rollers[1:] else ():
        off, each = max(((sign * (row.d20_total / row.d20s - AVERAGE_D20), row) for row in rollers), key=lambda p: p[0])
        if off >= _OFF_PAR:
            rolled = f"averaged {each.d20_average} over {counted(each.d20s, 'd20')}"
            yield Highlight(kind, sentence(f"{each.name} {rolled}"))


def _holder(name: str, account: Account) -> str:
    """The Ogre of one fight is not that of another."""
    return account.voice.called(name) + f" in {marks.quoted(account.title)}" * account.voice.is_beast(name)


def _hardest_blow(account: Account) -> Iterator[Highlight]:
    friends = account.voice.roster.friends
    blows = [(one, at) for at in account.incidents for one in at.blows if not friends(one.by or one.on, one.on, at)]
    if blows and (hardest := max(blows, key=lambda pair: pair[0].lost))[0].lost:
        blow, incident = hardest
        by, on = (account.voice.name(incident, each or "") for each in (blow.by, blow.on))
        how = " in a fall" if blow.hurt.cause == "fall" else actions.means(incident)
        text = sentence(f"{by} dealt {blow.lost:,} damage to {on}{how}")
        yield Highlight("hardest blow", text, incident.step, size=blow.lost)
