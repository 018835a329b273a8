"""Saving throws that a line makes: one against a DC, or an answer to one that is due."""

from ledger.base import names
from ledger.base.advice import Fix
from ledger.base.refusal import Refusal, Unknown
from ledger.base.text import listed, shortened, typed
from ledger.engine import activities, dues, recharging, results
from ledger.engine.contests import contest
from ledger.engine.declaring import action, text
from ledger.engine.play import Play
from ledger.engine.predicates import notice
from ledger.engine.rollers import next_typed
from ledger.engine.saving import RULE, Saved, against_dc
from ledger.engine.terms import skill
from ledger.model import words as w
from ledger.model.activity import Activity
from ledger.model.creature import Creature
from ledger.model.effect import Due
from ledger.model.events import Rolled
from ledger.model.stats import ABILITIES, Value
from ledger.model.words import Word

_GIVING = {name: word for name, word in w.GIVING.items() if name != "concentrate"}  # Nobody is its source.


class NotDue(Refusal):
    """No such save is due. In a re-run, its answer lapses."""


@action(
    "save",
    "bo save dex dc=13 damage=8d6 half 15",
    rule=RULE,
    cost=None,
    aside=True,
    rolls=True,
    made=True,
    own_flags=("resists",),
    words=(Word("ability", "choice", ABILITIES, bare=True), w.SAVE["dc"], w.ACTION["damage"], w.ACTION["half"]),
    shared=w.DAMAGE_TYPE
    | _GIVING
    | {"cover": w.ACTION["cover"]}
    | {"about": text("about", required=False, greedy=True), "which": Word("which", "number", least=1)},
)
def save(play: Play, actor: Creature, ability: str | None = None, dc: int | None = None, **_: Value) -> None:
    """Make a saving throw, at any time, against any damage or effect. With no DC, answer one that is due."""
    if is_answer(play):
        _answer(play, actor, dc)
        return
    play.require(ability, "A save with a DC needs its ability.", example="bo save dex dc=13")
    activity = Activity("Hazard", "save", play.activity.words | {"save": ability})
    activities.require_sense(play.ruleset, activity)
    assert activity.save and ability and dc is not None
    play.require(activity.damage or not activity.save.half, "half needs damage to halve.", example="damage=8d6 half")
    play.require(
        ability == "dex" or not play.words.get("cover"), "Cover adds to Dex saves alone.", hint="Leave out cover=."
    )
    basis, situation = skill(play, actor, [ability], RULE, True), results.saving_against(activity, None)
    roll, pairing = against_dc(play, actor, basis, dc, play.declaration.own, activity.save.cover, situation)
    if not (passed := contest(play, roll, [pairing]).won):
        notice(play, "fails-save", actor, situation._replace(ability=ability))
    results.apply(play, activity, actor, [actor], results.Occasion("save", saved=Saved(passed, None)))


def is_answer(play: Play) -> bool:
    declared = play.declaration
    return declared.verb == "save" and bool(declared.answers or "about" in declared.words or "dc" not in declared.words)


@action(
    "recharge",
    "dragon recharge 6",
    rule=recharging.RULE,
    cost=None,
    aside=True,
    rolls=True,
    made=True,
    words=(text("name", required=False),),
    own_flags=("passes", "fails"),
    is_for=lambda state, actor: any(each.to == actor.id and each.pool for each in state.due),
    is_rare=True,
    deed="roll to recharge {name}",
)
def recharge(play: Play, actor: Creature, name: str = "") -> None:
    """Give the d6 that is due for a spent power, or say that it passes or fails."""
    owed, side = {each.pool: each for each in play.state.due if each.to == actor.id and each.pool}, play.declaration.own
    due = next((owed[each] for each in (names.matches(name, owed) if name else owed)), None)
    if due is None:
        hint = "The ledger rolls one that is left as the turn ends. To give a use back, use pool and left=."
        raise NotDue(f"No recharge is due for {actor.name}.", recharging.RULE, hint=hint)
    typed = next_typed(play, side)
    face = typed.faces[0] if typed.faces else typed.total
    if face is not None:
        play.require(1 <= face <= 6 and not typed.faces[1:], "A recharge is one d6, which shows 1 to 6.")
        play.tray.give(Rolled(actor.id, f"recharge {due.pool}", 6, 0, face, "table"))
    play.tray.table_dice &= not typed.faces
    word = play.declaration.outcome or next((each for each in side.flags if each in ("passes", "fails")), None)
    play.resolve(answers=due.identity, words=play.declaration.words | {"name": due.pool})
    back = recharging.roll(play, due, True, None if word is None else word in ("passes", "success"))
    play.outcome = "success" if back else "failure"


def _answer(play: Play, actor: Creature, dc: int | None) -> None:
    words = play.words
    if "about" in words and "ability" in words:
        about = str(words["about"])
        kind = Refusal if names.matches(about, [each.name for each in play.state.creatures.values()]) else Unknown
        raise kind(f"{shortened(about)} is not understood there. It reads: NAME save ABILITY dc=N [FACES]")
    may_hurt = any(due.to == actor.id and due.activity and due.activity.dice for due in play.state.due)
    play.require(
        "damage" not in words or may_hurt or play.declaration.answers,
        "A save against damage needs its ability and DC.",
        example="bo save dex dc=13 damage=8d6",
    )
    play.require(
        _GIVING.keys().isdisjoint(words),
        "A save against an effect needs its ability and DC.",
        example="bo save con dc=13 gives=poisoned",
    )
    due = _chosen(play, actor)
    play.require("damage" not in words or (due.activity and due.activity.dice), "No damage hangs on that save.")
    play.resolve(answers=due.identity)
    result = dues.make(play, due, play.declaration.own, due.dc if dc is None else dc)
    play.outcome, play.margin = result.outcome, result.rolled_margin


def _chosen(play: Play, actor: Creature) -> Due:
    words, answered = play.words, play.declaration.answers
    own = found = [due for due in play.state.due if due.to == actor.id and not due.pool]
    if answered:
        found = [due for due in own if due.identity == answered]
    else:
        if "about" in words:
            wanted = names.matches(str(words["about"]), [due.about for due in own])
            found = [due for due in own if due.about in wanted]
        elif "ability" in words:
            found = [due for due in own if due.ability == words["ability"]]
        found = found[int(words.get("which") or 1) - 1 :]
    if not found:
        raise _not_due(play, actor, own)
    return found[0]


def _not_due(play: Play, actor: Creature, own: list[Due]) -> Refusal:
    if own:
        return NotDue(
            f"That save is not due. {actor.name} owes: {listed((due.about for due in own), most=8)}.", dues.RULE
        )
    other = "For any other save, give its ability and dc=, as in: bo save dex dc=13"
    if step := play.state.rolled_for.get(actor.id):
        given = play.declaration.own.typed
        faces = ",".join(str(face or "?") for face in given.faces) if given else ""
        dice = f"t{given.total}" if given and given.total is not None else faces or "FACES"
        who = typed(actor.name)
        line, blank = f"insert {step} {who} save {dice}", step if dice == "FACES" else None
        return NotDue(
            f"The ledger rolled {actor.name}'s save as the turn ended, in step {step}.",
            dues.RULE,
            hint=other,
            fix=Fix("To put the table's die in its place", line, f"Insert it before step {step}", blank),
        )
    return NotDue(f"No save is due for {actor.name}.", dues.RULE, hint=other)
