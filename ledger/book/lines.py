"""What each kind of line does. A line is first planned, which writes nothing and makes every refusal."""

import os
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

import attrs

from ledger import rulesets
from ledger.base.refusal import Refusal
from ledger.base.text import listed, quoted
from ledger.book.answer import Answer
from ledger.book.encounters import free_name, lexicon_of, table_of
from ledger.dice.address import ALGORITHM
from ledger.history.edits import Edit, Editor
from ledger.history.fight import Fight, Frame
from ledger.language import history_lines, steps
from ledger.language.cast import Cast
from ledger.language.history_lines import HistoryLine
from ledger.language.lexicon import HISTORY_LINES, QUESTIONS
from ledger.language.tokens import Token, Words
from ledger.model.declaration import Declaration
from ledger.model.events import Joined
from ledger.model.operations import Setup, Used
from ledger.model.state import State
from ledger.model.step import Step
from ledger.views import steps as step_view

if TYPE_CHECKING:
    from ledger.book.session import Session

Plan = Callable[[], Answer]


def writes(words: Words) -> bool:
    return bool(words.tokens) and words.tokens[0].word not in (*QUESTIONS, "preview")


def planned(session: "Session", line: str, words: Words) -> Plan:
    first = words.tokens[0].word if words.tokens else ""
    if first in QUESTIONS:
        from ledger.book import questions

        answer = questions.answered(session, line, words)
        return lambda: answer
    if first == "encounter":
        return _encounter(session, line, words)
    if first == "use":
        return _use(session, words)
    if first in HISTORY_LINES:
        return _history(session, line, history_lines.read_history(words))
    history_lines.refuse_reason(words)
    return _step(session, line, words.tokens)


def _encounter(session: "Session", line: str, words: Words) -> Plan:
    from ledger.book import house_rules
    from ledger.views import status

    typed = history_lines.read_encounter(words)
    if not typed.rules:
        raise Refusal(f"An encounter needs rules=. Use {listed(rulesets.names(), 'or')}, or a house-rules file.")
    house = house_rules.find(typed.rules, session.folder)
    lexicon = lexicon_of(house.base)
    options = {name: history_lines.read_option(lexicon, name, text) for name, text in typed.options.items()}
    seeds = (typed.seed, session.seed, int.from_bytes(os.urandom(6)))
    setup = Setup(
        free_name(typed.name, session.encounters.campaign.names().values()),
        house.base,
        next(seed for seed in seeds if seed is not None),
        ALGORITHM,
        lexicon.vocabulary.defaults | house.options | options | session.options.get(house.base, {}),
        typed.table_dice,
        house.name,
    )

    def start() -> Answer:
        fight = session.turn_to(session.encounters.start(line, setup))
        return Answer(lambda: status.started(fight.number, setup, lexicon.vocabulary))

    return start


def _use(session: "Session", words: Words) -> Plan:
    from ledger.views import status

    history_lines.refuse_reason(words)
    if len(words.tokens) < 2:
        raise Refusal("use needs an encounter's name or number. ledger encounters lists them.")
    encounters = session.encounters
    fight = encounters.fight(encounters.find(" ".join(token.text for token in words.tokens[1:])))
    standing = fight.standing()

    def use() -> Answer:
        if encounters.campaign.current() != fight.number:
            encounters.campaign.append([Used(fight.number)])
        session.turn_to(fight)
        return Answer(lambda: status.shown(standing))

    return use


class _Reader:
    """Reads a step in whatever state it will be played in, and gathers what the GM should be told."""

    def __init__(self, session: "Session", fight: Fight) -> None:
        self.session, self.fight, self.table = session, fight, table_of(fight)
        self.lexicon = lexicon_of(fight.setup.rules)
        self.notices: list[str] = []

    def step(self, state: State, tokens: Sequence[Token]) -> Declaration:
        return self._with_sheet(steps.read_step(Cast(state, self.lexicon), tokens))

    def ruling(self, state: State, step: Step, tokens: Sequence[Token]) -> Declaration:
        return self._with_sheet(steps.read_ruling(Cast(state, self.lexicon), step.declaration, tokens))

    def _with_sheet(self, declaration: Declaration) -> Declaration:
        if declaration.verb != "add" or "from" not in declaration.words:
            return declaration
        from ledger.book import bestiary

        sheet, notice = bestiary.copied(self.session.encounters, self.fight.number, str(declaration.words["from"]))
        self.notices.append(notice)
        return attrs.evolve(declaration, sheet=sheet)

    def note_names(self, step: Step) -> None:
        for name in (event.creature.name for event in step.each(Joined)):
            if self.lexicon.needs_quotes(name):
                self.notices.append(f"{name} is also a word of the language, so name it in quotes: {quoted(name)}.")


def _step(session: "Session", line: str, tokens: Sequence[Token]) -> Plan:
    fight = session.fight()
    reader, editor, before = _Reader(session, fight), Editor(fight.timeline, line), fight.timeline.state()
    label, rest = steps.read_label(tokens)
    edit = editor.play(reader.table, reader.step(before, rest), label)
    frame = Frame(edit.steps[0], before, edit.state)
    reader.note_names(frame.step)
    return _writing(session, fight, editor, edit, lambda: step_view.answered(frame, reader.notices))


def _history(session: "Session", line: str, typed: HistoryLine) -> Plan:
    from ledger.views import rulings

    fight = session.fight()
    timeline, editor, notices = fight.timeline, Editor(fight.timeline, line, typed.reason), list[str]()
    frame = None
    if typed.kind in ("undo", "redo"):
        edit = editor.undo() if typed.kind == "undo" else editor.redo()
    elif typed.kind == "restore":
        edit = editor.restore(int(typed.about))
    elif typed.kind == "rewind":
        edit = editor.rewind(timeline.find(typed.about))
    elif typed.kind in ("dispute", "uphold"):
        place = timeline.find(typed.about)
        edit = editor.dispute(place) if typed.kind == "dispute" else editor.uphold(place)
        frame = fight.frame(place)
    else:
        reader = _Reader(session, fight)
        edit, notices = _ruling(reader, editor, typed), reader.notices
    moved = timeline.journal.operation(edit.operation.about or 0) if typed.kind in ("undo", "redo") else None

    def tell() -> str:
        return "\n".join([rulings.told(edit, typed.preview, frame, moved), *notices])

    if typed.preview:
        return lambda: Answer(tell, edit=edit)
    return _writing(session, fight, editor, edit, tell)


def _ruling(reader: _Reader, editor: Editor, typed: HistoryLine) -> Edit:
    place, table = editor.timeline.find(typed.about), reader.table
    if typed.kind == "void":
        return editor.void(table, place)
    if typed.kind == "overrule":
        return editor.overrule(table, place, lambda state, step: reader.ruling(state, step, typed.rest))
    label, rest = steps.read_label(typed.rest)
    rule = editor.replace if typed.kind == "replace" else editor.insert
    edit = rule(table, place, label, lambda state: reader.step(state, rest))
    if edit.decided:
        reader.note_names(edit.decided)
    return edit


def _writing(session: "Session", fight: Fight, editor: Editor, edit: Edit, tell: Callable[[], str]) -> Plan:
    def write() -> Answer:
        written = session.turn_to(Fight(fight.number, fight.name, editor.write(edit)))
        return Answer(tell, written.standing(), edit)

    return write
