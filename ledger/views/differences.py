"""Before and after, for each step and for the fight as a whole, fit to read aloud."""

from collections.abc import Collection, Iterator

from ledger.base.advice import fixes
from ledger.base.english import an
from ledger.base.text import listed
from ledger.history.difference import Change
from ledger.history.fight import Frame
from ledger.history.news import corrections, restated
from ledger.model import events as e
from ledger.model.creature import Creature
from ledger.model.evolve import folded
from ledger.model.state import State
from ledger.model.step import Step
from ledger.views import effects, grips, happenings, news, phrases, rolls, status
from ledger.views.layout import indented
from ledger.views.words import from_pool, stats


def frames(change: Change) -> tuple[Frame | None, Frame | None]:
    """The step as it was, and as it is."""

    def frame(step: Step | None, state: State | None) -> Frame | None:
        return Frame(step, state, folded(state, step.events)) if step and state else None

    return frame(change.old, change.old_state), frame(change.new, change.new_state)


def outcome(frame: Frame, whole: bool = False, but: Collection[str] = ()) -> str:
    """How a step went and what followed, as one line. With `whole`, it says what the step was too."""
    declared, verdict, totals = frame.step.declaration, phrases.verdict(frame), rolls.totals(frame)
    lead = phrases.summary(frame) if whole else verdict
    parts = [phrases.sentence(lead + (f", {totals}" if totals else ""))] if lead else []
    parts += [each for each in _results(frame) if each not in but]
    return " ".join(parts) or (
        "it stands." if declared.tie or declared.reacts_to else "nothing else." if but else "nothing happens."
    )


def _results(frame: Frame) -> list[str]:
    joined = None if frame.step.declaration.actor else frame.step.first(e.Joined)
    sheet = [f"{status.sheet_lines(joined.creature, phrases.namer(frame))[0]}."] if joined else []
    return [*sheet, *happenings.of(frame), *happenings.offers(frame)]


def change_lines(change: Change, brief: bool = False) -> list[str]:
    """If it is `brief`, what follows from both versions is left out."""
    old, new = frames(change)
    step = change.step
    title = f"Step {step.number}{f' (@{step.label})' if step.label else ''}"
    if old is None or new is None:
        frame = old or new
        assert frame is not None
        lines = [title, f"  {'new' if new else 'gone'}: {outcome(frame, whole=True)}"]
    elif corrected := corrections(change):
        return [title, *indented(news.corrected(corrected, phrases.namer(new)))]
    else:
        what = _in_both(old, new)
        lines = [f"{title}: {what}" if what else title, *indented(_was_and_now(old, new, not what, brief))]
    if new:
        dice = [f"{die.face} for {rolls.purpose(die, new)}" for die in change.seeded]
        lines += indented([f"Newly rolled: {listed(dice, most=8)}."] if dice and old else [])
        lines += indented(remarks(new))
    return lines


def _in_both(old: Frame, new: Frame) -> str:
    """What the step is, unless its versions differ in that."""
    did_something = [each for each in (new, old) if each.step.result.outcome not in ("conflict", "lapsed", "countered")]
    what = [phrases.what(each, trying=bool(each.step.contests)) for each in did_something or [new]]
    # One that did nothing cannot say what weapon or counter it would have been.
    was, now = old.step.declaration, new.step.declaration
    alike = (was.verb, was.actor, was.targets, was.words.get("name")) == (
        now.verb,
        now.actor,
        now.targets,
        now.words.get("name"),
    )
    same = len({phrases.what(each, trying=True) for each in (old, new)}) == 1
    return what[0] if same or (alike and (was.actor or was == now) and not what[1:]) else ""


def _was_and_now(old: Frame, new: Frame, whole: bool, brief: bool) -> list[str]:
    both = set(_results(old)) & set(_results(new)) if brief else set()
    before, after = outcome(old, whole, both), outcome(new, whole, both)
    if before == after:  # The verdict on several saves has no numbers in it.
        sums = [each for each in rolls.sums(new) if each not in rolls.sums(old)] if new.step.saves else []
        return [f"as before: {after}", *(f"now: {each}" for each in sums[:4])]
    if not whole and new.step.declaration.verb == "next" and not (old.step.is_idle or new.step.is_idle):
        sides = (("gone", old, before), ("new", new, after))
        return [f"{label}: {text}" for label, frame, text in sides if set(_results(frame)) - both]
    return [f"was: {before}", f"now: {after}"]


def remarks(frame: Frame) -> list[str]:
    """Without those that end in a line to type, which are among what is left to settle."""
    return [each for each in rolls.remarks(frame) if not fixes(each)]


