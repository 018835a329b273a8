"""Before and after, for each step and for the fight as a whole, fit to read aloud."""

from collections.abc import Collection, Iterator

from ledger.base.advice import fixes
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
from ledger.views.words import stats


def frames(change: Change) -> tuple[Frame | None, Frame | None]:
    """The step as it was, and as it is."""

    def frame(step: Step | None, state: State | None) -> Frame | None:
        return Frame(step, state, folded(state, step.events)) if step and state else None

    return frame(change.old, change.old_state), frame(change.new, change.new_state)


def outcome(frame: Frame, whole: bool = False, but: Collection[str] = ()) -> str:
    """How a step went and what followed, as one line. With `whole`, it says what the step was too."""
    verdict, totals = phrases.verdict(frame), rolls.totals(frame)
    lead = phrases.summary(frame) if whole else verdict
    parts = [phrases.sentence(lead + (f", {totals}" if totals else ""))] if lead else []
    parts += [each for each in _results(frame) if each not in but]
    return " ".join(parts) or (
        "it stands." if frame.step.declaration.tie else "nothing else." if but else "nothing happens."
    )


def _results(frame: Frame) -> list[str]:
    joined = frame.step.first(e.Joined)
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
    else:
        was, now = (phrases.what(each, trying=True) for each in (old, new))
        # A conflict cannot say what weapon or counter it would have been, but it is the same step.
        conflict = old.step.is_idle or new.step.is_idle
        same = was == now or (conflict and old.step.declaration == new.step.declaration)
        what = was if new.step.is_idle else now
        both = set(_results(old)) & set(_results(new)) if brief else ()
        before, after = outcome(old, not same, both), outcome(new, not same, both)
        lines = [f"{title}: {what}" if same else title]
        if corrected := corrections(change):
            return [title, *indented(news.corrected(corrected, phrases.namer(new)))]
        lines += [f"  as before: {after}"] if before == after else [f"  was: {before}", f"  now: {after}"]
    if new:
        dice = [f"{die.face} for {rolls.purpose(die, new)}" for die in change.seeded]
        lines += indented([f"Newly rolled: {listed(dice, most=8)}."] if dice and old else [])
        lines += indented(remarks(new))
    return lines


def remarks(frame: Frame) -> list[str]:
    """Without those that end in a line to type, which are among what is left to settle."""
    return [each for each in rolls.remarks(frame) if not fixes(each)]


def ending(old: State, new: State) -> list[str]:
    """The difference in the final state."""

    def name(creature: str) -> str:
        return (new if creature in new.creatures else old).name(creature)

    lines = [f"{each.name} is not in the fight." for each in old.creatures.values() if each.id not in new.creatures]
    for creature in new.creatures.values():
        if creature.id not in old.creatures:
            hp = f", with {creature.hp} HP" if creature.hp is not None else ""
            lines.append(f"{creature.name} is in the fight{hp}.")
        elif parts := list(_creature(old, new, creature)):
            lines.append(f"{creature.name}: {'; '.join(parts)}.")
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
            yield f"{pool.left} left of {pool.name}, not {held.left}"
    before, after = status.notes(old, now.id, pools=False), status.notes(new, now.id, pools=False)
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
    lasting = {each.name for each in (*was.effects, *now.effects)}
    for each in restated(was, now):
        whole = each.stat == "maxhp" and (was.maxhp, now.maxhp) == (was.hp, now.hp)
        if (each.stat or each.of not in lasting) and (each.of or each.stat not in told) and not whole:
            yield news.correction(each, new.name)


def _hp(creature: Creature) -> str:
    return "untracked" if creature.hp is None else str(creature.hp)
