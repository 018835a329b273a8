"""One thing that a creature might do now."""

from typing import NamedTuple

from ledger.base.refusal import Refusal
from ledger.model.chance import Odds
from ledger.model.vocabulary import Verb


class Choice(NamedTuple):
    """It is legal unless it has a `refusal`. It has no `odds` if they hang on words still to be given."""

    verb: Verb
    target: str | None
    odds: Odds | None = None
    refusal: Refusal | None = None
