"""Saving throws that a line makes: one against a DC, or an answer to one that is due."""

from ledger.base import names
from ledger.base.refusal import Refusal, Unknown
from ledger.base.text import listed, quoted, shortened
from ledger.engine import blows, dues, effects, harms, powers
from ledger.engine.contests import contest
from ledger.engine.declaring import action, text
from ledger.engine.play import Play
from ledger.engine.saving import RULE, against_dc
from ledger.engine.terms import skill
from ledger.model import words as w
from ledger.model.creature import ABILITIES, Creature, Value
from ledger.model.effect import Due
from ledger.model.payload import Payload, Save
from ledger.model.values import changed
from ledger.model.vocabulary import Word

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
    words=(Word("ability", "choice", ABILITIES, bare=True), w.SAVE["dc"], w.DOING["damage"], w.DOING["half"]),
    shared=w.DAMAGE_TYPE
    | _GIVING
    | {"cover": w.DOING["cover"]}
    | {"about": text("about", required=False, greedy=True), "which": Word("which", "number", least=1)},
)
def save(play: Play, actor: Creature, ability: str | None = None, dc: int | None = None, **_: Value) -> None:
    """Make a saving throw, at any time, against any damage or effect. With no DC, answer one that is due."""
    if is_answer(play):
        _answer(play, actor, dc)
        return
    play.require(ability, "A save with a DC needs its ability, as in: bo save dex dc=13")
    payload = powers.sensible(play, {**play.words, "save": ability}, "Hazard")
    assert payload.save and ability and dc is not None
    play.require(payload.damage or not payload.save.half, "half needs damage to halve, as in: damage=8d6 half")
    play.require(ability == "dex" or not play.words.get("cover"), "Cover adds to Dex saves alone. Leave out cover=.")
    basis = skill(play, actor, [ability], RULE, True)
    roll, pairing = against_dc(play, actor, basis, dc, play.declaration.own, payload.save.cover)
    passed = contest(play, roll, [pairing]).won
    _take(play, actor, payload, payload.save, passed)
    if payload.gift and not (passed or play.probe):
        effects.give(play, play.now(actor), actor, payload.gift, payload)


def is_answer(play: Play) -> bool:
    declared = play.declaration
    return declared.verb == "save" and bool(declared.answers or "about" in declared.words or "dc" not in declared.words)


def _take(play: Play, actor: Creature, payload: Payload, save: Save, passed: bool) -> None:
    if payload.damage and (through := harms.share(play, actor, 1, save, passed)):
        found = [each._replace(attack=False) for each in harms.of_payloads(actor, [payload], False, "damage")]
        if play.probe:
            play.probe.harms = found
            return
        blows.land(
            play, actor, [harms.portion(each, harms.rolled(play, each, False), through) for each in found], "save"
        )


def _answer(play: Play, actor: Creature, dc: int | None) -> None:
    words = play.words
    if "about" in words and "ability" in words:
        about = str(words["about"])
        kind = Refusal if names.matches(about, [each.name for each in play.state.creatures.values()]) else Unknown
        raise kind(f"{shortened(about)} is not understood there. It reads: NAME save ABILITY dc=N [FACES]")
    play.require(
        "damage" not in words, "A save against damage needs its ability and DC, as in: bo save dex dc=13 damage=8d6"
    )
    play.require(
        _GIVING.keys().isdisjoint(words),
        "A save against an effect needs its ability and DC, as in: bo save con dc=13 gives=poisoned",
    )
    due = _chosen(play, actor)
    # An answer stays with its blow or its effect, although a ruling may change the DC.
    play.resolve(answers=changed(due, dc=0))
    result = dues.make(play, due, play.declaration.own, due.dc if dc is None else dc)
    play.outcome, play.margin = result.outcome, result.margin


def _chosen(play: Play, actor: Creature) -> Due:
    words, answered = play.words, play.declaration.answers
    own = found = [due for due in play.state.due if due.to == actor.id]
    if answered:
        found = [due for due in own if changed(due, dc=0) == answered]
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
        typed = play.declaration.own.typed
        faces = ",".join(str(face or "?") for face in typed.faces) if typed else ""
        dice = f"t{typed.total}" if typed and typed.total is not None else faces or "FACES"
        who = actor.name if actor.name.isalpha() else quoted(actor.name)
        return NotDue(
            f"The ledger rolled {actor.name}'s save as the turn ended, in step {step}. To put the table's die in its "
            f"place: insert {step} {who} save {dice}\n{other}",
            dues.RULE,
        )
    return NotDue(f"No save is due for {actor.name}. {other}", dues.RULE)
