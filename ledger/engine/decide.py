"""`decide`: from a declaration, a state and some dice to the events of one step. It is pure."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Literal, NamedTuple

from ledger.base.names import key
from ledger.base.refusal import Refusal
from ledger.engine import actions, effects, gm, triggers, turns
from ledger.engine.contests import opposed_by
from ledger.engine.gm.turns import end_as_if_removed
from ledger.engine.play import NEW, Game, Past, Play, Trial, Uncalled
from ledger.engine.probe import Probe, Stopped
from ledger.engine.rollers import keep_unrolled
from ledger.engine.settling import settle
from ledger.engine.tray import Tray
from ledger.engine.verbs.saves import NotDue
from ledger.model import events as e
from ledger.model.activity import Activity
from ledger.model.creature import SUMMONED, Creature
from ledger.model.declaration import Declaration, Faces
from ledger.model.evolve import folded
from ledger.model.state import Offer, State
from ledger.model.stats import Value
from ledger.model.step import Step
from ledger.model.values import changed

_NAMING_WORDS = frozenset(("mount", "by", "limb", "next"))


class Decision(NamedTuple):
    """A step, the state after it, the dice that the seed had to supply, and the options that it read.

    `faces` are those of `rolled=` that it passes on. `activity` and `casts` are for its `trial`.
    """

    step: Step
    state: State
    seeded: Sequence[e.Rolled] = ()
    options: dict[str, Value] = {}  # noqa: RUF012
    faces: Faces | None = None
    activity: Activity | None = None
    casts: bool = False

    @property
    def trial(self) -> Trial | None:
        """What a reaction asks of it."""
        return Trial(self.step, self.activity, self.casts) if self.activity else None


def decide(
    game: Game, state: State, number: int, declaration: Declaration, label: str | None = None, past: Past = NEW,
    table_dice: bool = False,
) -> Decision:  # fmt: skip
    """Decide one step, or raise a `Refusal`."""
    play, tie = _play(game, state, number, declaration, past, table_dice), declaration.tie
    if tie and not tie.is_strike:
        play.applied("core.cause")
    if past.uncaused:
        _lapse(play, "cause", past)
    elif tie and any(each in state.creatures and state.creatures[each].hp != 0 for each in tie.down):
        _lapse(play, "standing", past)
    else:
        try:
            _perform(play, past)
        except NotDue:
            if not declaration.answers:
                raise
            play = _play(game, state, number, declaration, past, table_dice)
            _lapse(play, "not-due", past)
        except Uncalled:
            if not past.events:
                raise
            play = _play(game, state, number, declaration, past, table_dice)
            _lapse(play, "uncalled", past)
    return _finished(play, label)


def decide_again(
    game: Game, state: State, step: Step, declaration: Declaration | None = None, past: Past = NEW
) -> Decision:
    """Decide a stored step in a new state. If it is illegal there, it is a conflict, and keeps its dice."""
    declaration = declaration or step.declaration
    try:
        return decide(game, state, step.number, declaration, step.label, past._replace(events=step.events, again=True))
    except Refusal as refusal:
        events = (
            e.Declared(_without_goal_reached(declaration, ()), game.ruleset.revision, step.label),
            *Tray(game.source, step.number, step.events).leftovers(),
            *_past_their_step(state, step.number),
            e.Conflicted(step.number, refusal.rule, refusal=refusal.with_traceback(None)),
            e.Resolved("conflict"),
        )
        return Decision(Step(step.number, 0, events), folded(state, events))


def probed(game: Game, state: State, declaration: Declaration, probe: Probe | None = None, past: Past = NEW) -> Play:
    """Run an action with no dice, as far as its `probe` goes. It raises a `Refusal` if the action is illegal."""
    play = Play(game, state, declaration, Tray(game.source, 0, (), declaration.rolled), probe or Probe(), past)
    with suppress(Stopped):
        _perform(play, NEW)
        if probe and probe.deep:
            settle(play)
            probe.critical = play.critical
    return play


def interrupts(game: Game, state: State, declaration: Declaration) -> bool:
    actor = state.creatures.get(declaration.actor or state.turn or "")
    stored = "name" in declaration.words or (actor and any(each.cost.interrupt for each in actor.weapons))
    return bool(stored or "interrupt" in declaration.words) and actions.interrupts(
        Play(game, state, declaration, Tray(game.source, 0))
    )


def _play(game: Game, state: State, number: int, declaration: Declaration, past: Past, table_dice: bool) -> Play:
    tray = Tray(game.source, number, past.events, declaration.rolled, table_dice, state.loan)
    return Play(game, state, declaration, tray, None, past)


def _perform(play: Play, past: Past) -> None:
    for each in (named := _named(play.declaration)):
        if each not in play.state.creatures:
            _go_on_without(play, [each for each in named if each not in play.state.creatures])
            break
    if play.declaration.borrows:
        _reach_own_turn(play, past)
    if line := gm.LINES.get(play.declaration.verb):
        gm.run(play, line)
    else:
        actions.act(play)


def _go_on_without(play: Play, missing: list[str]) -> None:
    """A list goes on without those who are no longer there, as long as anyone is left in it."""
    declared, here = play.declaration, play.state.creatures
    verb = play.ruleset.vocabulary.verb(declared.verb)
    is_list = verb and (verb.subjects in ("list", "many") or verb.target == "list")
    if is_list and (declared.verb == "order" or any(each in here for each in declared.subjects)):
        needed = (declared.actor, *map(declared.words.get, _NAMING_WORDS))
        missing = [each for each in missing if each in needed]
    if missing:
        name = declared.names.get(missing[0], "That creature")
        if any(key(each.name) == key(name) for each in here.values()):
            raise Refusal(f"It is about an earlier {name}, who is not in the fight. The {name} who is here is another.")
        raise Refusal(f"{name} is not in the fight.")


def _reach_own_turn(play: Play, past: Past) -> None:
    """An inserted action takes over the first of the turns that a later step passes, and that step's dice for them."""
    declared, own = play.declaration, play.tray
    assert declared.borrows and declared.actor
    if declared.actor not in turns.takers(play.state) or not play.state.turn:
        return
    dice = [each for each in (*past.events, *past.lent) if isinstance(each, e.Rolled | e.DueClosed | e.Contested)]
    dice += [each for each in past.events if isinstance(each, e.Rolled)]  # Its own faces beat the lender's.
    play.tray = lender = Tray(play.game.source, declared.borrows, dice, loan=play.state.loan)
    play.close_offers(play.state.offers)
    if declared.reaches:
        turns.go_to(play, declared.reaches, named=True)
    else:
        turns.advance_to(play, declared.actor)
    effects.end_used(play)
    play.tray = own
    play.emit(e.Lent(own.settle_loan(lender, [each for each in play.events if isinstance(each, e.Rolled)])))
    play.before = play.state.copy()


