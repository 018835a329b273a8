"""An encounter as a script, or as its whole history. It is checked first, and is got out of a damaged file too."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import NamedTuple

from ledger import players
from ledger.base.refusal import LedgerFault, Refusal, Unknown
from ledger.base.text import shortened
from ledger.history.fight import Fight, Frame
from ledger.history.timeline import Timeline
from ledger.language.script import script_lines
from ledger.session.encounters import Encounters
from ledger.session.house_rules import first_lines
from ledger.session.rebuilding import Rebuilder
from ledger.session.rulebooks import game_of, lexicon_for, vocabulary_of
from ledger.store import faults, formats, jsonl, schema
from ledger.store.audit import BadEvent, Track, audited, untracked
from ledger.store.database import Store, existing
from ledger.store.salvage import Salvage, salvaged
from ledger.store.verify import first_bad_in_campaign


def script(fight: Fight) -> Iterator[str]:
    """Lines that play to the same outcomes under any seed."""
    game_of(fight)  # It refuses rules that this release lacks.
    yield from first_lines(fight.setup, fight.name)
    steps = (
        (frame.step, frame.before) for frame in players.frames_with_secrets(fight) if not _is_withheld_reveal(frame)
    )
    yield from script_lines(steps, lexicon_for(fight.setup))


def _is_withheld_reveal(frame: Frame) -> bool:
    """A `reveal` that came back by `redo` or `restore` shows nothing. As a line of a script, it would."""
    declared, after = frame.step.declaration, frame.after
    if declared.verb != "reveal":
        return False
    named = [after.creatures[each] for each in declared.subjects if each in after.creatures]
    return any(each.has("secret") for each in named) if declared.subjects else after.secret


class Export(NamedTuple):
    """The sound part of an encounter: `events` rows, up to the `seq` that is `last`.

    `damage` says why that is not all of it, and `notice` is for the GM once it is exported.
    """

    store: Store
    fight: Fight
    bookmarks: dict[str, int]
    events: int
    last: int
    damage: str = ""
    notice: str = ""

    def history(self) -> Iterator[str]:
        fight, ((_, end),) = self.fight, self.store.rows_at(self.fight.number, [self.last])
        bookmarks = {name: op for name, op in self.bookmarks.items() if op <= end.op}
        title = "" if fight.name == fight.setup.name else fight.name
        header = jsonl.Header(formats.CURRENT, self.events, end.hash, bookmarks, title)
        return jsonl.written(header, (row for _, row in self.store.rows(fight.number, self.last)))


@contextmanager
def checked(path: str, encounter: str | None, partial: bool = False, track: Track = untracked) -> Iterator[Export]:
    """The encounter to export. A damaged one is refused, unless a `partial` one will do."""
    with closing(Store(path)) as store:
        if found := _undamaged(store, encounter, track):
            yield found
            return
    salvage = salvaged(path, mend=partial)
    with closing(salvage.store):
        found = _salvaged(salvage, encounter, partial, track)
        if not found.damage or found.events == salvage.store.count(found.fight.number):
            yield found
            return
        with closing(Rebuilder(found.store, found.fight, found.last)) as rebuilder:
            told, copy = rebuilder.rebuild(), rebuilder.session.store
            bookmarks = {name: rebuilder.renumbered(op) for name, op in found.bookmarks.items()}
            fight = Fight(1, found.fight.name, rebuilder.session.fight().timeline)
            yield Export(copy, fight, bookmarks, copy.count(1), rebuilder.last_seq(), "", f"{found.damage} {told}")


def _undamaged(store: Store, typed: str | None, track: Track) -> Export | None:
    try:
        existing(store).refresh()
        number = _chosen(store, typed)
        end = store.last_row(number)
        found = _sound_part(store, number, track, end[0]) if end else None
    except (faults.Damaged, faults.Unfamiliar):
        return None
    return found if found and end and found.last == end[0] else None


def _salvaged(salvage: Salvage, typed: str | None, partial: bool, track: Track) -> Export:
    store = salvage.store
    bad_campaign = schema.CAMPAIGN in salvage.cut or first_bad_in_campaign(store, store.last_seq())
    if bad_campaign and typed is None and not partial:
        raise faults.Damaged(store.path, "it may have lost which encounter is current, so name one with -e")
    if not Encounters(store).campaign.last_number():
        raise faults.beyond_saving(store.path)
    try:
        number = _chosen(store, typed)
    except Unknown:
        raise faults.Damaged(store.path, f"what is left of it has no encounter {shortened(typed or '')}") from None
    found = _sound_part(store, number, track)
    name, damage = found.fight.name, found.damage or "Its end may be lost." * (number in salvage.cut)
    if damage and not partial:
        raise LedgerFault(
            f"{name} is damaged, and was not exported. {damage} Add --partial to export all that can be saved. "
            "ledger verify lists the encounters that are whole."
        )
    told = [f"{store.path} is damaged."]
    told += [f"A flipped bit in event {salvage.mended.get(number)} was put right."] * (number in salvage.mended)
    if damage:
        told.append(f"{damage} This export of {name} ends at operation {found.fight.timeline.latest.number}.")
    else:
        told.append(f"All that can be found of {name} is sound: check how it ends.")
    told += ["A bookmark or a change of title may be missing."] * bool(bad_campaign)
    return found._replace(notice=" ".join(told))


def _chosen(store: Store, typed: str | None) -> int:
    encounters = Encounters(store)
    number = encounters.campaign.current() if typed is None else encounters.find(typed)
    if number is None:
        raise Refusal(f"There is no encounter to export in {store.path}.")
    return number


def _sound_part(store: Store, number: int, track: Track, last: int | None = None) -> Export:
    encounters, latest, events, damage = Encounters(store), None, 0, ""
    try:
        for each in audited(store, number, track(store.rows(number, last), "Checking", store.count(number))):
            latest, events = each, events + each.written.events
    except BadEvent as bad:
        damage = bad.told(f"encounter {number}")
    if latest is None:
        raise faults.Damaged(store.path, f"encounter {number} has lost its start")
    setup, campaign = latest.timeline.setup, encounters.campaign
    timeline = Timeline(encounters.journal(number), setup, vocabulary_of(setup), latest.written.logged)
    fight = Fight(number, campaign.renamed().get(number, setup.name), timeline)
    bookmarks = {each.name: each.op for each in campaign.bookmarks(number)}
    return Export(store, fight, bookmarks, events, latest.written.last, damage)
