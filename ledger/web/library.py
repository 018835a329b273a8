"""Searching for what a box may name: in the library, the bestiary and the earlier fights."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import attrs

from ledger.base import names
from ledger.library import monsters as library_monsters
from ledger.library import powers as library
from ledger.library import spells, weapons
from ledger.model.activity import Activity
from ledger.model.creature import Creature
from ledger.model.state import State
from ledger.model.stats import LASTING
from ledger.session.session import Session
from ledger.views.powers import described
from ledger.web import labels
from ledger.web.moment import kind_of
from ledger.web.query import Query

_FIGHTS_SEARCHED = 8


class Found(NamedTuple):
    """`words` are what choosing it puts in the form, besides its name."""

    name: str
    about: str = ""
    words: dict[str, str] = {}  # noqa: RUF012


def known(session: Session, query: Query) -> dict[str, Any]:
    state, what, text = session.fight().timeline.state(), query.text("what"), query.text("text") or ""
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
        found = map(Found, weapons.names(state.vocabulary.edition_under(state.options)))
    elif what == "riders":
        found = (Found(each.name) for each in _shared(state) if each.adds_to_a_hit)
    elif what == "powers":
        return powers(state, query.text("verb") or "power", state.creatures.get(query.text("actor") or ""), text)
    return suggested(found, text)


def suggested(found: Iterable[Found], text: str, most: int = 12) -> dict[str, Any]:
    """Those with the text in their name, and first those that start with it."""
    wanted = names.key(text)
    fitting = [each for each in found if wanted in names.key(each.name)]
    fitting.sort(key=lambda each: not names.key(each.name).startswith(wanted))
    return {"known": [each._asdict() for each in fitting[:most]], "more": len(fitting[most:])}


def powers(state: State, verb: str, actor: Creature | None, text: str) -> dict[str, Any]:
    """Until something is typed, a caster is offered all its own spells, or its class's."""
    edition = state.vocabulary.edition_under(state.options)
    found = spells.known_to(actor, edition) if actor and verb == "cast" and not text.strip() else []
    if found:
        return suggested(map(_power, found), "", most=len(found))
    fitting = {
        each.name: each
        for each in (*_shared(state), *(actor.powers if actor else ()))
        if verb == "power" or (verb == each.verb and each.stands_alone)
    }
    return suggested((_power(each) for _, each in sorted(fitting.items())), text)


def _power(power: Activity) -> Found:
    return Found(power.name, labels.of_level(power.level) if power.verb == "cast" and power.level is not None else "")


def about(state: State, power: Activity) -> str:
    """What it does, and what the library leaves to the GM. A sentence on what to type is no use on a page."""
    listing = library.find(power.name, state.vocabulary.edition_under(state.options).year)
    if re.fullmatch(r"slot\d|pact.*", str(power.words.get("spends"))):  # The form's own box says which slot.
        power = attrs.evolve(power, words={name: each for name, each in power.words.items() if name != "spends"})
    sentences = [*described(power), *re.split(r"(?<=\.) ", listing.about if listing else "")]
    return " ".join(each for each in sentences if each and "=" not in each)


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
