"""What an imported operation must be, beyond well formed: within the limits of a typed line, and fit to play on from.

Each check raises a `Refusal` that says what is wrong.
"""

from collections.abc import Callable, Mapping

from ledger import rulesets
from ledger.base import limits
from ledger.base.names import key
from ledger.base.refusal import Refusal
from ledger.base.text import shortened
from ledger.dice import notation
from ledger.engine.decide import decide_again
from ledger.engine.play import Game
from ledger.history.fight import Frame
from ledger.language import script, values
from ledger.model import events as e
from ledger.model import limits as most
from ledger.model import words as w
from ledger.model.activity import Activity
from ledger.model.conditions import SHARED
from ledger.model.creature import Creature
from ledger.model.effect import Due, Effect
from ledger.model.operations import Setup
from ledger.model.state import State
from ledger.model.stats import ABILITIES, CHALLENGE_RATINGS, Value
from ledger.model.step import Step
from ledger.model.words import Word
from ledger.session import house_rules
from ledger.session.rulebooks import lexicon_for, ruleset_of
from ledger.store import codec
from ledger.store.audit import Audited, BadEvent
from ledger.views import steps

_ROUNDS_AHEAD = 10_000
_NUMBERS = ("number", "total", "bonus", "score")
# Whatever a view or a rule may raise when it is handed nonsense.
_NONSENSE = (Refusal, AssertionError, StopIteration, *codec.UNREADABLE)


def check(audited: Audited) -> None:
    """Raises `BadEvent`, naming the operation's own row or the first of the step at fault."""
    written, setup = audited.written, audited.timeline.setup
    seq, step = written.first, None
    try:
        _require(len(written.logged.operation.line) <= limits.LINE_LENGTH, "its line is too long")
        if written.logged.number == 1:
            if setup.rules in rulesets.names():
                house_rules.require_sound(setup)
            _check_options(setup, audited.timeline.start())
        following = seq + 1
        for frame in audited.frames:
            if frame.step.op == written.logged.number:
                seq, step, following = following, frame.step.number, following + len(frame.step.events)
            _check_step(setup, frame)
    except _NONSENSE as error:
        cause = error.message.rstrip(".") if isinstance(error, Refusal) else "it cannot be told or played"
        what = "begins a step" if step else "is an operation"
        raise BadEvent(seq, written.logged.number, step, f"{what} that makes no sense: {cause}") from None


def _check_step(setup: Setup, frame: Frame) -> None:
    step, after = frame.step, frame.after
    _check_declaration(setup, step)
    for die in step.each(e.Rolled):
        _require(1 <= die.face <= die.sides <= limits.SIDES, f"no d{die.sides} shows {die.face}")
        _require(die.source in ("table", "seed"), "a die came from neither the table nor the seed")
    for contested in step.each(e.Contested):
        _check_contest(contested, step)
    _check_rounds(frame)
    if after.options is not frame.before.options:
        _check_options(setup, after)
    _check_state(frame.before, after)
    steps.told(frame)
    if setup.rules in rulesets.names():  # Another release's rules can be read here, but not played.
        list(script.step_lines(step, frame.before, lexicon_for(setup)))
        decide_again(Game(ruleset_of(setup), setup.seed), frame.before, step)


def _check_rounds(frame: Frame) -> None:
    """A re-run passes every turn on the way to the one that a step reached, so that must not be far off."""
    turns, goal = frame.step.each(e.TurnStarted), frame.step.declaration.reaches
    latest = (frame.before.round or 0) + len(turns)
    _require(all(each.round <= latest for each in turns), "it skips a round")
    _require(not turns or frame.after.turn in (None, *frame.after.order), "it gives a turn to one who has none")
    _require(not goal or goal.round <= latest + _ROUNDS_AHEAD, "it goes on to a round that is far off")