def _lapse(play: Play, why: Literal["cause", "standing", "not-due", "uncalled"], past: Past) -> None:
    play.applied("core.due" if why == "not-due" else "core.cause")
    play.emit(e.Lapsed(why))
    declared = play.declaration
    if declared.versus:  # A ruling's words on a side are joined to the step's, as they would be if it were rolled.
        with suppress(Refusal):
            opposed_by(play, play.each([*declared.targets, *(each.creature or "" for each in declared.versus)]))
    if declared.verb == "remove" and (declared.reaches or any(isinstance(each, e.TurnStarted) for each in past.events)):
        end_as_if_removed(play)
    play.outcome = "lapsed"


def _finished(play: Play, label: str | None) -> Decision:
    declared = play.declaration
    if declared.own.typed or declared.versus:
        keep_unrolled(play)
    settle(play)
    while play.used_up:  # An ending may bring a fall, which may use up another.
        effects.end_used(play)
        settle(play)
    if play.before.given or play.has_effects:
        _tidy_up(play)
    if play.state.offers or play.offering:
        _review_offers(play)
    if play.state.loan and play.state.loan.step == play.tray.step:
        play.emit(e.Lent(None))
    faces = play.tray.unrolled() if play.past.passes_on else None
    weapon = play.activity.name if play.activity.verb == "attack" else None
    events = (
        e.Declared(_as_stored(play), play.ruleset.revision, label),
        *play.events,
        *play.tray.leftovers(),
        e.Resolved(play.outcome, play.margin, play.ft, tuple(play.rules), weapon, play.critical),
    )
    step = Step(play.tray.step, 0, events)
    return Decision(step, play.state, play.tray.seeded, play.options_read, faces, play.activity, not play.going_on)


