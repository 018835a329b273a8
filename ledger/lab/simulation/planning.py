"""From a question to a plan. Every refusal is made here, before a run is played."""

from collections.abc import Iterator, Sequence

from ledger.base.refusal import Refusal
from ledger.base.text import listed
from ledger.lab import scripts
from ledger.lab.simulation import tactics
from ledger.lab.simulation.plan import Plan, Question, Start, Variant
from ledger.lab.simulation.variants import Variants
from ledger.language import values
from ledger.model.creature import Creature
from ledger.model.state import State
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
    for flag, given, most in (("runs", question.runs, MOST_RUNS), ("rounds", question.rounds, MOST_ROUNDS)):
        if not 1 <= given <= most:
            raise Refusal(f"--{flag} cannot be {given:,}. Give a number from 1 to {most:,}.")
    values.seed(str(question.seed))
    found = Variants(session, question)
    preludes = found.preludes
    fighters = [each for prelude in preludes for each in prelude.state.creatures.values() if each.team]
    sides = _sides(fighters, bool(question.at))
    lists, typed = tactics.read(question.tactics, preludes)
    variants = [
        Variant(
            prelude.name, Start(prelude.setup, prelude.state, prelude.next_step, each), prelude.steps, prelude.swept
        )
        for prelude, each in zip(preludes, lists, strict=True)
    ]
    notes = [*found.notes, *_warnings(variants[0].start, session.fight().timeline.state())]
    return Plan(session.fight().name, found.where, question, variants, sides, typed, notes)


def _sides(fighters: Sequence[Creature], at_a_step: bool) -> list[str]:
    """In the order in which they joined, but with the party first."""
    if without := list(dict.fromkeys(each.name for each in fighters if each.hp is None)):
        have, example = "have" if without[1:] else "has", f'set "{without[0]}" hp=10'
        raise Refusal(
            f"{listed(without, most=8)} {have} no HP, so cannot be beaten.", hint=f"Give some, as in: {example}"
        )
    sides = sorted(dict.fromkeys(each.team or "" for each in fighters), key=lambda side: side != "party")
    earlier = "Or choose another --at." if at_a_step else "If the others have left, try --at start."
    if not sides:
        raise Refusal(f"Nobody is in the fight. Add a creature on each of two sides. {earlier}")
    if len(sides) == 1:
        names = listed(dict.fromkeys(each.name for each in fighters), most=8)
        raise Refusal(
            f"The fight has only one side, {sides[0]}: {names}.",
            hint=f"Mark the players' creatures pc, or give each creature a side=. {earlier}",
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
    attackers = [each for each in standing if any(tactic.name == "attack" for tactic in start.tactics[each.id])]
    if unarmed := [each.name for each in attackers if not each.weapons and not each.unarmed]:
        yield f"Striking unarmed, for want of a weapon: {listed(unarmed, most=8)}."
