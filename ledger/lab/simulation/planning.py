"""From a question to a plan. Every refusal is made here, before a run is played."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress

from ledger.base.refusal import Refusal
from ledger.base.text import counted, listed
from ledger.engine.casting import slots_of
from ledger.lab import scripts
from ledger.lab.simulation import tactics
from ledger.lab.simulation.auto import seen
from ledger.lab.simulation.plan import PARTY, Plan, Question, Start, Variant
from ledger.lab.simulation.variants import Prelude, Variants
from ledger.language import values
from ledger.model import limits
from ledger.model.creature import Creature
from ledger.model.state import State
from ledger.model.step import Step
from ledger.session.session import Session
from ledger.views.dialect import for_typists

MOST_RUNS = 1_000_000_000
MOST_ROUNDS = 1_000


def of_script(path: str, question: Question, encounter: str | None = None) -> Plan:
    """For the script's last encounter, or the one named."""
    with scripts.scratch() as session:
        script = scripts.load(path)
        scripts.run_through(session, script)
        if not (numbers := list(session.encounters.campaign.names())):
            raise Refusal(f"There is no encounter in {script.name}. A script starts with an encounter line.")
        session.turn_to(session.encounters.fight(session.encounters.find(encounter) if encounter else numbers[-1]))
        return planned(session, question)


def planned(session: Session, question: Question) -> Plan:
    """For the session's encounter. It writes nothing, and the plan needs no ledger afterwards."""
    for flag, most in (("runs", MOST_RUNS), ("rounds", MOST_ROUNDS), ("area", limits.TARGETS)):
        if not 1 <= (given := getattr(question, flag)) <= most:
            raise Refusal(f"--{flag} cannot be {given:,}. Give a number from 1 to {most:,}.")
    values.seed(str(question.seed))
    found = Variants(session, question)
    preludes = found.preludes
    fighters = [each for prelude in preludes for each in prelude.state.creatures.values() if each.team]
    sides = _sides(fighters, bool(question.at))
    lists, typed = tactics.read(question.tactics, preludes)
    in_all = seen.used_in(found.steps) | _seen_last_time(session, found.own)
    preludes = [_with_what_was_seen(each, own, in_all) for each, own in zip(preludes, lists, strict=True)]
    if given := preludes[0].steps[len(found.own.steps) :]:
        found.notes.append(_told_as_seen(given, preludes[0].state))
    variants = [
        Variant(each.name, Start(each.setup, each.state, each.next_step, *own, question.area), each.steps, each.kind)
        for each, own in zip(preludes, lists, strict=True)
    ]
    notes = [*found.notes, *_warnings(variants[0].start, session.fight().timeline.state())]
    return Plan(session.fight().name, found.where, question, variants, sides, typed, notes, found.is_prep)


def _seen_last_time(session: Session, own: Prelude) -> seen.Seen:
    """What the party used in the fight that it came from, under the ids that it has here."""
    came = next(filter(None, (each.declaration.party for each in own.steps)), None)
    titles = session.encounters.campaign.names()
    source = session.encounters.fight(came.encounter) if came and came.encounter in titles else None
    if not (came and source and source.setup.name == came.title):  # It may have been imported without that one.
        return Counter()
    here = {each.name: each.id for each in own.state.creatures.values()}
    ids: dict[str, str] = {each.id: here[each.name] for each in came.members if each.name in here}
    used = seen.used_in(source.timeline.steps())
    return Counter({(ids[actor], name): count for (actor, name), count in used.items() if actor in ids})


def _with_what_was_seen(prelude: Prelude, lists: tactics.Lists, in_all: seen.Seen) -> Prelude:
    for line in list(seen.power_lines(prelude.state, lists.auto, in_all, seen.used_in(prelude.steps))):
        with suppress(Refusal):
            prelude = prelude.then(line)
    return prelude


def _told_as_seen(steps: Sequence[Step], state: State) -> str:
    given: dict[str, list[str]] = {}
    for line in (each.declaration for each in steps):
        limit = f" ({counted(int(uses), 'use')})" if (uses := line.words.get("uses")) else ""
        given.setdefault(state.name(line.subjects[0]), []).append(f"{line.words['name']}{limit}")
    each = "; ".join(f"{name} has {listed(own)}" for name, own in given.items())
    return f"From what they have been seen to use, {each}."


def _sides(fighters: Sequence[Creature], at_a_step: bool) -> list[str]:
    """In the order in which they joined, but with the party first."""
    if without := list(dict.fromkeys(each.name for each in fighters if each.hp is None)):
        have, example = "have" if without[1:] else "has", f'set "{without[0]}" hp=10'
        raise Refusal(
            f"{listed(without, most=8)} {have} no HP, so cannot be beaten.", hint=f"Give some, as in: {example}"
        )
    sides = sorted(dict.fromkeys(each.team or "" for each in fighters), key=lambda side: side != PARTY)
    earlier = " Or choose another --at." * at_a_step
    if not sides:
        raise Refusal(f"Nobody is in the fight. Add a creature on each of two sides.{earlier}")
    if len(sides) == 1:
        names = listed(dict.fromkeys(each.name for each in fighters), most=8)
        raise Refusal(
            f"The fight has only one side, {sides[0]}: {names}.",
            hint=f"Mark the players' creatures pc, or give each creature a side=.{earlier}",
        )
    return sides


def _warnings(start: Start, present: State) -> Iterator[str]:
    """What would make the answer mislead."""
    here = start.state.creatures
    standing = [each for each in here.values() if each.team and each.hp]
    if len({each.team for each in standing}) < 2:
        how = for_typists("use --at start", "go from the start")
        yield f"As played, the fight is over by then. For the whole of it, {how}."
        return
    if later := [each.name for each in present.creatures.values() if each.team and each.id not in here]:
        yield f"Left out, for joining later: {listed(later, most=8)}."
    yield from _assumptions(start, standing)


def _assumptions(start: Start, standing: Sequence[Creature]) -> Iterator[str]:
    unarmed, unlimited, casters = [], dict[str, None](), dict[str, list[str]]()
    for creature in standing:
        auto = start.auto.get(creature.id)
        powers = (*creature.powers, *auto.spells) if auto else ()
        attacks = auto or any(each.name == "attack" for each in start.tactics[creature.id])
        if attacks and not (creature.weapons or creature.unarmed or any(each.damage for each in powers)):
            unarmed.append(creature.name)
        if auto and auto.spells:
            casters.setdefault(listed(each.name for each in auto.spells), []).append(creature.name)
        for spell in () if slots_of(creature) or creature.cr else (each for each in powers if each.level):
            unlimited |= {} if creature.pool_for(spell) else {f"{creature.name}'s {spell.name}": None}
    if unarmed:
        yield f"Striking unarmed, for want of a weapon: {listed(unarmed, most=8)}."
    for spells, names in casters.items():
        who = f"{listed(names, most=8)} {'are' if names[1:] else 'is'}"
        yield f"For want of a spell list, {who} taken to have {spells}."
    if unlimited:
        how = for_typists("slots= or uses=", "it slots or uses")
        yield f"Nothing limits {listed(unlimited, most=8)}. If something should, give {how}."
