"""Spells, items and any other use of the action."""

from ledger.engine import activities, casting, costs, effects, performing, pools, results
from ledger.engine.activities import RULE, named_power
from ledger.engine.costs import the_action
from ledger.engine.declaring import Grammar, action, text
from ledger.engine.play import Play, Situation, Use
from ledger.engine.predicates import alteration, notice
from ledger.engine.verbs.attacks import note_cast, strike_as
from ledger.model import words as w
from ledger.model.activity import Activity, Time
from ledger.model.creature import Creature
from ledger.model.effect import Effect

NAME = text("name")
_TIMES: dict[object, Time] = {"action": "action", "bonus": "bonus"}
POWER: Grammar = {
    "words": (NAME,),
    "shared": w.ACTION | w.CASTER_CHOICES,
    "target": "list",
    "opposed": True,
    "vs_flags": performing.VS_FLAGS,
}
CAST: Grammar = POWER | {"deed": "cast {name} {at}"}
ITEM: Grammar = POWER | {"deed": "use {name} {at}", "title": "Use an item"}


def use(play: Play, actor: Creature, prepared: Use | None = None, ruled: bool = True) -> None:
    """Play a power that has been paid for, unless it is countered."""
    power = play.activity
    wields = power.words.get("with") and not play.only_recorded
    prepared = prepared or (None if wields else performing.of_power(play, actor))
    if play.declaration.verb == "cast":
        notice(play, "casts", actor, Situation(power, next(iter(play.subjects), None)))
    if countering := countered_by(play, actor):
        play.used_up.append((actor.id, countering))
        play.applied("core.answer")
        play.outcome, play.margin = "countered", None
        for each in prepared.first if prepared else ():
            if each.amends:
                pools.spend(play, actor, each)
        return
    casting.count_strikes(play, actor, power)
    held = activities.lasting(play, actor, power) if play.going_on else None
    if power.words.get("prepares") and not play.going_on:  # It is cast and used in one line.
        costs.pay_with(play, actor, _TIMES.get(power.words.get("again"), "free"))
    if prepared:
        performing.perform(play, prepared, ruled)
    else:
        strike_as(play, actor, power)
    if power.words.get("again") and not play.only_recorded:
        _go_on_lasting(play, play.now(actor), power, held)


def _go_on_lasting(play: Play, actor: Creature, spell: Activity, held: Effect | None) -> None:
    """A spell that can be used again lasts even if its first use came to nothing. `held` is what this use drew on."""
    if held in actor.effects and held:
        effects.count_down(play, actor, held, "charges")
    elif held:  # It has moved on from one who had fallen.
        effects.end(play, "ended", lambda on, each: on.hp == 0 and each is held)
    elif spell.on_self and not activities.lasting(play, actor, spell):
        results.apply(play, spell.on_self, actor, [actor], results.Occasion(purpose="self"))


def countered_by(play: Play, actor: Creature) -> Effect | None:
    found = alteration(play, actor.id) if play.declaration.verb == "cast" and not play.going_on else None
    return found[0] if found and found[1] == "counter" else None


@action("cast", 'ana cast "Hold Person" bo', cost=(the_action,), reactive=True, activity=named_power, **CAST)
def cast(play: Play, actor: Creature, name: str) -> None:
    """Cast a spell. An attack with it in the same turn is free."""
    note_cast(play, actor)
    use(play, actor)


@action("item", 'ana item "Potion of Healing"', cost=(the_action,), activity=named_power, **ITEM)
def item(play: Play, actor: Creature, name: str) -> None:
    """Use an item."""
    use(play, actor)


@action(
    "act",
    "bo act Roar ana save=wis dc=13 gives=frightened until=end",
    cost=(the_action,),
    reactive=True,
    activity=named_power,
    **ITEM | {"rule": RULE, "title": "Something else"},
)
def act(play: Play, actor: Creature, name: str) -> None:
    """Use the action for anything else: a feature, a monster's power, or something that the table made up."""
    use(play, actor)
