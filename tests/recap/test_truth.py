"""The law that a recap is true: each sentence on random battles, and the figures on fights in the whole language."""

import json
import operator
import re
from collections import Counter, defaultdict

import attrs
import pytest

from ledger import recap
from ledger.history.fight import Fight
from ledger.lab import scripts
from ledger.model import events as e
from ledger.model.evolve import folded
from ledger.players.view import PlayerView
from ledger.recap import marks
from ledger.recap.summary import Account
from tests.laws.brawls import RULES, brawl
from tests.recap import battles, reader
from tests.scale import seeds, some

FIGHTS = [(rules, seed) for rules in some(RULES, 1, "recap") for seed in seeds(1)]
BATTLES = [(rules, seed) for rules in some(RULES, 2, "battles") for seed in seeds(1)]
COUNTS = ("damage_taken", "healing_given", "healing_received", "escapes_tried", "escapes_won", "d20s")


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


def worked_out(frames, friends):
    """Each creature's figures by id, from how the state moves. It shares no code with the recap."""
    found, faces = defaultdict(Counter), defaultdict(list)
    for step, state, _ in frames:
        for event in step.events:
            before, state = state, folded(state, [event])
            if isinstance(event, e.Hurt | e.Healed):
                was, now = before.creatures[event.creature], state.creatures[event.creature]
                moved = event.amount if was.hp is None else abs(was.hp + was.temp - now.hp - now.temp)
                moved += getattr(event, "shed", 0)
                if isinstance(event, e.Hurt):
                    found[event.creature]["damage_taken"] += moved
                    found[event.by]["damage_dealt"] += moved * (not friends(event.by, event.creature))
                else:
                    found[event.creature]["healing_received"] += moved
                    found[event.by]["healing_given"] += moved * (not event.effect or event.by != event.creature)
        contests = [each.contest for each in step.contests]
        rolls = [roll for each in contests for roll in (each.roll, *(pairing.against for pairing in each.pairings))]
        addresses = {(roll.roller, roll.purpose) for roll in rolls if roll and roll.d20}
        given = {
            roll.roller
            for each in contests
            if each.ruling
            for roll in (each.roll, *(one.against for one in each.pairings))
            if roll
        }
        for die in step.each(e.Rolled):
            if (
                die.used
                and (die.roller, die.purpose) in addresses
                and (die.source == "table" or die.roller not in given)
            ):
                faces[die.roller].append(die.face)
        declared = step.declaration
        taken = [each.offer.maneuver for each in step.each(e.OfferClosed) if each.taken]
        if not step.is_idle and "escape" in (declared.verb, *taken):
            found[declared.actor]["escapes_tried"] += 1
            found[declared.actor]["escapes_won"] += step.result.outcome != "failure"
    for creature, each in faces.items():
        found[creature].update(d20s=len(each), d20_total=sum(each))
    return found


def grips_by_round(frames, last, friends):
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
                if own >= back and not friends(by, on):
                    held[on] |= rounds
                    in_control[by] |= set() if own == back == 1 else rounds
    return held, in_control


def check_figures(session, friends=None):
    """Without knowing who are friends, it can only put a limit on the figures that leave those out."""
    account, frames = told(session), session.fight().frames
    fits, friends = (operator.eq, friends) if friends else (operator.le, operator.eq)
    names = {each.id: each.name for frame in frames for each in frame.after.creatures.values()}
    counts, (held, in_control) = worked_out(frames, friends), grips_by_round(frames, account["rounds"], friends)
    assert {row["name"] for row in account["figures"]} == set(names.values())
    for row in account["figures"]:
        ids = [each for each, name in names.items() if name == row["name"]]
        expected = sum((counts[each] for each in ids), Counter())
        assert {key: row[key] for key in COUNTS} == {key: expected[key] for key in COUNTS}
        assert row["d20_average"] == (round(expected["d20_total"] / expected["d20s"], 1) if expected["d20s"] else None)
        assert fits(row["damage_dealt"], expected["damage_dealt"])
        assert fits(row["rounds_held"], len(set().union(*(held[each] for each in ids))))
        assert fits(row["rounds_in_control"], len(set().union(*(in_control[each] for each in ids))))
        tried = [
            frame.step.result.outcome != "failure"
            for frame in frames
            if frame.step.declaration.actor in ids
            and any(each.contest.pairings[0].opponent for each in frame.step.contests)
        ]
        assert row["maneuvers_won"] <= row["maneuvers_tried"] <= len(tried)