def _check_contest(contested: e.Contested, step: Step) -> None:
    """Its odds are not worked out, since a step may well have too many dice for that."""
    contest = contested.contest
    _require(0 < len(contest.pairings) == len(contested.verdicts), "a roll lacks an opponent or a verdict")
    rolled = {(die.roller, die.purpose) for die in step.each(e.Rolled)}
    for pairing, verdict in zip(contest.pairings, contested.verdicts, strict=True):
        for side, total in ((contest.roll, verdict.own), (pairing.against, verdict.against)):
            if side and total and (total := total.first or total).faces and not total.called:
                _require((side.roller, side.purpose) in rolled, "a roll lacks its d20")
    for roll in (contest.roll, *(each.against for each in contest.pairings if each.against)):
        for dice in (roll.bonus_dice or "0", *(boon.dice for boon in roll.boons)):
            notation.parse(dice)


def _check_declaration(setup: Setup, step: Step) -> None:
    """The limits that the parser sets on a typed line."""
    declared = step.declaration
    for joined in step.each(e.Joined):
        limits.bounded(str(joined.creature.hp or 0))
    _require(len(declared.targets) <= most.TARGETS, f"an action has at most {most.TARGETS} targets")
    _require(not declared.tie or 0 < declared.tie.step != step.number, "it is tied to no other step")
    for entry in declared.library:
        if declared.verb == "weapon" and entry.verb == "attack":
            _check_words(entry.words, w.STORED.get)
        else:
            _check_power(entry)
    if declared.sheet:
        _check_creature(declared.sheet)
    verb = lexicon_for(setup).vocabulary.verb(declared.verb) if setup.rules in rulesets.names() else None
    _require(verb or setup.rules not in rulesets.names(), f"there is no verb {shortened(declared.verb)}")
    _check_words(declared.words, verb.word if verb else lambda _: None)


def _check_options(setup: Setup, state: State) -> None:
    if setup.rules in rulesets.names():
        lexicon = lexicon_for(setup)
        for name in state.options.keys() & lexicon.vocabulary.options.keys():
            value = state.options[name]
            _require(lexicon.vocabulary.options[name].allows(value), f"{name} cannot be {shortened(str(value))}")


def _require(holds: object, otherwise: str) -> None:
    if not holds:
        raise Refusal(otherwise)


def _check_state(before: State, after: State) -> None:
    here = after.creatures
    _require(len(here) <= limits.CREATURES, f"an encounter has at most {limits.CREATURES} creatures")
    changed = [each for each in here.values() if before.creatures.get(each.id) is not each]
    for creature in changed:
        _check_creature(creature, before.creatures.get(creature.id))
    _require(not changed or len({key(each.name) for each in here.values()}) == len(here), "two creatures share a name")
    named = {*after.order, *after.delayed, after.turn, *(each.mount for each in here.values())}
    named |= {each for grip in after.grips for each in (grip.by, grip.on)}
    named |= {each for offer in after.offers for each in (offer.to, offer.target)}
    named |= {due.to for due in (*after.due, *after.deferred)}
    _require(all(each.activity for each in after.deferred), "a save waits with no results")
    _require(named - {None} <= here.keys(), "it involves a creature that is not in the fight")
    _require(all(1 <= grip.level <= 3 for grip in after.grips), "a grip has no such level")
    for due in after.due if after.due is not before.due else ():
        _check_due(due, here[due.to])


