"""The law that a recap is true, on random fights in the whole language."""

import json
from collections import Counter, defaultdict

import pytest

from ledger import recap
from ledger.lab import scripts
from ledger.model import events as e
from ledger.model.evolve import folded
from tests.laws.brawls import RULES, brawl
from tests.scale import seeds, some

FIGHTS = [(rules, seed) for rules in some(RULES, 2, "recap") for seed in seeds(1)]
COUNTS = (
    "damage_dealt", "damage_taken", "healing_given", "healing_received", "escapes_tried", "escapes_won", "d20s",
)  # fmt: skip


@pytest.fixture(scope="module", params=FIGHTS, ids=lambda each: f"{each[0]}-{each[1]}")
def session(request):
    """The tests share it, since each holds of any fight, whatever another has added."""
    rules, seed = request.param
    with scripts.scratch() as opened:
        for line in brawl(seed, rules, length=50):
            opened.do(line)
        yield opened


def told(session):
    return json.loads(recap.of(session.fight(), "json"))["encounters"][0]


def worked_out(frames):
    """Each creature's figures by id, from how the state moves. It shares no code with the recap."""
    found, faces = defaultdict(Counter), defaultdict(list)
    for step, state, _ in frames:
        for event in step.events:
            before, state = state, folded(state, [event])
            if isinstance(event, e.Hurt | e.Healed):
                was, now = before.creatures[event.creature], state.creatures[event.creature]
                moved = event.amount if was.hp is None else abs(was.hp + was.temp - now.hp - now.temp)
                if isinstance(event, e.Hurt):
                    found[event.creature]["damage_taken"] += moved
                    found[event.by]["damage_dealt"] += moved * (event.by != event.creature)
                else:
                    found[event.creature]["healing_received"] += moved
                    found[event.by]["healing_given"] += moved
        contests = [each.contest for each in step.contests]
        rolls = [roll for each in contests for roll in (each.roll, *(pairing.against for pairing in each.pairings))]
        addresses = {(roll.roller, roll.purpose) for roll in rolls if roll and roll.d20}
        for die in step.each(e.Rolled):
            if die.used and (die.roller, die.purpose) in addresses:
                faces[die.roller].append(die.face)
        declared = step.declaration
        taken = [each.offer.maneuver for each in step.each(e.OfferClosed) if each.taken]
        if not step.is_idle and "escape" in (declared.verb, *taken):
            found[declared.actor]["escapes_tried"] += 1
            found[declared.actor]["escapes_won"] += step.result.outcome != "failure"
    for creature, each in faces.items():
        found[creature].update(d20s=len(each), d20_total=sum(each))
    return found


def grips_by_round(frames, last):
    """The rounds in which each was held, and in control, at any moment."""
    held, in_control = defaultdict(set), defaultdict(set)
    for step, state, after in frames:
        moments = []
        for event in step.events:
            state = folded(state, [event])
            moments += [state] * isinstance(event, e.TurnStarted)
        for moment in (*moments, after):
            depth = {(grip.by, grip.on): grip.level + len(grip.holds) for grip in moment.grips}
            for (by, on), own in depth.items():
                back, rounds = depth.get((on, by), 0), {moment.round} & set(range(1, last + 1))
                if own >= back:
                    held[on] |= rounds
                    in_control[by] |= set() if own == back == 1 else rounds
    return held, in_control


def test_every_figure_is_what_the_states_say(session):
    account, frames = told(session), session.fight().frames
    names = {each.id: each.name for frame in frames for each in frame.after.creatures.values()}
    counts, (held, in_control) = worked_out(frames), grips_by_round(frames, account["rounds"])
    assert {row["name"] for row in account["figures"]} == set(names.values())
    for row in account["figures"]:
        ids = [each for each, name in names.items() if name == row["name"]]
        expected = sum((counts[each] for each in ids), Counter())
        assert {key: row[key] for key in COUNTS} == {key: expected[key] for key in COUNTS}
        assert row["d20_average"] == (round(expected["d20_total"] / expected["d20s"], 1) if expected["d20s"] else None)
        assert row["rounds_held"] == len(set().union(*(held[each] for each in ids)))
        assert row["rounds_in_control"] == len(set().union(*(in_control[each] for each in ids)))
        tried = [
            frame.step.result.outcome != "failure"
            for frame in frames
            if frame.step.declaration.actor in ids
            and any(each.contest.pairings[0].opponent for each in frame.step.contests)
        ]
        assert row["maneuvers_won"] <= row["maneuvers_tried"] <= len(tried)


def test_a_lapsed_or_voided_step_leaves_no_sentence(session):
    """Steps that are added and then lapse or are voided leave the recap as it was, and nor does a conflict show."""
    before = told(session)
    session.do("roll 1d4")
    cause = session.fight().frames[-1].step
    state = session.standing().state
    for each in list(state.creatures.values())[:3]:
        for line in (f'damage "{each.name}" 99', f'effect "{each.name}" stunned', f'"{each.name}" cast Zap force'):
            session.attempt(f"{line} after={cause.number}")
    session.do(f'note "It thundered." after={cause.number}')
    assert told(session) != before
    session.do(f"void {cause.number}")
    assert told(session) == before
    idle = [
        frame.step for frame in session.fight().frames if frame.step.is_idle and not frame.step.first(e.TurnStarted)
    ]
    session.do(f"void {','.join(str(step.number) for step in idle)}")
    now = told(session)
    assert all(now[part] == before[part] for part in ("opening", "story", "figures"))


def test_every_format_is_whole_sentences(session):
    for player in (False, True):
        for form in ("md", "obsidian", "html", "discord"):
            assert not set(recap.of(session.fight(), form, player=player)) & set("\x01\x02\x03")
        for dice in (False, True):
            text = recap.of(session.fight(), "text", player=player, dice=dice)
            assert not [flaw for flaw in ("  ", " .", " ,", "None", "someone", "{", "“”", " 's") if flaw in text], text
