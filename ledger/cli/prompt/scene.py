"""What completion asks about the ledger, answered from the session."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import islice

from ledger.language.completion import Noted
from ledger.language.resolver import NameResolver
from ledger.model.vocabulary import Vocabulary
from ledger.session import bestiary, questions
from ledger.session.rulebooks import vocabularies
from ledger.session.session import Session
from ledger.views import odds, phrases

_RECENT_STEPS = 7
_TARGETS_TRIED = 16


class SessionScene:
    """It is good for one moment of one fight."""

    def __init__(self, session: Session) -> None:
        self.session, self.fight = session, session.current()
        self._legal: dict[str, dict[str, Noted]] = {}

    @cached_property
    def resolver(self) -> NameResolver | None:
        return questions.resolver_for(self.fight) if self.fight else None

    def rulesets(self) -> Sequence[Vocabulary]:
        return vocabularies()

    def rules_files(self) -> Iterable[str]:
        return sorted(path.name for path in self.session.folder.glob("*.toml")) if self.session.folder else []

    def encounters(self) -> Iterable[str]:
        return reversed(self.session.encounters.campaign.names().values())

    def sources(self) -> Iterable[str]:
        return bestiary.sources(self.session.encounters, self.session.fight().number, bestiary.edition_of(self.session))

    def bookmarks(self) -> Iterable[str]:
        return [each.name for each in self.session.encounters.campaign.bookmarks(self.session.fight().number)]

    def steps(self) -> Noted:
        fight = self.session.fight()
        recent = islice(fight.timeline.backwards(), _RECENT_STEPS)
        told = {str(place.step): phrases.headline(fight.frame(place)) for place in recent}
        labelled = (step for step in reversed(fight.timeline.steps()) if step.label)
        labels = {str(step.label): told.get(str(step.number), f"Step {step.number}") for step in labelled}
        return {"last": "", **labels, **told}

    def verb_of(self, step: str) -> str:
        timeline = self.session.fight().timeline
        return timeline.step(timeline.find(step)).declaration.verb

    def legal(self, actor: str) -> dict[str, Noted]:
        if actor not in self._legal:
            self._legal[actor] = self._tried(actor)
        return self._legal[actor]

    def _tried(self, actor: str) -> dict[str, Noted]:
        """In a crowd, only some targets are tried against the rules. The rest are offered without odds."""
        fight = self.fight or self.session.fight()  # Not a newer one, which the creature may have left.
        state = fight.timeline.state()
        pairs = [*((grip.by, grip.on) for grip in state.grips), *((each.to, each.target) for each in state.offers)]
        among = {*islice(state.creatures, _TARGETS_TRIED), *(each for pair in pairs if actor in pair for each in pair)}
        untried = {each: "" for each in state.creatures if each not in among and each != actor}
        found: dict[str, dict[str, str]] = {}
        for choice in questions.choices(fight, actor, among):
            if not choice.refusal:
                targets = found.setdefault(choice.power or choice.verb.name, {})
                chance = choice.odds.outcomes.get("success") if choice.odds else None
                if choice.target:
                    targets[choice.target] = odds.percent(chance, 0) if chance else ""
        actions = questions.resolver_for(fight).lexicon.vocabulary.actions
        aimed = {name for name, verb in actions.items() if verb.target == "needed"}
        return {name: each | untried if name in aimed else each for name, each in found.items()}
