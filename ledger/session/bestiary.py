"""The bestiary, and where `from=` finds a sheet."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

import attrs

from ledger.base import collector, limits, names
from ledger.base.refusal import Refusal, Unknown
from ledger.base.text import listed, shortened
from ledger.base.text import typed as as_typed
from ledger.language.lexicon import STAND_IN
from ledger.library import monsters
from ledger.library.editions import EDITIONS
from ledger.model.activity import Activity
from ledger.model.creature import Creature
from ledger.model.declaration import Declaration
from ledger.model.edition import Edition
from ledger.model.entry import Correction, Entry
from ledger.model.operations import Shelved
from ledger.model.state import State
from ledger.model.stats import ABILITIES
from ledger.session.encounters import Encounters
from ledger.session.opened import OpenLedger
from ledger.views import bestiary as view

if TYPE_CHECKING:
    from ledger.bestiary.reading import Reading, Track

_ANY_ENCOUNTER = re.compile(r"(.+)@(bestiary|\d{1,9})", re.I)
# These say how a creature comes into the fight, and not what it is.
_NO_STATS = {"name", "count", "first", "secret", "side", "init", "altitude", "underwater"}


@collector.paused()
def read(
    paths: Sequence[str], track: "Track" = iter, track_files: Callable[[Sequence[str]], Iterable[str]] = iter
) -> tuple[dict[str, "Reading"], list[str]]:
    """The stat blocks in some files or folders, and a sentence for each file or record that could not be read."""
    from ledger.bestiary.reading import Batch  # The readers load late, since `from=` needs none.

    batch = Batch()
    for path in track_files(paths) if len(paths) > 1 else paths:
        batch.add_path(path, iter if len(paths) > 1 else track_files)
    return batch.read(track)


@collector.paused()
def read_uploads(uploads: Mapping[str, bytes], track: "Track" = iter) -> tuple[dict[str, "Reading"], list[str]]:
    """The same for files that come as names and bytes. It opens no path."""
    from ledger.bestiary.reading import Batch

    batch = Batch()
    for name, data in uploads.items():
        batch.add_bytes(data, name)
    return batch.read(track)


@collector.paused()
def shelve(session: OpenLedger, readings: Mapping[str, "Reading"]) -> list[view.Loaded]:
    """Keep what is new or changed, as one operation. Where files share a name, the last one's entry is kept.

    A GM's corrections are carried over to the entry that supersedes theirs.
    """
    campaign = session.encounters.campaign
    latest = {_key(entry): (source, entry) for source, reading in readings.items() for entry in reading.entries}

    def write() -> dict[str, Entry]:
        seqs = [seq for name, seq in campaign.shelf().items() if names.key(name) in latest]
        old = {_key(entry): entry for entry in campaign.entries(seqs) if not monsters.is_built_in(entry)}
        fresh = [(old.get(key), new) for key, (_, new) in latest.items() if not _same(old.get(key), new)]
        campaign.append([Shelved(new.corrected(was.corrections) if was else new) for was, new in fresh])
        return old

    old = session.writing(write) if latest else {}
    reports = []
    for source, reading in readings.items():
        if not reading.entries:
            continue
        report = view.Loaded(source, reading.format, reading.notes, [], [], [], [])
        for entry in reading.entries:
            was, (winner, kept) = old.get(_key(entry)), latest[_key(entry)]
            if winner != source and kept.sheet != entry.sheet:
                report.passed_over.append(entry)
            elif was is None:
                report.new.append(entry)
            elif _same(was, kept):
                report.unchanged.append(entry)
            else:
                report.changed.append((was, kept.corrected(was.corrections)))
        reports.append(report)
    return reports


def edition_of(session: OpenLedger, year: int | None = None) -> Edition:
    """That of the year, or else of the fight that is open, or else the earlier one."""
    if year is None and (fight := session.current()):
        state = fight.timeline.state()
        return state.vocabulary.edition_under(state.options)
    return next((each for each in EDITIONS if each.year == year), EDITIONS[0])


def every_name(encounters: Encounters, edition: Edition) -> list[str]:
    """The bestiary's and the library's, once each."""
    both = (*monsters.names(edition), *encounters.campaign.shelf())
    return sorted({names.key(name): name for name in both}.values(), key=str.casefold)


def search(encounters: Encounters, text: str, edition: Edition, own: bool = False) -> list[Entry]:
    """The entries with the text in their name or, if there are none, in their type or source; by name.

    With `own`, the library's are left out.
    """
    shelf, wanted = encounters.campaign.shelf(), names.key(text)
    known = sorted(shelf, key=str.casefold) if own else every_name(encounters, edition)
    named = [name for name in known if wanted in names.key(name)]
    seqs = [shelf[name] for name in named or known if name in shelf]
    kept = {each.sheet.name: each for each in encounters.campaign.entries(seqs)}
    found: Iterable[Entry] = filter(None, (_as_it_stands(kept.get(name), name, edition) for name in named or known))
    found = (each for each in found if not (own and monsters.is_built_in(each)))
    return [each for each in found if named or wanted == each.sheet.type or wanted in names.key(each.source)]


def entry(encounters: Encounters, typed: str, edition: Edition) -> Entry:
    """A whole name beats a part of one, and the GM's own beats the library's."""
    if whole := _whole_entry(encounters, typed, edition):
        return whole
    found = names.matches(typed, encounters.campaign.shelf()) or names.matches(typed, monsters.names(edition))
    if (name := _only(typed, found)) and (whole := _whole_entry(encounters, name, edition)):
        return whole
    raise Unknown(missing(encounters, typed, edition))


def missing(encounters: Encounters, typed: str, edition: Edition) -> str:
    other = next((each.year for each in EDITIONS if each.year != edition.year and monsters.entry(typed, each)), None)
    return view.missing(typed, every_name(encounters, edition), other)


def _whole_entry(encounters: Encounters, name: str, edition: Edition) -> Entry | None:
    own = [seq for each, seq in encounters.campaign.shelf().items() if names.key(each) == names.key(name)]
    return _as_it_stands(next(encounters.campaign.entries(own)) if own else None, name, edition)


def _as_it_stands(kept: Entry | None, name: str, edition: Edition) -> Entry | None:
    """Of a library entry, the bestiary keeps only the corrections. They go on top of either edition's."""
    if kept and not monsters.is_built_in(kept):
        return kept
    built_in = monsters.entry(name, edition)
    return corrected(built_in, kept.corrections) if kept and built_in and monsters.is_built_in(built_in) else built_in


