"""Searching for what a box may name: in the library, the bestiary and the earlier fights."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from ledger.base import names
from ledger.library import monsters as library_monsters
from ledger.library import powers as library
from ledger.model.activity import Activity
from ledger.model.creature import Creature
from ledger.model.state import State
from ledger.model.stats import LASTING
from ledger.session.session import Session
from ledger.web import labels
from ledger.web.moment import kind_of
from ledger.web.pools import slots
from ledger.web.query import Query

MOST_SUGGESTED = 12
_FIGHTS_SEARCHED = 8


class Found(NamedTuple):
    """`words` are what choosing it puts in the form, besides its name."""

    name: str
    about: str = ""
    words: dict[str, str] = {}  # noqa: RUF012


def known(session: Session, query: Query) -> dict[str, Any]:
    state, what = session.fight().timeline.state(), query.text("what")
    found: Iterable[Found] = map(Found, ("prone", *LASTING))
    if what == "creatures":
        shelved = _shelved(session)
        hidden = {names.key(each.name) for each in shelved}
        found = [
            *(each._replace(words={"from": f"{each.name}@bestiary"}) for each in shelved),
            *_met(session),
            *(
                each._replace(words={"from": each.name})
                for each in monsters(state)
                if names.key(each.name) not in hidden
            ),
        ]
    elif what == "shapes":
        found = [*_shelved(session), *monsters(state)]
    elif what == "weapons":
        found = (Found(name) for name in library.read_toml("weapons.toml"))
    elif what == "riders":
        found = (Found(each.name) for each in _shared(state) if each.adds_to_a_hit)
    elif what == "powers":
        found = powers(state, query.text("verb") or "power", state.creatures.get(query.text("actor") or ""))
    return suggested(found, query.text("text") or "")


def suggested(found: Iterable[Found], text: str) -> dict[str, Any]:
    """Those with the text in their name, and first those that start with it."""
    wanted = names.key(text)
    fitting = [each for each in found if wanted in names.key(each.name)]
    fitting.sort(key=lambda each: not names.key(each.name).startswith(wanted))
    return {"known": [each._asdict() for each in fitting[:MOST_SUGGESTED]], "more": len(fitting[MOST_SUGGESTED:])}


def powers(state: State, verb: str, actor: Creature | None) -> Iterator[Found]:
    """First the actor's own, and last any spell that is above its slots."""
    own, top = actor.powers if actor else (), max(slots(actor), default=9) if actor else 9
    fitting = {
        each.name: each
        for each in (*_shared(state), *own)
        if verb == "power" or (verb == each.verb and each.stands_alone)
    }
    for each in sorted(fitting.values(), key=lambda each: (each not in own, (each.level or 0) > top, each.name)):
        yield Found(each.name, "" if each.level is None or each.verb != "cast" else labels.of_level(each.level))


def monsters(state: State) -> list[Found]:
    edition = state.vocabulary.edition_under(state.options)
    return [Found(name, "library") for name in library_monsters.names(edition)]


def _shared(state: State) -> list[Activity]:
    every = (*state.vocabulary.edition_under(state.options).library.values(), *state.vocabulary.powers.values())
    return list({each.name: each for each in every}.values())


def _shelved(session: Session) -> list[Found]:
    return [Found(name, "bestiary") for name in sorted(session.encounters.campaign.shelf())]


def _met(session: Session) -> Iterator[Found]:
    """Those of the latest other fights."""
    encounters = session.encounters
    others = [each for each in encounters.campaign.names() if each != session.number][::-1][:_FIGHTS_SEARCHED]
    met: dict[str, Found] = {}
    for fight in map(encounters.fight, others):
        for each in fight.timeline.state().creatures.values():
            kind = each.name if each.has("pc") else kind_of(each)
            met.setdefault(names.key(kind), Found(kind, f"from {fight.name}", {"from": f"{each.name}@{fight.number}"}))
    yield from met.values()
