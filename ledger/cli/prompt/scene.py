"""What completion asks about the ledger, answered from the session."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import islice

from ledger.book import bestiary, questions
from ledger.book.encounters import vocabularies
from ledger.book.session import Session
from ledger.language.cast import Cast
from ledger.language.completion import Noted
from ledger.model.vocabulary import Vocabulary
from ledger.views import odds, phrases

_RECENT_STEPS = 7


class SessionScene:
    """It is good for one moment of one fight."""

    def __init__(self, session: Session) -> None:
        self.session, self.fight = session, session.current()
        self._legal: dict[str, dict[str, dict[str, str]]] = {}

    @cached_property
    def cast(self) -> Cast | None:
        return questions.cast_of(self.fight) if self.fight else None

    def rulesets(self) -> Sequence[Vocabulary]:
        return vocabularies()

    def rules_files(self) -> Iterable[str]:
        return sorted(path.name for path in self.session.folder.glob("*.toml")) if self.session.folder else []

    def encounters(self) -> Iterable[str]:
        return reversed(self.session.encounters.campaign.names().values())

    def sources(self) -> Iterable[str]:
        return bestiary.sources(self.session.encounters, self.session.fight().number)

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

    def legal(self, actor: str) -> dict[str, dict[str, str]]:
        if actor not in self._legal:
            legal = self._legal[actor] = {}
            for choice in questions.choices(self.session.fight(), actor):
                if not choice.refusal:
                    targets = legal.setdefault(choice.verb.name, {})
                    chance = choice.odds.outcomes.get("success") if choice.odds else None
                    if choice.target:
                        targets[choice.target] = odds.percent(chance, 0) if chance else ""
        return self._legal[actor]
