"""Recaps for the GM to read, copy and download."""

import re
from typing import Any

from ledger import recap
from ledger.base.refusal import Refusal
from ledger.players.view import PlayerView
from ledger.session.session import Session
from ledger.views.dialect import phrased
from ledger.web.asking import Asked

_ENDINGS = {"html": "html", "md": "md", "text": "txt", "discord": "txt"}


def page(session: Session, asked: Asked) -> str:
    return _written(session, asked, "html")


def file(session: Session, asked: Asked) -> dict[str, Any]:
    """`plain` is what to copy. The file's name says whose it is, and tells no secret."""
    form = asked.text("format") or "md"
    if form not in _ENDINGS:
        raise Refusal("There is no such format of recap.")
    content = _written(session, asked, form)
    title = "campaign" if asked.text("scope") == "campaign" else _public_title(session)
    whose = "players" if asked.text("for") == "players" or form == "discord" else "GM-only"
    stem = "-".join(re.findall(r"\w+", title.lower())[:8]) or "recap"
    return {
        "name": f"{stem}-{whose}.{_ENDINGS[form]}",
        "content": content,
        "plain": _written(session, asked, "text") if form == "html" else content,
        "head": session.head(),
    }


def _public_title(session: Session) -> str:
    view = PlayerView(session.fight())
    return view.title if view.is_public else ""


@phrased(None)  # It is the same recap that a terminal gets.
def _written(session: Session, asked: Asked, form: str) -> str:
    player, dice, encounters = asked.text("for") == "players", bool(asked.text("dice")), session.encounters
    if asked.text("scope") != "campaign":
        return recap.of(session.fight(), form, player=player, dice=dice)
    fights = asked.progress.counting(encounters.fights(), "Reading the fights", len(encounters.campaign.names()))
    return recap.of_many(fights, form, player=player, dice=dice)
