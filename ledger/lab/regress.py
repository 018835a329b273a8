"""`regress`: many fights under other rules, one in memory at a time for each process."""

import os
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain
from typing import NamedTuple, TypeVar

from ledger.base.names import did_you_mean
from ledger.base.refusal import Refusal
from ledger.base.text import listed, shortened
from ledger.engine.play import Game
from ledger.history.fight import Fight
from ledger.history.regression import regressed
from ledger.lab import scripts, workers
from ledger.language import values
from ledger.model.stats import Value
from ledger.session import house_rules
from ledger.session.rulebooks import game_of, ruleset_for, vocabularies
from ledger.session.session import Session
from ledger.views.regress import Report, reported

T = TypeVar("T")

# Less work than this is done sooner than a pool of processes starts.
POOL_EVENTS = 30_000
POOL_SCRIPT_BYTES = 60_000
_CHUNK = 8


class Proposal(NamedTuple):
    """The rules to try. `forced` holds what `--set` comes to under each ruleset."""

    house: house_rules.HouseRules | None
    forced: dict[str, dict[str, Value]]


def proposed(rules: str | None, settings: Sequence[str]) -> Proposal:
    forced: dict[str, dict[str, Value]] = {}
    for setting in settings:
        for ruleset, name, value in _setting(setting):
            if name in forced.setdefault(ruleset, {}):
                raise Refusal(f"--set gives {name} twice. Keep one.")
            forced[ruleset][name] = value
    return Proposal(house_rules.find(rules) if rules else None, forced)


def _setting(setting: str) -> list[tuple[str, str, Value]]:
    """Its meaning under each ruleset that has the option and allows the value."""
    name, sign, text = setting.partition("=")
    name, found, refusals = name.strip().lower(), [], []
    if not sign:
        raise Refusal(f"--set takes OPTION=VALUE, as in --set escape_tie=escaper; not {shortened(setting)}.")
    for vocabulary in vocabularies():
        if name in vocabulary.options:
            try:
                found.append((vocabulary.name, name, values.read(vocabulary.options[name].word, text)))
            except Refusal as refusal:
                refusals.append(refusal)
    if found:
        return found
    known = dict.fromkeys(option for each in vocabularies() for option in each.options)
    unknown = f"No ruleset has an option {shortened(name)}.{did_you_mean(name, known)} They are {listed(known)}."
    raise refusals[0] if refusals else Refusal(unknown)


def of_ledger(session: Session, numbers: Sequence[int], proposal: Proposal) -> Iterator[list[Report]]:
    """A list for each of those encounters, in order."""
    work = partial(_encounters, session.store.path, proposal)
    return _mapped(work, numbers, session.store.last_seq() > POOL_EVENTS)


def of_scripts(paths: Sequence[str], proposal: Proposal) -> Iterator[list[Report]]:
    """A list for each script, in order, since one may hold several encounters."""
    size = sum(os.path.getsize(path) for path in paths if os.path.isfile(path))
    return _mapped(partial(_scripts, proposal), paths, size > POOL_SCRIPT_BYTES and "-" not in paths)


def _encounters(path: str, proposal: Proposal, numbers: Sequence[int]) -> list[list[Report]]:
    def one(session: Session, number: int) -> Report:
        try:
            return _report(session.encounters.fight(number), proposal)
        except Refusal as refusal:
            return Report(f"Encounter {number}", error=f"Encounter {number} could not be re-run: {refusal}")

    with Session(path) as session:
        return [[one(session, number)] for number in numbers]


def _scripts(proposal: Proposal, paths: Sequence[str]) -> list[list[Report]]:
    def one(path: str) -> list[Report]:
        try:
            with scripts.scratch() as session:
                scripts.run_through(session, scripts.load(path))
                return [_report(fight, proposal, path) for fight in session.encounters.fights()]
        except Refusal as refusal:
            return [Report(path, error=str(refusal))]

    return list(map(one, paths))


def _report(fight: Fight, proposal: Proposal, source: str = "") -> Report:
    house = proposal.house
    game = Game(ruleset_for(house.base, house.text), fight.setup.seed) if house else game_of(fight)
    game = game._replace(forced=proposal.forced.get(game.ruleset.name, {}))
    options = game.ruleset.vocabulary.defaults | house.options if house else None
    return reported(fight, game.ruleset.name, regressed(fight, game, options), source)


def _mapped(
    work: Callable[[Sequence[T]], list[list[Report]]], items: Sequence[T], large: bool
) -> Iterator[list[Report]]:
    cores = workers.cores()
    count = min(cores, len(items), 8)
    size = max(min(_CHUNK, len(items) // (4 * cores)), 1)
    chunks = (items[start : start + size] for start in range(0, len(items), size))
    if not large or count < 2:
        yield from chain.from_iterable(map(work, chunks))
        return
    with workers.pool(count) as pool:
        yield from chain.from_iterable(pool.in_order(work, chunks))
