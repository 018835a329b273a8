"""What each kind of line does. A line is first planned, which writes nothing and makes every refusal.

Whatever is not a step is imported late, which keeps the start of a command short.
"""

import re
from collections import deque
from collections.abc import Sequence

from ledger.base.names import key
from ledger.base.refusal import Refusal
from ledger.engine import activities
from ledger.engine.decide import interrupts, with_names
from ledger.history.edits import Edit, Editor
from ledger.history.fight import REFRESH, Frame
from ledger.language import history_lines, secrecy, steps
from ledger.language.lexicon import HISTORY_LINES, QUESTIONS
from ledger.language.resolver import NameResolver
from ledger.language.tokens import Token, Words, plain, split, text
from ledger.model.declaration import Declaration
from ledger.model.evolve import folded
from ledger.session.answer import Answer, Plan, saying
from ledger.session.opened import OpenLedger
from ledger.session.rulebooks import lexicon_for, vocabularies
from ledger.session.step_reader import StepReader
from ledger.session.writing import writing
from ledger.views import advice, phrases
from ledger.views import steps as step_view

_OF_THE_CAMPAIGN = ("encounter", "use", "retitle", "bookmark")
_SAID = {
    **dict.fromkeys(("undo that", "scratch that", "take that back", "never mind"), "undo"),
    **dict.fromkeys(("whose turn is it", "whose turn", "who's up", "status"), "show"),
}
_ASIDE = re.compile(r"[^,0-9]+,(.*[0-9].*)")  # After `because`, in: with advantage because it is prone, 9 and 15
_NEW_FIGHT = re.compile(r"(?:start a )?new (?:fight|encounter|combat|battle)[:,]?(?: (?:called|named|at|in)\b)?")


def writes(words: Words) -> bool:
    return bool(words.tokens) and words.tokens[0].word not in (*QUESTIONS, "preview")


def as_meant(session: OpenLedger, words: Words) -> Words:
    """Speech that is no step, such as `undo that`, `new fight ...` and `secret encounter ...`.

    `help bo` is the Help action if there is no help on that word, and it is not a monster's entry.
    """
    first, rest = words.tokens[0].word if words.tokens else "", words.tokens[1:]
    aside = _ASIDE.fullmatch(words.reason or "")
    if aside and first not in (*HISTORY_LINES, *QUESTIONS, "preview", "expect", *_OF_THE_CAMPAIGN):
        more = split(aside[1].strip())
        return more._replace(tokens=[*words.tokens, *plain(","), *more.tokens])
    if "encounter" in [each.word for each in rest[:2]] and (line := secrecy.without_prefix(words.tokens)):
        return words._replace(tokens=[*line, *plain("(secret)")])
    said = " ".join(each.word for each in words.tokens[:5]).rstrip(".!?").removeprefix("actually ")
    if said in _SAID:
        return words._replace(tokens=plain(_SAID[said]))
    if first in ("new", "start") and (found := _NEW_FIGHT.match(said)):
        name, options = words.tokens[len(found[0].split()) :], [each for each in rest if each.pair]
        title = " ".join(each.text for each in name if not each.pair)
        if title and not secrecy.is_mentioned(name):
            return words._replace(tokens=[*plain("encounter"), text(title), *options])
    fight = session.current() if rest and first == "help" else None
    if fight is None or not fight.timeline.vocabulary.name:
        return words
    resolver = NameResolver(fight.timeline.state(), lexicon_for(fight.setup))
    from ledger.session.questions import monster_called
    from ledger.views import help

    topic = " ".join(each.text for each in rest)
    # A character's sheet is an entry too, but a GM looks that up with `show`.
    is_pc = any(each.has("pc") and key(each.name) == key(topic) for each in resolver.state.creatures.values())
    if (
        resolver.state.turn
        and resolver.starts_name(deque(rest))
        and not help.knows(topic, fight.timeline.vocabulary, vocabularies())
        and (is_pc or not monster_called(session, topic))
    ):
        return words._replace(tokens=[*plain("act"), text("Help"), *rest])
    return words


def played(session: OpenLedger, line: str, words: Words) -> Answer:
    """Plan it and do it. If the party has come from another fight, or gone on to one, that is kept in step."""
    first, fight = words.tokens[0].word if words.tokens else "", session.current()
    is_step = writes(words) and first not in (*HISTORY_LINES, *_OF_THE_CAMPAIGN)
    state, before = fight.timeline.state() if fight and is_step else None, []
    if state and state.party and not state.round:
        from ledger.session import party

        before = party.follow(session)
    answer = planned(session, line, words)()
    came = first in ("use", "show") and session.fight().timeline.state().party
    may_have_gone_on = answer.edit and answer.edit.difference and session.encounters.campaign.last_number() > 1
    if before or came or may_have_gone_on:
        from ledger.session import party

        return party.with_news(session, answer, first, before)
    return answer


