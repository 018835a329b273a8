"""The party's page: how each character stands, its levels and rests, and bringing them all to another fight."""

from typing import Any

from ledger.base.refusal import Refusal
from ledger.model.creature import HIT_DICE, Creature
from ledger.model.stats import ABILITIES
from ledger.session import party
from ledger.session.session import Session
from ledger.views import status
from ledger.web import advice
from ledger.web.drafts import Draft, Words
from ledger.web.moves import Button, button
from ledger.web.pools import pools
from ledger.web.query import Query

NEW_CHARACTER = button(
    "Make a character",
    Draft("add", words={"pc": True}, first=("name", "class", "subclass", "hp", "ac", *ABILITIES, "init", "pc")),
)


def page(session: Session, _: Query) -> dict[str, Any]:
    fight = session.fight()
    state = fight.timeline.state()
    pcs = [each for each in status.in_order(state) if each.has("pc")]
    rests = [
        button("Short rest", Draft("rest", words={"length": "short"}, first=("length", HIT_DICE))),
        button("Long rest", Draft("rest", words={"length": "long"}, first=("length",))),
        button("Let time pass", Draft("wait")),
    ]
    return {
        "members": [
            {
                "id": each.id,
                "about": _levels(each),
                "pools": pools(each),
                "buttons": [*_hit_dice(each), _level_up(each)],
            }
            for each in pcs
        ],
        "lines": [*rests * bool(pcs), NEW_CHARACTER],
        "coming": None if state.party or pcs else coming(session, fight.number),
        "news": [row for each in party.out_of_date(session) for row in advice.rows(each)],
    }


def coming(session: Session, here: int) -> dict[str, Any] | None:
    """Who `add party` would bring to that fight."""
    try:
        found = party.found(session.encounters, here)
    except Refusal:
        return None
    title = session.encounters.campaign.names()[found.encounter]
    members = [" ".join(filter(None, [each.name, status.hit_points(each)])) for each in found.members]
    return {"from": title, "members": members, "draft": Draft("add", party=True).json()}


def _levels(creature: Creature) -> str:
    return ", ".join(f"{name.capitalize()} {level}" for name, level in creature.class_levels.items())


def _hit_dice(creature: Creature) -> list[Button]:
    """Each spends its own number of them, in a short rest that has just been taken."""
    pool = creature.pool(HIT_DICE)
    words: Words = {"length": "short", HIT_DICE: "1", "same": True}
    draft = Draft("rest", targets=(creature.id,), words=words, first=(HIT_DICE, "heal", "length", "same"))
    return (
        [button("Spend hit dice", draft, f"{creature.name}: hit dice")]
        if pool and pool.left and creature.hp != creature.maxhp
        else []
    )


def _level_up(creature: Creature) -> Button:
    """The form starts with one more level of its first class."""
    levels = [f"{name}:{level + (not place)}" for place, (name, level) in enumerate(creature.class_levels.items())]
    draft = Draft("set", targets=(creature.id,), first=("class", "subclass", "maxhp", "hp", *ABILITIES))
    title = "Level up" if levels else "Give a class"
    return button(title, draft.saying(**{"class": ",".join(levels)}), f"{creature.name}: {title.lower()}")