def corrected(entry: Entry, corrections: Sequence[Correction]) -> Entry:
    """A correction to what only the other edition's monster has is kept, and does nothing here."""
    if not (corrections and monsters.is_built_in(entry)):
        return entry.corrected(corrections)

    def held(sheet: Creature | None) -> set[str]:
        return {names.key(each.name) for each in (*sheet.weapons, *sheet.powers)} if sheet else set()

    either = set[str]().union(*(held(monsters.find(entry.sheet.name, each)) for each in EDITIONS))
    foreign = either - held(entry.printed or entry.sheet)
    fitting = entry.corrected(each for each in corrections if names.key(each.name) not in foreign)
    return attrs.evolve(fitting, corrections=tuple(corrections))


def with_sheet(
    encounters: Encounters, here: int, state: State, add: Declaration, edition: Edition
) -> tuple[Declaration, list[str], list[str]]:
    """An `add` with any sheet that it copies, then what to tell the GM, and then any advice."""
    if names.key(str(add.words.get("from", ""))) == "none":
        return add, [], []
    if "from" in add.words:
        sheet, notices, hints = _copied(encounters, here, str(add.words["from"]), edition)
        return attrs.evolve(add, sheet=sheet), notices, hints
    name, words = str(add.words["name"]), add.words
    if copy := _of_that_name(encounters, name, edition):
        sheet, notices, hints = copy
        if words.get("pc") or not words.keys().isdisjoint(ABILITIES) or {"hp", "ac"} <= words.keys():
            return (
                add,
                [],
                []
                if words.get("pc")
                else [f"It has only those stats. To copy the stat block, add from={as_typed(sheet.name)}."],
            )
        sheet = attrs.evolve(sheet, hp=None, maxhp=None) if "hp" in words and "maxhp" not in words else sheet
        return attrs.evolve(add, words=words | {"from": sheet.name}, sheet=sheet), notices, hints
    if not words.keys() <= _NO_STATS:
        return add, [], []
    # Only a whole word counts in the library, or Bo would be told of the Boar.
    built_in = [each for each in monsters.names(edition) if names.key(name) in map(names.key, each.split())]
    found = names.matches(name, encounters.campaign.shelf()) or built_in
    return add, [], [view.suggested(name, found)] if found else []


def _of_that_name(encounters: Encounters, name: str, edition: Edition) -> tuple[Creature, list[str], list[str]] | None:
    """The bestiary's entry of that whole name, or else the library's."""
    kept = _whole_entry(encounters, name, edition)
    if kept is None:
        return None
    sheet = monsters.in_edition(kept.sheet, edition)
    if sheet.classes and not sheet.pool("hit-dice"):  # From a party's sheet, which suits either edition.
        from ledger.bestiary.character import with_class

        sheet = with_class(sheet, edition)
    place = (
        monsters.SOURCE
        if monsters.is_built_in(kept)
        else kept.source
        if kept.source == monsters.HOUSE
        else "the bestiary"
    )
    notice = " ".join([f"Copied from {sheet.name} in {place}.", *view.assumed(kept)])
    # A character's file says what it has spent.
    return attrs.evolve(sheet.rested(), pools=sheet.pools), [notice], view.not_automated(kept)