def planned(session: OpenLedger, line: str, words: Words) -> Plan:
    first = words.tokens[0].word if words.tokens else ""
    if first == "expect":
        from ledger.session import expectations

        checked = Words(words.tokens[1:], words.reason)
        expectations.check(session, checked, lambda rest: planned(session, line, as_meant(session, rest)))
        return lambda: saying("")
    if first in QUESTIONS:
        from ledger.session import questions

        answer = questions.answered(session, words)
        return lambda: answer
    if first in _OF_THE_CAMPAIGN:
        from ledger.session import campaign_lines

        if first == "retitle":
            secrecy.require_public(" ".join(map(str, words.tokens[1:])), "a title")
        return campaign_lines.planned(session, line, words)
    if first == "refresh":
        from ledger.session import party

        if [each.word for each in words.tokens[1:]] not in (["party"], ["the", "party"]) or words.reason is not None:
            raise Refusal("refresh is for the party alone.", example=REFRESH)
        return party.planned(session)
    if first in HISTORY_LINES:
        from ledger.session.history_lines import planned as planned_history

        return planned_history(session, line, history_lines.read_history(words))
    history_lines.refuse_reason(words)
    return _step(session, line, words.tokens)


def _step(session: OpenLedger, line: str, tokens: Sequence[Token]) -> Plan:
    fight = session.fight()
    reader, editor, before = StepReader(session, fight), Editor(fight.timeline, line), fight.timeline.state()
    label, rest = steps.read_label(tokens)
    declarations = reader.steps(before, rest)
    declaration = declarations[0]
    power = None if declarations[1:] or label else activities.named(reader.game.ruleset.vocabulary, before, declaration)
    if power and power.adds_to_a_hit and not power.stands_alone:
        from ledger.session.history_lines import as_an_afterthought

        if plan := as_an_afterthought(reader, editor, declaration, power):
            return plan
    if placed := _as_a_reaction(reader, editor, label, declarations):
        from ledger.views import rulings

        def more() -> list[str]:
            assert placed.decided and placed.before
            return _openings(reader, Frame(placed.decided, placed.before, placed.state))

        return writing(
            session, fight, editor, Answer(lambda: rulings.interrupted(placed, reader.notices), edit=placed, hints=more)
        )
    edit, frames = editor.play(reader.game, declarations, label), list[Frame]()
    for step in edit.steps:
        start = frames[-1].after if frames else before
        frames.append(Frame(step, start, edit.state if step is edit.decided else folded(start, step.events)))
        reader.note_names(step)
    frame = frames[-1]
    if (tie := frames[0].step.declaration.tie) and not tie.is_strike:
        cause = fight.frame(fight.timeline.find(str(tie.step)))
        reader.hints.append(phrases.sentence(f"Step {tie.step} was: {phrases.what(cause)}"))
    if declaration.verb == "add" and before.conflicts:
        from ledger.session.mending import mends

        stuck = [fight.frame(fight.timeline.find(str(number))) for number in before.conflicts[:20]]
        reader.hints += mends(fight, [each[:2] for each in stuck], edit.state)

    def hints() -> list[str]:
        return [*step_view.under(frame, [*reader.hints, *advice.on(*frames)]), *_openings(reader, *frames)]

    answer = Answer(lambda: step_view.answered_together(frames, reader.notices), edit=edit, hints=hints)
    return writing(session, fight, editor, answer)


def _as_a_reaction(reader: StepReader, editor: Editor, label: str | None, line: list[Declaration]) -> Edit | None:
    """The edit that puts it before the step that it answers or interrupts, if it is of that kind."""
    state, game = editor.timeline.state(), reader.game
    # A later reaction answers a step of this line.
    if not any(
        each is line[0] if activities.reaction(game.ruleset.vocabulary, state, each) else interrupts(game, state, each)
        for each in line
        if each.verb in game.ruleset.actions
    ):
        return None
    if line[1:]:
        raise Refusal("A reaction to an earlier line needs a line of its own.", hint=reader.notices[0])
    from ledger.history.rulings import Rulings

    return Rulings(editor, game).interrupt(label, with_names(line[0], state))


def _openings(reader: StepReader, *frames: Frame) -> list[str]:
    """Who could answer these steps, and what else might have applied to them."""
    if not any(each.powers or each.classes or each.effects for each in frames[0].before.creatures.values()):
        return []
    from ledger.session.openings import hints

    return step_view.under(frames[-1], hints(reader.game, reader.fight, frames))