def _tidy_up(play: Play) -> None:
    """What waits for the step to be over: effects of its own, summons whose spell has ended, and late saves."""
    for ended in _past_their_step(play.state, play.tray.step):
        play.emit(ended)
    settle(play)
    if gone := _dismissed(play):
        from ledger.engine import summons  # Most steps start sooner without it.

        summons.dismiss(play, gone)
        settle(play)
    triggers.review_late_saves(play)


def _past_their_step(state: State, number: int) -> list[e.EffectEnded]:
    bearers = map(state.creatures.__getitem__, dict.fromkeys(each[0] for each in state.given))
    fleeting = ((each, effect) for each in bearers for effect in each.effects if effect.step == number)
    return [e.EffectEnded(each.id, effect.name, effect.by, "step") for each, effect in fleeting]


def _dismissed(play: Play) -> list[Creature]:
    ended = {each.creature for each in play.events if isinstance(each, e.EffectEnded) and each.name == SUMMONED}
    return [each for each in play.each(ended) if not each.summoner]


def _named(declared: Declaration) -> list[str]:
    named: list[str] = [declared.actor] if declared.actor else []
    named += (declared.target, *declared.subjects) if declared.target else declared.subjects
    if declared.versus or declared.initiatives or (declared.words and not _NAMING_WORDS.isdisjoint(declared.words)):
        words = (value for word, value in declared.words.items() if word in _NAMING_WORDS)
        others = (*(side.creature for side in declared.versus), *words, *declared.initiatives)
        named += [each for each in others if isinstance(each, str)]
    return named


def with_names(declared: Declaration, state: State) -> Declaration:
    """For a step that is read in one state and decided in an earlier one, which may lack some of its creatures."""
    return changed(declared, names={each: state.name(each) for each in _named(declared)})


def _as_stored(play: Play) -> Declaration:
    """The declaration without what was typed for its dice, which are events of their own by now."""
    declared, here = play.declaration, play.before.creatures
    if declared.reaches:
        declared = _without_goal_reached(declared, play.events)
    if declared.own.typed or declared.versus or declared.rolled or declared.after:
        own, *versus = (changed(side, typed=None) for side in (declared.own, *declared.versus))
        declared = changed(declared, own=own, versus=tuple(versus), rolled=None, after=None)
    names = {}
    for each in _named(declared):
        names[each] = here[each].name if each in here else declared.names.get(each, "someone")
    return declared if names == declared.names else changed(declared, names=names)


def _without_goal_reached(declared: Declaration, events: Sequence[e.Event]) -> Declaration:
    """A step that reached the turn that it was going to need not say which that was."""
    if declared.reaches is None:
        return declared
    last = next(
        ((each.round, each.creature) for each in reversed(events) if isinstance(each, e.TurnStarted)), (0, None)
    )
    return changed(declared, reaches=None) if last == (declared.reaches.round, declared.reaches.creature) else declared


def _review_offers(play: Play) -> None:
    """Close the offers that could no longer be taken, and open the new ones that could."""
    play.close_offers([offer for offer in play.state.offers if not _legal(play, offer)])
    for opened in play.offering:
        offer = opened.offer
        if _legal(play, offer):
            same = changed(offer, maneuver=None)
            play.close_offers(old for old in play.state.offers if changed(old, maneuver=None) == same)
            play.applied(opened.rule)
            play.emit(opened)


def _legal(play: Play, offer: Offer) -> bool:
    if offer.power:
        return offer.to in play.state.creatures
    state = play.state.copy()
    state.offers = (offer,)
    try:
        probed(play.game, state, Declaration(offer.verb, offer.to, offer.target))
    except Refusal:
        return False
    return not state.creatures[offer.to].has("object")
