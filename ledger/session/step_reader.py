"""Reading a step in whatever state it will be played in, and gathering what the GM should be told about it."""

from collections.abc import Iterable, Sequence
from functools import partial

import attrs

from ledger.base.names import key
from ledger.base.refusal import Refusal
from ledger.base.text import quoted
from ledger.engine import activities
from ledger.history.fight import Fight
from ledger.language import steps
from ledger.language.resolver import NameResolver
from ledger.language.tokens import Token
from ledger.model.declaration import Declaration
from ledger.model.events import Joined, Named
from ledger.model.state import State
from ledger.model.step import Step
from ledger.session.opened import OpenLedger
from ledger.session.rulebooks import game_of, lexicon_for


class StepReader:
    """Turns a line's tokens into a declaration.

    `notices` are part of the answer. `hints` are advice, which a script's transcript leaves out.
    """

    def __init__(self, session: OpenLedger, fight: Fight) -> None:
        self.session, self.fight, self.game = session, fight, game_of(fight)
        self.lexicon = lexicon_for(fight.setup)
        self.notices: list[str] = []
        self.hints: list[str] = []

    def step(self, state: State, tokens: Sequence[Token]) -> Declaration:
        """For where there is room for only one."""
        first, *more = self.steps(state, tokens)
        if more:
            raise Refusal("That is several steps, and only one can stand here.", hint=self.notices[0])
        return first

    def steps(self, state: State, tokens: Sequence[Token]) -> list[Declaration]:
        """Speech may come to several."""
        is_party = [each.word for each in tokens] == ["add", "party"]
        declarations, said = steps.read_steps(NameResolver(state, self.lexicon, partial(self._past, state)), tokens)
        self.notices += [f"Read as: {said}"] if said else []
        is_party = is_party or said == "add party"
        is_the_rest = is_party and any(each.word == "rest" for each in tokens)
        if is_the_rest:
            from ledger.session import party

            here = {key(each.name) for each in state.creatures.values()}
            absent = [
                each
                for each in party.found(self.session.encounters, self.fight.number).members
                if key(each.name) not in here
            ]
            declarations = [Declaration("add", words={"name": each.name}) for each in absent] or declarations
            is_party = not absent
        are_names = all(each.verb == "add" and each.words.keys() == {"name"} for each in declarations)
        are_names &= is_the_rest or len(declarations) > 1  # One name alone makes a new creature.
        if are_names and self.fight.number > 1 and not (is_party or state.party):
            from ledger.session import party

            declarations, notices = party.named_by(self.session.encounters, self.fight.number, declarations)
            self.notices += notices
        return [each if each.sheet or each.party else self._with_sheet(state, each, is_party) for each in declarations]

    def _past(self, state: State) -> Iterable[Step]:
        """A line that is put among earlier steps has none, so `him` is never taken from a later one."""
        timeline = self.fight.timeline
        return map(timeline.step, timeline.backwards()) if state == timeline.state() else ()

    def ruling(self, state: State, step: Step, tokens: Sequence[Token]) -> Declaration:
        ruled = steps.read_ruling(NameResolver(state, self.lexicon), step.declaration, tokens)
        return (
            self._with_sheet(state, ruled)
            if "from" in ruled.words
            else self._with_shape(state, ruled, step.declaration)
        )

    def _with_shape(self, state: State, declaration: Declaration, ruled_on: Declaration | None = None) -> Declaration:
        """With the sheet of any shape or summons."""
        vocabulary = self.game.ruleset.vocabulary
        power = activities.named(vocabulary, state, ruled_on.merged(declaration) if ruled_on else declaration)
        words = declaration.words if ruled_on else power.words if power else {}
        if power is None or power.words.get("scaled-summons") or not (words.get("into") or words.get("summons")):
            return declaration
        from ledger.session import bestiary

        sheet = bestiary.for_a_spell(self.session.encounters, state, power, vocabulary.edition_under(state.options))
        return attrs.evolve(declaration, sheet=sheet)

    def _with_sheet(self, state: State, declaration: Declaration, is_party: bool = False) -> Declaration:
        if declaration.verb != "add":
            return self._with_shape(state, declaration)
        if is_party:
            from ledger.session import party

            found = party.found(self.session.encounters, self.fight.number)
            self.notices.append(f"They come from {found.title}.")
            return attrs.evolve(declaration, party=found)
        from ledger.session import bestiary

        declaration, notices, hints = bestiary.with_sheet(
            self.session.encounters,
            self.fight.number,
            state,
            declaration,
            self.game.ruleset.vocabulary.edition_under(state.options),
        )
        self.notices += notices
        self.hints += hints
        return declaration

    def note_names(self, step: Step) -> None:
        for name in (*(each.creature.name for each in step.each(Joined)), *(each.name for each in step.each(Named))):
            if self.lexicon.needs_quotes(name):
                self.notices.append(f"{name} is also a word of the language, so name it in quotes: {quoted(name)}.")
