"""One creature's panel: its conditions, effects, weapons, powers and tags, each with the draft that changes it."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from ledger.base import names
from ledger.base.refusal import Refusal
from ledger.dice.notation import DAMAGE_TYPES
from ledger.model.creature import Creature, Pool
from ledger.model.stats import LASTING, Value
from ledger.model.words import SELF, on_self
from ledger.session import bestiary
from ledger.session.session import Session
from ledger.views import effects, status
from ledger.views.words import pool_name, stats
from ledger.web import drafts, labels, library, moves
from ledger.web.drafts import Draft
from ledger.web.moment import Moment, kind_of
from ledger.web.moves import Button, button
from ledger.web.pools import pools
from ledger.web.query import Query


def creature(session: Session, query: Query) -> dict[str, Any]:
    """`at` asks for it after so many steps. It then has nothing that would change it."""
    at, timeline = query.number("at"), session.fight().timeline
    is_past = at is not None and at < len(timeline)
    moment = Moment(session, state=timeline.state_at(at or 0) if is_past else None)
    found = _found(moment, query)
    lists = [_effects(moment, found), _weapons(moment, found), _powers(moment, found), _tags(found)]
    told = {"name": found.name, "sheet": status.sheet_lines(found, moment.state.name)[0]}
    if is_past:
        shown = [
            (each["title"], [{"name": one["name"], "about": one.get("about")} for one in each["items"]])
            for each in lists
        ]
        return told | {
            "pools": [each | {"taps": None} for each in pools(found)],
            "lists": [{"title": title, "items": items} for title, items in shown if items],
        }
    lines = ["set", "rename", *["fall"] * moment.allows(Draft("fall", targets=(found.id,), words={"ft": "10"}))]
    copy = {"name": kind_of(found), "from": f"{found.name}@{moment.fight.number}", "count": "1"}
    # One that is removed for being down comes back if a ruling undoes the blow.
    removal = Draft("remove", targets=(found.id,)).saying(then=found.hp == 0 or "")
    another = [] if found.has("pc") else [button("Add another", Draft("add", words={**copy}))]
    return told | {
        "types": DAMAGE_TYPES,
        "conditions": _conditions(moment, found),
        "pools": pools(found),
        "lists": [*lists, _pools(found)],
        "lines": [*(moves.gm_line(moment, each, found.id) for each in lines), *another, button("Remove", removal)],
    }


def _found(moment: Moment, query: Query) -> Creature:
    found = moment.state.creatures.get(query.text("id") or "")
    if found is None:
        raise Refusal("That creature is not in the fight.")
    return found


def traits(session: Session, query: Query) -> dict[str, Any]:
    """A monster's traits, which the ledger plays, and then what its stat block leaves to the GM."""
    moment = Moment(session)
    found = _found(moment, query)
    own = (each for each in found.powers if not each.stands_alone or each.answers or each.words.get("offered"))
    played = [(each.name, library.about(moment.state, each)) for each in own if not found.has("pc")]
    return {"played": played, "left": _unautomated(moment, found)}


def _unautomated(moment: Moment, found: Creature) -> list[tuple[str, str]]:
    """What its stat block leaves to the GM, if it came from the bestiary or the library."""
    state, timeline = moment.state, moment.fight.timeline
    copied = timeline.step(timeline.find(found.id.partition(".")[0])).declaration.sheet
    edition = state.vocabulary.edition_under(state.options)
    for name in (copied.name, kind_of(copied)) if copied and not found.has("pc") else ():
        with suppress(Refusal):
            entry = bestiary.entry(moment.session.encounters, name, edition)
            if names.key(entry.sheet.name) == names.key(name):
                told = ((each, ". ".join(filter(None, [each.terms, each.left]))) for each in entry.passages)
                return [(each.name, text) for each, text in told if text or not each.became]
    return []


def _conditions(moment: Moment, found: Creature) -> list[Button]:
    """Those that the GM's word can give or take. One that `asks` may need dice from the table, as for a fall."""
    given = {*found.flags, *(each.name for each in found.effects), found.fate}
    fates = ["stable", "dead"] if found.hp == 0 else []
    return [
        button(labels.plain(name), Draft("set", targets=(found.id,), words={name: name not in given}))
        | {"on": name in given, "asks": moment.table_dice and bool(found.altitude)}
        for name in ("prone", *LASTING, *fates)
    ]


def _list(title: str, items: list[dict[str, Any]], add: str, verb: str, found: Creature) -> dict[str, Any]:
    return {"title": title, "items": items, "add": button(add, Draft(verb, targets=(found.id,)))}


def _off(title: str, verb: str, found: Creature, **words: str) -> Button:
    return button(title, Draft(verb, targets=(found.id,), words={**words, "off": True}))


def _effects(moment: Moment, found: Creature) -> dict[str, Any]:
    state = moment.state
    items = [
        {
            "name": each.name,
            "about": f"from {state.name(each.by)}{effects.terms(each, found.id, state.name, state.round)}",
            "remove": _off("End", "effect", found, name=each.name),
        }
        for each in found.effects
    ]
    if spell := state.concentrating(found.id):
        ending = _off("End", "effect", found, name="concentration")
        items.append({"name": "concentration", "about": f"on {spell}", "remove": ending})
    return _list("Effects", items, "Give an effect", "effect", found)


def _weapons(moment: Moment, found: Creature) -> dict[str, Any]:
    items = [
        {
            "name": each.name,
            "about": stats({name: value for name, value in each.words.items() if name != "kind"}),
            "edit": _edit(moment, "weapon", found, each.name, {"weapon": each.name} | each.words),
            "remove": _off("Remove", "weapon", found, weapon=each.name),
        }
        for each in found.weapons
    ]
    return _list("Weapons", items, "Add a weapon", "weapon", found)


def _powers(moment: Moment, found: Creature) -> dict[str, Any]:
    items = [
        {
            "name": each.name,
            "about": stats(each.words),
            "edit": _edit(
                moment, "power", found, each.name, {"name": each.name, "verb": each.verb, "from": "none"} | each.words
            ),
            "remove": _off("Remove", "power", found, name=each.name),
        }
        for each in found.powers
    ]
    return _list("Powers", items, "Add a power", "power", found)


def _pools(found: Creature) -> dict[str, Any]:
    def edit(pool: Pool) -> Button:
        words = {"name": pool.name, "max": str(pool.max), "left": str(pool.left), "per": pool.per}
        return button(
            "Edit",
            Draft("pool", targets=(found.id,), words={**words}, was=pool.name),
            f"{found.name}'s {pool_name(pool.name)}",
        )

    items = [
        {
            "name": labels.of_pool(each.name),
            "about": f"{each.left} of {each.max} left",
            "edit": edit(each),
            "remove": _off("Remove", "pool", found, name=each.name),
        }
        for each in found.pools
    ]
    return _list("Pools", items, "Add a pool", "pool", found)


def _edit(moment: Moment, name: str, found: Creature, title: str, words: Mapping[str, Value]) -> Button:
    """The line replaces all that is stored, so the form starts with all of it."""
    verb = moment.verb(Draft(name))
    plain = drafts.as_typed({key: value for key, value in words.items() if not key.startswith(SELF)}, verb)
    draft = Draft(name, targets=(found.id,), words=plain, own=drafts.as_typed(on_self(words), verb), was=title)
    return button("Edit", draft, f"{found.name}'s {title}")


def _tags(found: Creature) -> dict[str, Any]:
    items = [{"name": each, "remove": _off("Remove", "tag", found, text=each)} for each in found.tags]
    return _list("Tags", items, "Add a tag", "tag", found)
