"""Recaps for the GM to read, copy and download."""

import re
from typing import Any

from ledger import recap
from ledger.base.refusal import Refusal
from ledger.history.fight import Fight
from ledger.players.view import PlayerView
from ledger.session.session import Session
from ledger.views.dialect import phrased
from ledger.web.query import Query

_ENDINGS = {"html": "html", "md": "md", "text": "txt", "discord": "txt"}


def page(session: Session, query: Query) -> str:
    return _written(session, query, "html")


def file(session: Session, query: Query) -> dict[str, Any]:
    """`plain` is what to copy. The file's name says whose it is, and tells no secret."""
    form = query.text("format") or "md"
    if form not in _ENDINGS:
        raise Refusal("There is no such format of recap.")
    content = _written(session, query, form)
    title = "campaign" if query.text("scope") == "campaign" else _public_title(_fight(session, query))
    whose = "players" if query.text("for") == "players" or form == "discord" else "GM-only"
    stem = "-".join(re.findall(r"\w+", title.lower())[:8]) or "recap"
    return {
        "name": f"{stem}-{whose}.{_ENDINGS[form]}",
        "content": content,
        "plain": _written(session, query, "text") if form == "html" else content,
        "head": session.head(),
    }


def _fight(session: Session, query: Query) -> Fight:
    """The `scope` is a fight's number. Reading one turns nobody to it."""
    number = query.number("scope")
    return session.encounters.fight(session.encounters.find(str(number))) if number else session.fight()


def _public_title(fight: Fight) -> str:
    view = PlayerView(fight)
    return view.title if view.is_public else ""


@phrased(None)  # It is the same recap that a terminal gets.
def _written(session: Session, query: Query, form: str) -> str:
    player, dice, encounters = query.text("for") == "players", bool(query.text("dice")), session.encounters
    if query.text("scope") != "campaign":
        return recap.of(_fight(session, query), form, player=player, dice=dice)
    fights = query.progress.counting(encounters.fights(), "Reading the fights", len(encounters.campaign.names()))
    return recap.of_many(fights, form, player=player, dice=dice)
