"""What the GM's buttons offer. A button is a draft, with what to call it."""

from collections.abc import Iterable, Sequence
from typing import Any

import attrs

from ledger.base import names
from ledger.base.refusal import Refusal
from ledger.base.text import counted
from ledger.dice import notation
from ledger.model.activity import Activity
from ledger.model.choice import Choice
from ledger.model.creature import Creature
from ledger.model.declaration import Declaration
from ledger.model.effect import Due
from ledger.model.state import Offer
from ledger.model.stats import SIZES
from ledger.model.step import Step
from ledger.model.words import LEGENDARY
from ledger.session import openings, questions
from ledger.views import effects, phrases, status
from ledger.web import advice, labels
from ledger.web.drafts import Draft
from ledger.web.moment import Moment, chance
from ledger.web.pools import pools, slots

Button = dict[str, Any]

LATELY = 40  # So many steps back, a spell that was cast keeps its button.
OPEN_TO_A_SEAT = ("cast", "item")  # With these a seat may name anything in the library.
MOST_GRIPPED = 6
_ANYONES = ("Dash", "Dodge", "Help", "Disengage", "Hide", "Ready")
_ELSEWHERE = ("attack", "multiattack", "recharge")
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
        "waiting": [
            *waiting(moment),
            *reactions(moment, () if moment.place else openings.reactions(moment.fight)),
            *_legendary(moment),
        ],
        "areas": [
            _area(moment, each, area)
            for each in state.creatures.values()
            for area in openings.areas_of(each)
            if not each.has_fallen
        ],
        "lines": _lines(moment),
        "roster": {verb: gm_line(moment, verb) for verb in ("add", "order")},
    }


def waiting(moment: Moment) -> list[Button]:
    """The saves that are due, and the offers that are open. Each is `told` in a sentence."""
    state = moment.state
    dues = [_due(moment, place, each) for place, each in enumerate(state.due)]
    return [*dues, *(_offer(moment, each) for each in state.offers)]


def reactions(moment: Moment, found: Iterable[Declaration]) -> list[Button]:
    """They are `optional`: play goes on without them."""
    return [
        button(name, Draft(each.verb, each.actor, words={"name": name}), f"{who}: {name}")
        | {"told": f"{who} could react", "optional": True}
        for each in found
        for who, name in [(moment.state.name(each.actor or ""), str(each.words["name"]))]
    ]


def _legendary(moment: Moment) -> list[Button]:
    found = []
    for creature, left in moment.state.legendary() if moment.state.turn and not moment.state.ended else ():
        targets, told = _likely_targets(moment, creature), f"{creature.name} has {counted(left, 'legendary action')}"
        weapons = [_weapon(moment, creature, each, targets) for each in creature.weapons if _is_legendary(each)]
        powers = [_power(moment, creature, each, targets) for each in creature.powers if _is_legendary(each)]
        found += [each | {"told": told, "optional": True} for each in (*weapons, *powers) if not each["refusal"]]
    return found


def _is_legendary(activity: Activity) -> bool:
    return activity.cost.pool == LEGENDARY


def _likely_targets(moment: Moment, actor: Creature) -> list[str]:
    """Whether an action is open is judged by these: any in a grip with the actor, the first foe, and the smallest."""
    others, state = moment.others(actor.id), moment.state
    gripped = [each for each in others[:MOST_GRIPPED] if state.grip(actor.id, each.id) or state.grip(each.id, actor.id)]
    free = [each for each in others if each not in gripped]
    smallest = sorted(free, key=lambda each: SIZES.index(each.current_size))
    return list(dict.fromkeys(each.id for each in (*gripped, *free[:1], *smallest[:1])))


def _area(moment: Moment, owner: Creature, area: Activity) -> dict[str, Any]:
    """Who is in it, with buttons to move the one whose turn it is, or anyone, in or out."""
    state, words = moment.state, {"area": area.name, "by": owner.id}
    inside = [
        each
        for each in status.in_order(state)
        if any((one.area, one.by) == (area.name, owner.id) for one in each.effects)
    ]
    buttons = [
        button(f"Who {verb}s", Draft(verb, words={**words}, first=("area",)), f"Who {verb}s {area.name}")
        for verb in ("enter", "leave")
    ]
    if state.turn and state.turn != owner.id:
        verb = "leave" if state.creatures[state.turn] in inside else "enter"
        buttons.insert(
            0,
            button(
                f"{state.name(state.turn)} {verb}s",
                Draft(verb, targets=(state.turn,), words={**words}, first=("area",)),
            ),
        )
    return {"title": f"{owner.name}'s {area.name}", "inside": [each.name for each in inside], "buttons": buttons}


