"""`import`: an exported history, checked whole in a scratch ledger, and then copied row for row."""

from contextlib import closing
from itertools import takewhile

from ledger.base.files import read_text
from ledger.base.names import key
from ledger.base.refusal import Refusal
from ledger.base.text import counted, listed
from ledger.model.operations import Bookmarked, Renamed, Used
from ledger.session import import_checks
from ledger.session.encounters import Encounters, free_name
from ledger.session.rulebooks import vocabulary_of
from ledger.session.session import Session
from ledger.store import jsonl
from ledger.store.audit import BadEvent, Track, audited, untracked
from ledger.store.campaign import Campaign
from ledger.store.chain import Row
from ledger.store.database import MEMORY, Store
from ledger.store.faults import Damaged

_ONLY = 1  # The encounter's number in the scratch ledger.


def imported(session: Session, path: str, track: Track = untracked) -> str:
    """Bring the file's encounter into the ledger, and say what came of it."""
    name = "standard input" if path == "-" else path
    with closing(Store(MEMORY)) as scratch:
        text = read_text(path)
        numbered = list(track(jsonl.read(text, name), "Reading", text.count("\n")))
        lines, rows = [line for line, _ in numbered], [row for _, row in numbered]
        try:
            scratch.writing(lambda: _admit(scratch, rows, track))
        except BadEvent as bad:
            raise jsonl.BadLine(name, lines[bad.seq - 1], f"this event {bad.cause}.") from None
        except Damaged as damage:  # It is the export that is at fault, and not any ledger.
            raise Refusal(f"{name} cannot be imported: {damage.detail}. Export it again.") from None
        header = jsonl.header_of(text, name)
        return session.writing(lambda: _merged(session.encounters, scratch, header, rows))


def _admit(scratch: Store, rows: list[Row], track: Track) -> None:
    """A hash is no secret, so a file whose chain is whole may still hold anything."""
    scratch.append(_ONLY, rows)
    journal = Encounters(scratch).journal(_ONLY)
    for each in audited(scratch, _ONLY, track(enumerate(rows, 1), "Checking", len(rows)), vocabulary_of):
        import_checks.check(each)
        for length, state in each.checkpoints():
            journal.keep_checkpoint(each.written.logged.number, length, state)


def _merged(encounters: Encounters, scratch: Store, header: jsonl.Header, rows: list[Row]) -> str:
    store, campaign = encounters.store, encounters.campaign
    shared = {number: _shared(store, number, rows) for number in campaign.starting_with(rows[0].hash)}
    for number in (number for number, count in shared.items() if count == len(rows)):
        name, retitled = _titled(campaign, number, header.title)
        added, told = _bookmarked(campaign, number, header, rows[-1].op)
        lead = "No steps to import" if added or retitled else "Nothing to import"
        return " ".join([f"{lead}: encounter {number}, {name}, already has all of this history.", *told])
    for number in (number for number, count in shared.items() if count == store.count(number)):
        had = rows[shared[number] - 1]
        end = store.last_row(number)
        store.require(end is not None and end[1] == had, f"encounter {number} has lost an event")
        _copy(scratch, encounters, number, rows[shared[number] :])
        name, _ = _titled(campaign, number, header.title)
        _, told = _bookmarked(campaign, number, header, had.op)
        return " ".join([f"Added {counted(rows[-1].op - had.op, 'operation')} to encounter {number}, {name}.", *told])

    fight, number, current = Encounters(scratch).fight(_ONLY), campaign.last_number() + 1, campaign.current()
    name = free_name(header.title or fight.name, campaign.names().values())
    _copy(scratch, encounters, number, rows)
    campaign.append([Renamed(number, name)] * (name != fight.name) + [Used(number)] * (not current))
    told = [f"Imported {name} as encounter {number}, with {counted(len(fight.timeline), 'step')}."]
    told += _bookmarked(campaign, number, header, 0)[1]
    if shared:
        told.append(f"It started as encounter {min(shared)} did, but went another way, so both are kept.")
    return " ".join(told + [f"To play on in it: ledger do use {number}"] * bool(current))


def _titled(campaign: Campaign, number: int, title: str) -> tuple[str, bool]:
    """Take the file's title, unless the encounter was renamed here. It gives its name, and whether that is new."""
    names = campaign.names()
    name = names.pop(number)
    if not title or number in campaign.renamed():
        return name, False
    name = free_name(title, names.values())
    campaign.append([Renamed(number, name)])
    return name, True


def _bookmarked(campaign: Campaign, number: int, header: jsonl.Header, had: int) -> tuple[bool, list[str]]:
    """Take the file's bookmarks, and say whether there were any to take, and which.

    One that is here already moves only to an operation past those that the ledger `had`, since that is surely later.
    """
    here = {key(each.name): each.op for each in campaign.bookmarks(number)}
    taken = {name: op for name, op in header.bookmarks.items() if key(name) not in here or op > had}
    kept = [
        f"{name} (there, operation {op})"
        for name, op in header.bookmarks.items()
        if name not in taken and here[key(name)] != op
    ]
    campaign.append([Bookmarked(number, name, op) for name, op in taken.items()])
    told = [f"Bookmarks taken: {listed(taken, most=8)}."] * bool(taken)
    return bool(taken), told + [f"Bookmarks left as they are here: {listed(kept, most=8)}."] * bool(kept)


def _shared(store: Store, number: int, rows: list[Row]) -> int:
    """How many rows the encounter has in common with these, from the start."""
    pairs = zip(store.rows(number), rows, strict=False)
    return sum(1 for _ in takewhile(lambda pair: pair[0][1] == pair[1], pairs))


def _copy(scratch: Store, encounters: Encounters, number: int, rows: list[Row]) -> None:
    encounters.store.append(number, rows)
    encounters.journal(number).copy_checkpoints(scratch)
