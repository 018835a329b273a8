"""The errors that a user is meant to read."""

from collections.abc import Callable
from typing import ParamSpec

from ledger.base.advice import Fix, advised, joined

P = ParamSpec("P")


class Refusal(Exception):
    """A line or a file was turned down, and nothing was written.

    The `cause` is for everyone. A `hint` or an `example` says what to type, so a page leaves it out, and a `fix` is a
    whole line that would do. `message` has them all. `rule` is the id of the rule that refused, if one did.
    """

    def __init__(
        self, cause: str, rule: str | None = None, *, hint: str = "", example: str = "", fix: Fix | None = None
    ) -> None:
        super().__init__(cause, rule)
        self.cause, self.rule, self.hint, self.example, self.fix = cause, rule, hint, example, fix

    @property
    def message(self) -> str:
        told = f"{self.cause.removesuffix('.')}, as in: {self.example}" if self.example else self.cause
        if self.fix:
            return joined(filter(None, [advised(told, self.fix), self.hint]))
        return f"{told} {self.hint}" if self.hint else told

    def __str__(self) -> str:
        return joined([self.message, f"[{self.rule}]"], " ") if self.rule else self.message


class MissingDice(Refusal):
    """The table rolls its own dice, and one was not given."""


class Barred(Refusal):
    """A refusal that names its verb. `general` says the same without, so that `can` may give it once for several."""

    def __init__(self, message: str, rule: str | None = None, general: str = "") -> None:
        super().__init__(message, rule)
        self.general = general or message


class Unknown(Refusal):
    """A word or a name that means nothing here. `expect refused` does not accept it, so typos cannot pass."""


class LedgerFault(Refusal):
    """The ledger file cannot be read or written. Unlike a bad line, it stops a whole script."""


def despite_damage(so: str) -> Callable[[Callable[P, list[str]]], Callable[P, list[str]]]:
    """For news that is read from other encounters, since damage to one must not stop play in another."""

    def decorate(news: Callable[P, list[str]]) -> Callable[P, list[str]]:
        def told(*arguments: P.args, **named: P.kwargs) -> list[str]:
            try:
                return news(*arguments, **named)
            except LedgerFault:
                return [f"Part of the ledger cannot be read, so {so}. Run ledger verify."]

        return told

    return decorate
