"""The errors that a user is meant to read."""


class Refusal(Exception):
    """A line or a file was turned down, and nothing was written.

    `message` gives the cause and what would work. `rule` is the id of the rule that refused, if one did.
    """

    def __init__(self, message: str, rule: str | None = None) -> None:
        super().__init__(message, rule)
        self.message = message
        self.rule = rule

    def __str__(self) -> str:
        return f"{self.message} [{self.rule}]" if self.rule else self.message


class Unknown(Refusal):
    """A word or a name that means nothing here. `expect refused` does not accept it, so typos cannot pass."""


class LedgerFault(Refusal):
    """The ledger file cannot be read or written. Unlike a bad line, it stops a whole script."""