def of_a_seat(moment: Moment, actor: Creature, lately: Sequence[Step]) -> list[dict[str, Any]]:
    """Out of its turn, an attack is one of opportunity. It has no button whose form would take any words at all."""
    casts = actor.caster or not actor.classes or any(each.verb == "cast" for each in actor.powers)
    closed = {"save", "act", "maneuver", *["cast"] * (not casts)}
    groups = _actions(moment, actor, lately)["groups"]
    for group in groups:
        drafts = ((each, each["draft"]) for each in group["buttons"])
        group["buttons"] = [each for each, draft in drafts if draft.get("words") or draft["verb"] not in closed]
    if moment.state.turn not in (None, actor.id):
        targets = _likely_targets(moment, actor)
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
    targets = _likely_targets(moment, actor)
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
        "Attacks": [
            *_multiattack(moment, actor, targets),
            *(
                _weapon(moment, actor, each, targets)
                for each in (*actor.weapons, *_fists(actor))
                if not _is_legendary(each)
            ),
        ],
        "Spells": [*(each for is_spell, each in powers if is_spell), *casting],
        "Powers": [*(each for is_spell, each in powers if not is_spell), *_shape(actor)],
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
    for name, verb in {each.verb.name: each.verb for each in choices if each.verb.name not in _ELSEWHERE}.items():
        refusals = [each.refusal for each in choices if each.verb.name == name]
        refusal = refusals[0] if all(refusals) else None
        found = _action(
            actor,
            labels.of_verb(verb),
            Draft(name, actor.id, first=("name",) * (verb.target == "list"), every=verb.target == "list"),
            verb.purpose,
            refusal,
        )
        (others if verb.target == "list" or name in _ERRANDS else maneuvers).append(found)
    return maneuvers, others


def _multiattack(moment: Moment, actor: Creature, targets: Sequence[str]) -> list[Button]:
    """A player makes one attack at a time, and sees how it goes."""
    if actor.attacks < 2 or actor.has("pc"):
        return []
    draft = Draft("multiattack", actor.id, every=True)
    return [
        _action(actor, "Multiattack", draft, "", _refusal(moment, draft, targets))
        | {"hint": f"{actor.attacks} attacks"}
    ]


def _shape(actor: Creature) -> list[Button]:
    draft = Draft("effect", targets=(actor.id,), words={"name": "shape", "off": True}, first=("off",))
    return [_action(actor, "Change back", draft, "", None) | {"hint": actor.shape}] if actor.shape else []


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
    # A reaction or a legendary action has its button when it can be used.
    is_prompted = moment.for_a_seat or moment.state.turn == actor.id
    return [
        each
        for each in own
        if each.stands_alone and not (is_prompted and (each.answers or _is_legendary(each)) and each.verb != "cast")
    ]


def _power(moment: Moment, actor: Creature, power: Activity, targets: Sequence[str]) -> Button:
    draft, words = Draft(power.verb, actor.id, words={"name": power.name}, every=True), power.words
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
    draft = Draft(offer.verb, offer.to, words={"name": offer.power}) if offer.power else draft
    title, text = (
        offer.power or labels.of_verb(moment.verb(draft)),
        phrases.offered(offer, state.name, state.vocabulary),
    )
    return button(title, draft, f"{state.name(offer.to)}: {title}") | {
        "odds": None if moment.for_a_seat else chance(moment.tried(draft)),
        "told": text.removesuffix(f" ({offer.verb})"),
    }


def _due(moment: Moment, place: int, due: Due) -> Button:
    state = moment.state
    earlier = sum((each.to, each.about) == (due.to, due.about) for each in state.due[:place])
    draft = Draft("save", due.to).saying(about=due.about, which=str(earlier + 1) if earlier else "")
    if due.pool:
        recharge = button(
            "Roll it", Draft("recharge", due.to, words={"name": due.pool}), f"{state.name(due.to)}: recharge {due.pool}"
        )
        return recharge | {"told": f"{state.name(due.to)}'s {due.pool} recharges on a {due.dc} or more"}
    heading = f"{state.name(due.to)}: {effects.save_for(due.about, due.kind)}"
    owed = f"Your {effects.save_for(due.about, due.kind)}" if moment.for_a_seat else effects.due(due, state.name)
    return button("Roll it", draft, heading) | {"told": f"{owed} is due"}
