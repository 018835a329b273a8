"""What the GM's buttons offer. A button is a draft, with what to call it."""

from collections.abc import Iterable, Sequence
from typing import Any

import attrs

from ledger.base import names
from ledger.base.refusal import Refusal
from ledger.dice import notation
from ledger.model.activity import Activity
from ledger.model.choice import Choice
from ledger.model.creature import Creature
from ledger.model.effect import Due
from ledger.model.state import Offer
from ledger.model.step import Step
from ledger.session import questions
from ledger.views import effects, phrases, status
from ledger.web import advice, labels
from ledger.web.drafts import Draft
from ledger.web.moment import Moment, chance
from ledger.web.pools import pools, slots

Button = dict[str, Any]

LATELY = 40  # So many steps back, a spell that was cast keeps its button.
OPEN_TO_A_SEAT = ("cast", "item")  # With these a seat may name anything in the library.
MOST_TARGETS = 6  # In a crowd, whether an action is open is judged by this many.
_ANYONES = ("Dash", "Dodge", "Help", "Disengage", "Hide", "Ready")
_ERRANDS = ("save", "check", "walk", "stand")
_LINES = (
    "damage",
    "heal",
    "effect",
    "impose",
    "separate",
    "note",
    "roll",
    "delay",
    "next",
    "houserule",
    "end",
    "rest",
    "wait",
)


def button(title: str, draft: Draft, heading: str = "") -> Button:
    """`heading` is that of the form that it opens."""
    return {"title": title, "heading": heading or title, "draft": draft.json()}


def of(moment: Moment, actor: str | None, lately: Sequence[Step] = ()) -> dict[str, Any]:
    """Whatever of the library's powers the actor has used `lately` get buttons too."""
    state = moment.state
    actor = actor if actor in state.creatures else state.turn or next(iter(state.creatures), None)
    return {
        "cast": [{"id": each.id, "name": each.name} for each in status.in_order(state)],
        "actor": _actions(moment, state.creatures[actor], lately) if actor else None,
        "waiting": waiting(moment),
        "lines": _lines(moment),
        "roster": {verb: gm_line(moment, verb) for verb in ("add", "order")},
    }


def waiting(moment: Moment) -> list[Button]:
    """The saves that are due, and the offers that are open. Each is `told` in a sentence."""
    state = moment.state
    dues = [_due(moment, place, each) for place, each in enumerate(state.due)]
    return [*dues, *(_offer(moment, each) for each in state.offers)]


def of_a_seat(moment: Moment, actor: Creature, lately: Sequence[Step]) -> list[dict[str, Any]]:
    """Out of its turn, an attack is one of opportunity. It has no button whose form would take any words at all."""
    casts = actor.caster or not actor.classes or any(each.verb == "cast" for each in actor.powers)
    closed = {"save", "act", "maneuver", *["cast"] * (not casts)}
    groups = _actions(moment, actor, lately)["groups"]
    for group in groups:
        drafts = ((each, each["draft"]) for each in group["buttons"])
        group["buttons"] = [each for each, draft in drafts if draft.get("words") or draft["verb"] not in closed]
    if moment.state.turn not in (None, actor.id):
        targets = [each.id for each in moment.others(actor.id)[:MOST_TARGETS]]
        weapons = [each for each in (*actor.weapons, *_fists(actor)) if not each.words.get("ranged")]
        groups[0] = _group("Opportunity attacks", [_weapon(moment, actor, each, targets, True) for each in weapons])
    return [each for each in groups if each["buttons"]]


def gm_line(moment: Moment, name: str, *targets: str) -> Button:
    draft = Draft(name, targets=targets)
    return button(labels.of_verb(moment.verb(draft)), draft)


def _lines(moment: Moment) -> list[Button]:
    """At an earlier step, all that the page has elsewhere is here too."""
    state = moment.state
    idle = ["separate"] * (not state.grips) + ["delay", "next"] * (state.turn is None)
    more = ["add", "set", "weapon", "power", "tag", "remove", "order"] if moment.place else []
    return [gm_line(moment, each) for each in (*_LINES, *more) if each not in idle]


def _actions(moment: Moment, actor: Creature, lately: Sequence[Step]) -> dict[str, Any]:
    state = moment.state
    targets = [each.id for each in moment.others(actor.id)[:MOST_TARGETS]]
    choices = questions.choices(moment.fight, actor.id, targets, state)
    choices = [each for each in choices if not (each.verb.offered or each.power)]
    maneuvers, others = _verbs(actor, choices)
    open_ended = {labels.of_verb(each.verb) for each in choices if each.verb.target == "list"}
    others[:0] = [_power(moment, actor, Activity(each), targets) for each in _ANYONES]
    # Attacks, powers and spells keep their places when the action is spent, since a bonus action or a reaction is left.
    kept = [each for each in others if not each["refusal"] or each["title"] in open_ended]
    powers = [(each.verb == "cast", _power(moment, actor, each, targets)) for each in _powers(moment, actor, lately)]
    casting = [each for each in kept if each["draft"]["verb"] == "cast" and (actor.caster or slots(actor))]
    groups = {
        "Attacks": [_weapon(moment, actor, each, targets) for each in (*actor.weapons, *_fists(actor))],
        "Spells": [*(each for is_spell, each in powers if is_spell), *casting],
        "Powers": [each for is_spell, each in powers if not is_spell],
        "Maneuvers": [each for each in maneuvers if not each["refusal"]],
        "Other": [each for each in kept if each not in casting],
    }
    return {
        "id": actor.id,
        "sheet": status.sheet_lines(actor, state.name),
        "groups": [_group(title, each) for title, each in groups.items() if each],
        "pools": pools(actor),
        "barred": [each for each in (*maneuvers, *others) if each["refusal"] and each not in kept],
    }


