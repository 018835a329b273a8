"""The comparison of two runs."""

from ledger.engine.play import Term
from ledger.history.difference import Change, Difference, differs
from ledger.history.rerun import Playthrough
from ledger.model import events as e
from ledger.model.ids import CreatureId
from ledger.model.state import Offer, State
from ledger.model.step import Step

_ABOUT_TURNS = ("next", "order", "delay", "rest")  # They name a creature, but do not follow from what befell it.


def compare(old: Playthrough, new: Playthrough, edited: int | None = None) -> Difference:
    """What is different in the new run. The `edited` step is listed even if it comes out the same."""
    was = {each.step.number: (state, each.step) for state, each in old.frames()}
    kept = {each.step.number for each in new.decisions if not each.step.declaration.vestige}
    changes = [
        Change(step, None, state, None)
        for state, step in was.values()
        if step.number not in kept and not step.declaration.vestige
    ]
    involved = {creature for change in changes for creature in change.creatures}
    to_check, recounted, unplayed = list[Step](), list[Step](), list[tuple[int, e.TurnStarted]]()
    for state, decision in new.frames():
        step, declared = decision.step, decision.step.declaration
        old_state, old_step = was.get(step.number, (None, None))
        if declared.actor is None and not (declared.tie or declared.verb in _ABOUT_TURNS or step.number == edited):
            to_check += [step] * bool(involved.intersection(declared.names))
        if old_state and old_step and old_step.events != step.events:
            recounted += [step] * _recounted(old_step, step)
        if old_state and old_step and changes:
            unplayed += [(step.number, each) for each in _newly_passed(old_state, old_step, state, step)]
        if declared.vestige and not (old_step and old_step.declaration.vestige):
            continue
        if old_step is None or step.number == edited or decision.seeded or differs(old_step, step):
            changes.append(Change(old_step, step, old_state, state, decision.seeded, decision.options))
            involved |= changes[-1].creatures
    return Difference(changes, _untaken(old, new), to_check, old.end, new.end, recounted, unplayed)


def _recounted(old: Step, new: Step) -> bool:
    """Whether a number that a player called would now have to count other effects, or a critical differently."""
    was, now = _counted(old), _counted(new)
    return any(what in was and was[what] != names for what, names in now.items())


def _counted(step: Step) -> dict[object, set[str]]:
    damage = step.first(e.CalledDamage)
    found: dict[object, set[str]] = {"damage": set(damage.counted)} if damage else {}
    called = {(each.roller, each.purpose) for each in step.each(e.Called) if each.used}
    for contested in step.contests if called else ():
        for roll in (contested.contest.roll, *(each.against for each in contested.contest.pairings)):
            if roll and (roll.roller, roll.purpose) in called and roll.d20:
                terms: tuple[Term, ...] = (*roll.modifiers, *roll.edges, *roll.boons)
                found[roll.roller, roll.purpose] = {each.label for each in terms if each.by}
    return found


def _newly_passed(old_state: State, old: Step, state: State, step: Step) -> list[e.TurnStarted]:
    """The turns that it passes over of those who had fallen or left before, and can now act."""

    def could_act(creature: CreatureId, now: State) -> bool:
        return creature in now.creatures and now.creatures[creature].hp != 0

    passed = step.each(e.TurnStarted)[:-1]
    return [
        each
        for each in passed
        if could_act(each.creature, state) and not could_act(each.creature, old_state) and not _plays(old, each)
    ]


def _plays(step: Step, turn: e.TurnStarted) -> bool:
    return step.each(e.TurnStarted)[-1:] == [turn]


def _untaken(old: Playthrough, new: Playthrough) -> list[tuple[int, Offer]]:
    """The offers that only the new run opens, and that their holder then did nothing with."""
    known = {(each.step.number, event.offer) for each in old.decisions for event in each.step.each(e.OfferOpened)}
    lapsed: list[tuple[int, Offer]] = []
    waiting: dict[Offer, int] = {}
    for decision in new.decisions:
        closed = decision.step.each(e.OfferClosed)
        takers = {event.offer.to for event in closed if event.taken}
        for offer in (event.offer for event in closed if event.offer in waiting):
            opened = waiting.pop(offer)
            lapsed += [] if offer.to in takers else [(opened, offer)]
        for event in decision.step.each(e.OfferOpened):
            if (decision.step.number, event.offer) not in known:
                waiting[event.offer] = decision.step.number
    return lapsed + [(opened, offer) for offer, opened in waiting.items()]
