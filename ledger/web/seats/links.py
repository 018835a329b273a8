"""The seats' secrets. They are in a file beside the ledger, so no export, backup or copy of the ledger has them."""

import hmac
import json
import secrets
from pathlib import Path

import attrs
import cattrs

from ledger.base import names, saving
from ledger.base.refusal import LedgerFault, Refusal
from ledger.base.text import cause_of, shortened
from ledger.session.opened import IN_MEMORY


@attrs.frozen
class Seat:
    """It goes by its character's `name`, as the party does from fight to fight."""

    name: str
    secret: str
    trusted: bool = False


class Links:
    """The file is read at each use, so a link that is revoked is so for every server at once."""

    def __init__(self, ledger: str) -> None:
        self._file = None if ledger == IN_MEMORY else Path(f"{Path(ledger).resolve()}.seats")
        self._unsaved = "[]"

    def all(self) -> list[Seat]:
        try:
            return cattrs.structure(json.loads(self._file.read_bytes() if self._file else self._unsaved), list[Seat])
        except FileNotFoundError:
            return []
        except OSError as error:
            raise LedgerFault(f"{self._file} cannot be read: {cause_of(error)}.") from None
        except (ValueError, TypeError, cattrs.BaseValidationError):
            raise LedgerFault(f"{self._file} is damaged. Delete it, and give the players new links.") from None

    def opened_by(self, secret: str) -> Seat | None:
        fitting = (each for each in self.all() if hmac.compare_digest(each.secret.encode(), secret.encode()))
        return next(fitting, None) if secret else None

    def named(self, name: str) -> Seat | None:
        return next((each for each in self.all() if names.key(each.name) == names.key(name)), None)

    def give(self, name: str) -> None:
        self._put(name, self.named(name) or Seat(name, secrets.token_urlsafe(16)))

    def trust(self, name: str, trusted: bool) -> None:
        seat = self.named(name)
        if seat is None:
            raise Refusal(f"{shortened(name)} has no seat. Give it a link first.")
        self._put(name, attrs.evolve(seat, trusted=trusted))

    def revoke(self, name: str) -> None:
        self._put(name, None)

    def _put(self, name: str, seat: Seat | None) -> None:
        seats = {names.key(each.name): each for each in self.all()} | {names.key(name): seat}
        text = json.dumps([attrs.asdict(each) for each in seats.values() if each], indent=1)
        if self._file is None:
            self._unsaved = text
            return
        with saving.drafted(str(self._file), mode=0o600) as draft:
            Path(draft).write_text(text, encoding="ascii")
            saving.put_in_place(draft, str(self._file))