def _check_creature(creature: Creature, before: Creature | None = None) -> None:
    """What it had `before` is not checked again."""
    codec.validated(Creature, codec.encode(creature))  # A `set` can put any value in any stat.
    _require(creature.name.strip(), "a creature has no name")
    _require(creature.caster in (None, *ABILITIES), "a caster has no such ability")
    _require(creature.temp >= 0 and (creature.hp or 0) >= 0, "hit points are below 0")
    _require(0 <= creature.successes <= 3 and 0 <= creature.failures <= 4, "death saves are miscounted")
    _require(len(creature.effects) <= most.EFFECTS, f"a creature has at most {most.EFFECTS} effects")
    _require(len(creature.pools) <= most.POOLS, f"a creature has at most {most.POOLS} pools")
    _require(all(0 <= each.left <= each.max for each in creature.pools), "a pool is below 0 or above its maximum")
    notation.parse(creature.unarmed or "1")
    _require(creature.cr in (None, *CHALLENGE_RATINGS), "a creature has no such challenge rating")
    if creature.true_form and not (before and before.true_form is creature.true_form):
        _check_creature(creature.true_form)
    for weapon in creature.weapons if not before or before.weapons is not creature.weapons else ():
        _require(weapon.verb == "attack", f"{shortened(weapon.name)} is no weapon")
        _check_words(weapon.words, w.STORED.get)
    for power in creature.powers if not before or before.powers is not creature.powers else ():
        _check_power(power)
    if before and len(creature.powers) > len(before.powers):
        _require(len(creature.powers) <= most.POWERS, f"a creature has at most {most.POWERS} powers")
    for effect in creature.effects if not before or before.effects is not creature.effects else ():
        _check_effect(effect)


def _check_power(power: Activity) -> None:
    _require(power.verb in ("cast", "item", "act"), f"a power cannot be used by {shortened(power.verb)}")
    _check_words(power.words, w.POWER.get)


def _check_effect(effect: Effect) -> None:
    _require(effect.name.strip(), "an effect has no name")
    _require(set(effect.conditions) <= set(SHARED), f"{shortened(effect.name)} confers a condition that there is not")
    if effect.activity:
        _check_words(effect.activity.words, w.POWER.get)
    _require(not effect.role or effect.activity, f"{shortened(effect.name)} lacks what it stands for")
    for trigger in effect.triggers:
        _check_words(trigger.activity.words, w.IN_A_TRIGGER.get)
    for name, value in ((each.selector, each.value) for each in effect.modifiers):
        word = w.SELECTORS.get(name)
        if word is None:
            raise Refusal(f"an effect cannot change {shortened(name)}")
        if word.kind in ("bonus", "change", "number"):
            values.read(word, value)
        else:
            _check_value(word, value)


def _check_due(due: Due, creature: Creature) -> None:
    if due.kind == "repeat":
        owed = (each for each in creature.effects if each.repeat and each.is_like(due.about, due.by or ""))
        _require(due.ability and any(owed), f"{creature.name} owes a save against an effect that is not there")
    elif due.kind == "trigger":
        _require(due.ability and due.activity and due.activity.save, f"{creature.name} owes a save against nothing")
        _check_words(due.activity.words if due.activity else {}, w.IN_A_TRIGGER.get)
    else:
        _require(due.activity is None, f"a {due.kind} save has no results of its own")
        expected = "falling off" if due.kind == "mount" else due.kind
        _require(due.about == expected, f"a {due.kind} save cannot be about {shortened(due.about)}")


def _check_words(words: Mapping[str, Value], word_of: Callable[[str], Word | None]) -> None:
    """Each must be as the parser would have stored it. A ruleset may have words that `word_of` does not know."""
    for name, value in words.items():
        if type(value) is int:
            limits.bounded(str(value))
        if value is not None and (word := word_of(name) or w.EVERY.get(w.bare(name))):
            _check_value(word, value)


def _check_value(word: Word, value: Value) -> None:
    if type(value) is bool:
        fits = word.kind == "flag" or word.optional
    elif type(value) is int:
        fits = word.kind in (*_NUMBERS, "called")
    elif value in (*values.choices(word), w.CHOSEN) or (word.kind == "roll" and value in ("adv", "dis")):
        fits = True
    elif word.kind in ("dice", "roll"):
        notation.parse(str(value))
        return
    elif word.kind in ("names", "change", "called"):
        values.read(word, str(value))
        return
    else:
        fits = word.kind not in ("flag", "choice", "type", *_NUMBERS)
    _require(fits, f"{word.name} cannot be {shortened(str(value))}")
