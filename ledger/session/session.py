"""Playing a line in an open ledger. Every front goes through this."""

from ledger.base import collector, limits
from ledger.base.refusal import Refusal
from ledger.base.text import shortened
from ledger.language import tokens
from ledger.session import lines
from ledger.session.answer import Answer, saying
from ledger.session.opened import OpenLedger
from ledger.session.writing import Writing


class Stale(Refusal):
    """The encounter has moved on since the sender of a line last looked."""


class Session(OpenLedger):
    def do(self, line: str, head: str | None = None) -> Answer:
        """Play one line, durably, or raise a `Refusal`. With `head`, it writes only if that is still so."""
        line = tokens.cleaned(line)
        words = lines.as_meant(self, tokens.split(line))
        line = shortened(line, limits.LINE_LENGTH)  # It is stored only to be shown.

        def play() -> Answer:
            answer = lines.played(self, line, words) if words.tokens or words.reason is not None else saying("")
            return answer if answer.standing else answer._replace(standing=self.standing())

        def checked() -> Answer:
            if head is not None and head != self.head():
                raise Stale("The fight has moved on since you last saw it, so nothing was done. Look, and try again.")
            return play()

        if not lines.writes(words):
            return play()
        with collector.paused():
            answer, notices = self.writing(checked), self.take_notices()
        return answer._replace(hints=lambda: [*answer.hints(), *notices]) if notices else answer

    def rehearse(self, line: str) -> Answer:
        """What a step would answer now, on the very dice that it would get. Nothing is written."""
        plan = lines.planned(self, line, tokens.split(tokens.cleaned(line)))
        assert isinstance(plan, Writing)
        return plan.answer

    def attempt(self, line: str) -> Answer:
        """As `do`, but a refusal comes back in the answer."""
        try:
            return self.do(line)
        except Refusal as refusal:
            return self.refused(refusal)

    def refused(self, refusal: Refusal) -> Answer:
        try:
            standing = self.standing()
        except Refusal:
            standing = None
        return Answer(lambda: str(refusal), standing, refusal=refusal)