def ending(old: State, new: State) -> list[str]:
    """The difference in the final state."""

    def name(creature: str) -> str:
        return (new if creature in new.creatures else old).name(creature)

    gone = [each.name for each in old.creatures.values() if each.id not in new.creatures]
    lines = [f"{listed(gone, most=8)} {'are' if gone[1:] else 'is'} not in the fight."] * bool(gone)
    come: dict[int | None, list[str]] = {}
    for creature in new.creatures.values():
        if creature.id not in old.creatures:
            come.setdefault(creature.hp, []).append(creature.name)
        elif parts := list(_creature(old, new, creature)):
            lines.append(f"{creature.name}: {'; '.join(parts)}.")
    for hp, names in come.items():
        having = "" if hp is None else f", with {hp} HP{' each' * bool(names[1:])}"
        lines.append(f"{listed(names, most=8)} {'are' if names[1:] else 'is'} in the fight{having}.")
    lines += grips.changed(old, new, name)
    if (old.round, old.turn) != (new.round, new.turn):
        turn = f", {name(new.turn)}'s turn" if new.turn else ""
        lines.append(f"It is round {new.round}{turn}." if new.round else "There is no turn order.")
    if new.order != old.order and set(new.order) == set(old.order):
        lines.append(f"The order is {listed(map(name, new.order), most=20)}.")
    if options := {key: value for key, value in new.options.items() if old.options.get(key, value) != value}:
        lines.append(f"The options have {stats(options)}.")
    lines += [
        f"No longer open: {phrases.offered(each, name, new.vocabulary)}."
        for each in old.offers
        if each not in new.offers
    ]
    lines += [f"Open: {phrases.offered(each, name, new.vocabulary)}." for each in new.offers if each not in old.offers]
    lines += [f"No longer due: {effects.due(each, name)}." for each in old.due if each not in new.due]
    lines += [f"Due: {effects.due(each, name)}." for each in new.due if each not in old.due]
    return lines + [f"The encounter is {'' if new.secret else 'no longer '}secret."] * (old.secret != new.secret)


def _creature(old: State, new: State, now: Creature) -> Iterator[str]:
    was = old.creatures[now.id]
    if was.name != now.name:
        yield f"was called {was.name}"
    if was.hp != now.hp:
        yield f"{_hp(now)} HP, not {_hp(was)}"
    if was.temp != now.temp:
        yield f"{now.temp} temporary HP, not {was.temp}"
    for pool in now.pools:
        if (held := was.pool(pool.name)) and held.left != pool.left:
            yield f"{from_pool(pool.left, pool.name)} left, not {held.left}"
    before, after = _notes(old, was), _notes(new, now)
    if old.grips_on(now.id) != new.grips_on(now.id):  # The sentence about the grip says these.
        plain = {"grappled", *(each for grip in new.grips_on(now.id) for each in grip.conditions)}
        before, after = ([each for each in notes if each not in plain] for notes in (before, after))
    if gained := [each for each in after if each not in before]:
        yield f"now {listed(gained)}"
    if lost := [each for each in before if each not in after]:
        yield f"no longer {listed(lost, 'or')}"
    told: tuple[str, ...] = (
        "hp",
        "temp",
        "object",
        "altitude",
        "mount",
        "prone",
        "incapacitated",
        "underwater",
        "secret",
    )
    told += ("drained", "halved", "exhaustion", "surprised")
    if was.shape != now.shape:  # Its name says all that it changes.
        was, now = was.in_true_form(), now.in_true_form()
    lasting = {each.name for each in (*was.effects, *now.effects)}
    for each in restated(was, now):
        whole = each.stat == "maxhp" and (was.maxhp, now.maxhp) == (was.hp, now.hp)
        if (each.stat or each.of not in lasting) and (each.of or each.stat not in told) and not whole:
            yield news.correction(each, new.name)


def _notes(state: State, creature: Creature) -> list[str]:
    """Each reads on from "now". An effect that only stands for a shape, a summons or its own area is left out."""
    notes = status.notes(state, creature.id, pools=False)
    worded = {f"as {an(creature.shape)}": an(creature.shape)} if creature.shape else {}
    for effect in creature.effects:
        if effect.area and not effect.conditions:
            worded[effect.name] = f"in {effect.area}"
    worded |= {each.name: "" for each in creature.effects if each.step or each.role in ("area", "shape", "summoned")}
    return list(filter(None, (worded.get(each, each) for each in notes)))


def _hp(creature: Creature) -> str:
    return "untracked" if creature.hp is None else str(creature.hp)
