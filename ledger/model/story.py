"""How a ruleset's verbs, grip damage and offers are told in a recap. The rest is told in plain words.

Each wording is a `str.format` template with no capital and no full stop. Where there are several, they take turns.
"""

from collections.abc import Callable, Mapping
from typing import Literal, NamedTuple


class Wording(NamedTuple):
    """One verb, without its actor. `did` is a success, `do` what was tried, and `botched` a failure.

    The blanks are `{t}` for the target, `{others}` for opponents who held out, `{moved}` for those whom it moved,
    `{ft}`, and any of the line's own words. `then_did` and `then_do` are for when the target has just been named.
    An `effort` only makes way for what follows. `parts` says that the words already tell that the grip ended.
    """

    did: tuple[str, ...]
    do: tuple[str, ...]
    botched: tuple[str, ...] = ()
    then_did: tuple[str, ...] = ()
    then_do: tuple[str, ...] = ()
    kind: Literal["maneuver", "escape", "effort"] = "maneuver"
    parts: bool = False


class Attempt(NamedTuple):
    """What a ruleset may go by, to choose among a verb's wordings. A grip's depth is its level plus its holds.

    `depth` is that of the actor's grip on the target afterwards, and `left` that of the deepest grip still on the
    actor by someone it beat. `was_held` says that the target had the actor, and `crowded` that someone else had
    the target already.
    """

    verb: str
    outcome: str
    words: Mapping[str, object]
    depth: int
    left: int
    was_held: bool
    crowded: bool
    fell: bool


class OngoingWording(NamedTuple):
    """The toll that a hold takes as turns pass. The blanks are `{by}`, `{on}` and `{n}`.

    `took` is a clause, `dropped` what the victim did at 0 HP, and `ended` how it is then described.
    """

    took: tuple[str, ...]
    dropped: str
    ended: str


class Response(NamedTuple):
    """An offer that is taken. It amounts to `verb`, unless the offer names a maneuver.

    `noun` is the attempt, with `{t}`. `lead` comes before the deed. `failed` is a clause, with `{who}`.
    `exposed`, for an offer that only a blunder opens, says what that left the blunderer.
    """

    verb: str
    noun: str
    lead: tuple[str, ...] = ()
    failed: str = ""
    exposed: str = ""


class Story(NamedTuple):
    """`verbs` is keyed by a verb, or by a verb and the course that it took, as in `escape partly`.

    `ongoing` is keyed by the cause of the damage, and `answers` by the offer's verb.
    `blunder` is what the rulebook calls a bad loss.
    """

    verbs: Mapping[str, Wording] = {}
    course: Callable[[Attempt], str] | None = None
    ongoing: Mapping[str, OngoingWording] = {}
    answers: Mapping[str, Response] = {}
    blunder: str = "blunder"
