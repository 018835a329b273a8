"""The public API."""

import os
from typing import Any

from ledger.base.text import printable
from ledger.session.answer import Answer
from ledger.session.session import Session
from ledger.views import data


class Result:
    """What one line did. Its attributes are the keys of `ledger do --json`, and `text` is what `do` prints."""

    def __init__(self, answer: Answer) -> None:
        found = answer.json(state=False, news=False)
        self._answer = answer
        self.ok: bool = found["ok"]
        self.step: int | None = found["step"]
        self.outcome: str | None = found["outcome"]
        self.margin: int | None = found["margin"]
        self.ft: int | None = found["ft"]
        self.changed: list[int] = found["changed"]
        self.odds: dict[str, str] | None = found.get("odds")

    @property
    def state(self) -> dict[str, Any] | None:
        standing = self._answer.standing
        return data.state(standing) if standing else None

    @property
    def news(self) -> list[dict[str, Any]] | None:
        return self._answer.json(state=False).get("news")

    @property
    def refunds(self) -> list[dict[str, Any]] | None:
        return self._answer.json(state=False).get("refunds")

    @property
    def text(self) -> str:
        return printable(self._answer.tell())

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"Result(step={self.step}, outcome={self.outcome!r}, margin={self.margin})"


class Ledger:
    """A ledger file, on its current encounter or the one named. The first line that writes creates the file.

    `path` defaults to `$GRAPPLE_LEDGER`, then `campaign.db`; `":memory:"` keeps nothing.
    """

    def __init__(self, path: str | os.PathLike[str] | None = None, encounter: str | int | None = None) -> None:
        self._session = Session(path, encounter)

    def do(self, line: str) -> Result:
        """Play one line. It is durable when this returns; a line that raises `Refusal` wrote nothing."""
        return Result(self._session.do(line))

    def state(self) -> dict[str, Any] | None:
        """What `ledger show --json` prints, or None before any encounter."""
        standing = self._session.standing()
        return data.state(standing) if standing else None

    def close(self) -> None:
        self._session.close()

    def __enter__(self) -> "Ledger":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