def for_a_spell(encounters: Encounters, state: State, power: Activity, edition: Edition) -> Creature:
    """The sheet that its `into=` or `summons=` names."""
    is_summons = bool(power.words.get("summons"))
    if not (is_summons or power.words.get("shape")):
        raise Refusal(f"{power.name} gives no other shape.", hint="Leave out into=.")
    name, colon, count = str(power.words["summons" if is_summons else "into"]).partition(":")
    if colon and not (is_summons and count.isascii() and count.isdigit() and limits.bounded(count) > 0):
        raise Refusal("After the colon comes how many are summoned.", example="summons=wolf:8")
    if stand_in := next((each for each in state.gone.values() if each.name == name and name.endswith(STAND_IN)), None):
        return attrs.evolve(stand_in.with_stats({"secret": False}).rested(), name=name.removesuffix(STAND_IN))
    if copy := _of_that_name(encounters, name, edition):
        return copy[0]
    known = every_name(encounters, edition)
    if not (whole := _only(name, names.matches(name, known))) or not (
        copy := _of_that_name(encounters, whole, edition)
    ):
        cause = f"Neither the bestiary nor the library has {shortened(name)}.{names.did_you_mean(name, known)}"
        raise Unknown(cause, hint="ledger bestiary load reads your own stat blocks.")
    return copy[0]


def _copied(encounters: Encounters, here: int, typed: str, edition: Edition) -> tuple[Creature, list[str], list[str]]:
    """An exact name beats a prefix, so that an Anaconda in the bestiary does not hide Ana."""
    shelf = encounters.campaign.shelf()
    numbers = _earlier(encounters, here)
    placed = _ANY_ENCOUNTER.fullmatch(typed)
    if placed and names.key(typed) not in map(names.key, sources(encounters, here)):
        typed, numbers = placed[1], _numbered(encounters, placed[2])
        shelf = {} if numbers else shelf
    shelved = names.matches(typed, shelf)
    exact = bool(shelved) and names.key(shelved[0]) == names.key(typed)
    earlier: dict[str, tuple[Creature, list[str], list[str]]] = {}
    for sheet, fight in _last_seen(encounters, numbers):
        copy = sheet.rested(), [f"Copied from {sheet.name}, as last seen in {fight}."], list[str]()
        earlier.setdefault(names.key(sheet.name), copy)
        if names.key(sheet.name) == names.key(typed) and (not exact or sheet.has("pc")):
            if not exact:
                return copy
            if _is_its_sheet(next(encounters.campaign.entries([shelf[shelved[0]]])).sheet, sheet):
                break
            return copy[0], copy[1], [view.namesake(shelved[0])]
    known = [sheet.name for sheet, _, _ in earlier.values()]
    if not (placed and numbers and typed == placed[1]) and (whole := _of_that_name(encounters, typed, edition)):
        return whole
    seen = [] if shelved else names.matches(typed, known)
    library = [] if placed else monsters.names(edition)
    found = _only(typed, shelved or seen or names.matches(typed, library))
    if found is None and placed and typed == placed[1]:
        place = f"Encounter {placed[2]}" if numbers else "The bestiary"
        raise Unknown(f"{place} has no {shortened(typed)}.{names.did_you_mean(typed, [*shelf, *known])}")
    if found is None:
        raise Unknown(
            f"Neither the bestiary, the library nor an earlier encounter has {shortened(typed)}."
            f"{names.did_you_mean(typed, [*shelf, *known, *library]) or ' ledger bestiary load reads your own.'}"
        )
    return (None if seen else _of_that_name(encounters, found, edition)) or earlier[names.key(found)]


def _is_its_sheet(entry: Creature, character: Creature) -> bool:
    """Whether an entry is this player's character, perhaps a few levels on, and no monster that shares its name."""
    same = sum(entry.score(ability) == character.score(ability) for ability in ABILITIES)
    return entry.has("pc") or (entry.size == character.size and same >= 4)


def _earlier(encounters: Encounters, here: int) -> list[int]:
    return [number for number in reversed(encounters.campaign.names()) if number < here]


def _numbered(encounters: Encounters, place: str) -> list[int]:
    if place.isdigit() and int(place) not in encounters.campaign.names():
        raise Unknown(f"There is no encounter {place}. ledger encounters lists them.")
    return [int(place)] if place.isdigit() else []


def sources(encounters: Encounters, here: int, edition: Edition | None = None) -> list[str]:
    """Every name that `from=` may take in encounter `here`, with the latest encounter's creatures first."""
    found = [
        *(sheet.name for sheet, _ in _last_seen(encounters, _earlier(encounters, here))),
        *sorted(encounters.campaign.shelf()),
        *(monsters.names(edition) if edition else ()),
    ]
    return list({names.key(name): name for name in found}.values())


def _last_seen(encounters: Encounters, numbers: list[int]) -> Iterable[tuple[Creature, str]]:
    """The creatures of some encounters, each with the encounter's name."""
    for number in numbers:
        fight = encounters.fight(number)
        state = fight.timeline.state()
        yield from ((each, fight.name) for each in (*state.creatures.values(), *reversed(state.gone.values())))


def _only(typed: str, found: list[str]) -> str | None:
    if len(found) > 1:
        raise Refusal(f"{typed} could be {listed(sorted(found), 'or', most=12)}. Type more of the name, in quotes.")
    return found[0] if found else None


def _key(entry: Entry) -> str:
    return names.key(entry.sheet.name)


def _same(old: Entry | None, new: Entry) -> bool:
    """The source does not count, so a file that was renamed changes nothing."""
    return old is not None and attrs.evolve(old.corrected(()), source=new.source) == new