def _group(title: str, buttons: list[Button]) -> dict[str, Any]:
    return {"title": title, "minor": title == "Other", "buttons": buttons}


def _verbs(actor: Creature, choices: Sequence[Choice]) -> tuple[list[Button], list[Button]]:
    """A button for each maneuver, and for each other verb but the attack. It is open if it is against anyone."""
    maneuvers, others = list[Button](), list[Button]()
    for name, verb in {each.verb.name: each.verb for each in choices if each.verb.name != "attack"}.items():
        refusals = [each.refusal for each in choices if each.verb.name == name]
        refusal = refusals[0] if all(refusals) else None
        found = _action(
            actor,
            labels.of_verb(verb),
            Draft(name, actor.id, first=("name",) * (verb.target == "list")),
            verb.purpose,
            refusal,
        )
        (others if verb.target == "list" or name in _ERRANDS else maneuvers).append(found)
    return maneuvers, others


def _fists(actor: Creature) -> list[Activity]:
    return [] if any(names.key(each.name) == "unarmed" for each in actor.weapons) else [Activity.weapon("unarmed")]


def _action(actor: Creature, title: str, draft: Draft, summary: str, refusal: Refusal | None) -> Button:
    told = refusal and advice.for_a_form(refusal)
    return button(title, draft, f"{actor.name}: {title}") | {"summary": summary, "refusal": told}


def _weapon(
    moment: Moment, actor: Creature, weapon: Activity, targets: Sequence[str], reaction: bool = False
) -> Button:
    draft = Draft("attack", actor.id, words={"with": weapon.name}).saying(reaction=reaction or "")
    title = "Unarmed strike" if weapon.name == "unarmed" else labels.capital(weapon.name)
    hint = " ".join(filter(None, ["" if weapon.hit is None else f"{weapon.hit:+}", _dice(actor, weapon.dice)]))
    return _action(actor, title, draft, status.weapon(weapon), _refusal(moment, draft, targets)) | {"hint": hint}


def _powers(moment: Moment, actor: Creature, lately: Iterable[Step]) -> list[Activity]:
    """One that rides on an attack is chosen in the attack's form."""
    used = [power for step in lately if step.declaration.actor == actor.id for power in step.declaration.library]
    found: dict[str, Activity] = {}
    for each in (*actor.powers, *moment.state.vocabulary.powers.values(), *used):
        found.setdefault(names.key(each.name), each)
    own = (each for each in found.values() if each.name not in _ANYONES)
    return [each for each in own if each.stands_alone]


def _power(moment: Moment, actor: Creature, power: Activity, targets: Sequence[str]) -> Button:
    draft, words = Draft(power.verb, actor.id, words={"name": power.name}), power.words
    cost = str(words.get("cost", "")).replace("action", "")
    pool = actor.pool_for(power)
    left = f"{pool.left} of {pool.max} left" if pool else ""
    hint = ", ".join(filter(None, [_dice(actor, power.dice or words.get("heal")), cost, left]))
    return _action(actor, labels.capital(power.name), draft, "", _refusal(moment, draft, targets)) | {"hint": hint}


def _dice(actor: Creature, dice: object) -> str:
    return str(notation.parse(str(dice)).bound(actor.term).plain) if dice not in (None, "", "0") else ""


def _refusal(moment: Moment, draft: Draft, targets: Sequence[str]) -> Refusal | None:
    """Why it is open against nobody."""
    refusals = []
    for target in targets or [""]:
        found = moment.tried(attrs.evolve(draft, targets=(target,) if target else ()))
        if not isinstance(found, Refusal):
            return None
        refusals.append(found)
    return refusals[0]


def _offer(moment: Moment, offer: Offer) -> Button:
    state, draft = moment.state, Draft(offer.verb, offer.to, (offer.target,))
    title, text = labels.of_verb(moment.verb(draft)), phrases.offered(offer, state.name, state.vocabulary)
    return button(title, draft, f"{state.name(offer.to)}: {title}") | {
        "odds": None if moment.for_a_seat else chance(moment.tried(draft)),
        "told": text.removesuffix(f" ({offer.verb})"),
    }


def _due(moment: Moment, place: int, due: Due) -> Button:
    state = moment.state
    earlier = sum((each.to, each.about) == (due.to, due.about) for each in state.due[:place])
    draft = Draft("save", due.to).saying(about=due.about, which=str(earlier + 1) if earlier else "")
    heading = f"{state.name(due.to)}: {effects.save_for(due.about, due.kind)}"
    owed = f"Your {effects.save_for(due.about, due.kind)}" if moment.for_a_seat else effects.due(due, state.name)
    return button("Roll it", draft, heading) | {"told": f"{owed} is due"}