def test_every_figure_is_what_the_states_say(session):
    check_figures(session)


@pytest.fixture(scope="module", params=BATTLES, ids=lambda each: f"{each[0]}-{each[1]}")
def battle(request):
    with scripts.scratch() as opened:
        battles.play(opened, *request.param[::-1])
        yield opened


def test_no_figure_counts_what_was_done_to_a_friend(battle):
    name = battle.standing().state.name
    check_figures(battle, lambda one, other: (name(one) in battles.PARTY) == (name(other) in battles.PARTY))


@pytest.mark.parametrize("player", [False, True])
def test_every_sentence_of_the_story_is_true(battle, player):
    fight = battle.fight()
    view = PlayerView(fight) if player else None
    frames = {view.number(each.step.number) if view else each.step.number: each for each in fight.frames}
    places = {number: place for place, number in enumerate(frames)}
    chapters = Account(fight, view, dice=False, short=False).chapters
    named = set()
    for chapter in chapters:
        for sentence in (each for paragraph in chapter.paragraphs for each in paragraph):
            reader.check(
                sentence, lambda steps: reader.Steps([frames[each] for each in sorted(steps, key=places.get)], player)
            )
            assert len({clause[:2] for clause in sentence.clauses}) == len(sentence.clauses)
            for clause in sentence.clauses:
                about = [frames[each] for each in clause.steps]
                assert all(one.before.round <= chapter.last and chapter.first <= one.after.round for one in about)
                named.update(clause.steps)
    assert named >= {number for number, each in frames.items() if reader.Steps([each]).dropped()}


def test_the_opening_and_the_highlights_are_true(battle):
    account, frames = Account(battle.fight(), None, dice=False, short=True), battle.fight().frames
    end, whole = frames[-1].after, reader.Steps(frames)
    lead, onlookers, *rest = account.opening
    sheets = {each.name: each for each in end.creatures.values()}
    ours, theirs, won = re.fullmatch(
        r"(.*) (?:fought|took on) (.*?)(?: for \w+ rounds?)?(, and .*won.*)?\.", lead.text
    ).groups()
    assert reader.means(ours, battles.PARTY, sheets) and reader.means(theirs, battles.FOES, sheets) and not won
    assert marks.bare(onlookers.text) == "The Merchant had no part in the fighting."
    fates = {"died": "dead", "left dying": "dying", "stable": "stable", "went down": None, "brought down": None}
    for who, did, *_ in (clause for sentence in rest for clause in sentence.clauses):
        if cost := re.search(r"cost the party (\d+)", did):
            assert int(cost[1]) == sum(lost for _, name, lost in whole.blows if sheets[name].has("pc"))
        elif "came round" in did:
            assert set(who) == {each for each in whole.dropped() if sheets[each].hp and sheets[each].has("pc")}
        elif "ended it" in did:
            assert any(end.name(grip.on) in who and end.name(grip.by) in did for grip in end.grips) or "\x02" in did
        elif "no damage" not in did and "nobody" not in did:
            (fate,) = (fate for words, fate in fates.items() if words in did)
            assert set(who) == {each.name for each in sheets.values() if each.hp == 0 and each.fate == fate}
    for highlight in (each for each in account.highlights if each.step and each.kind != "ruling"):
        (frame,) = (each for each in frames if each.step.number == highlight.step)
        assert frame.before.round <= int(re.match(r"In round (\d+)", highlight.text)[1]) <= frame.after.round
        if felled := re.search(r"brought down (.*?)(?: with .*)?\.$", highlight.text):
            assert reader.means(felled[1], reader.Steps([frame]).dropped(), sheets)
        if highlight.odds:
            assert not frame.step.declaration.outcome and not frame.step.first(e.Called)


def test_every_ruling_is_told_as_if_all_that_it_re_ran_were_read(battle):
    """That is how a ledger is read whose rulings did not note the steps that they turned."""
    fight = battle.fight()
    unnoted = Fight(fight.number, fight.name, fight.timeline)
    unnoted.operations = [
        each._replace(operation=attrs.evolve(each.operation, turned=None)) for each in fight.operations
    ]
    assert recap.of(fight) == recap.of(unnoted)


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
