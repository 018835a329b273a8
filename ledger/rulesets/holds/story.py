"""How a recap tells pins, chokes and throws."""

from ledger.engine.kit import story as kit
from ledger.model.story import Attempt, OngoingWording, Story, Wording

_VERBS = {
    "pin": Wording(
        ("pinned {t}", "forced {t} into a pin", "got {t} pinned"),
        ("pin {t}", "force {t} into a pin"),
        then_did=("turned the grip into a pin", "made it a pin"),
        then_do=("make it a pin",),
    ),
    "choke": Wording(
        ("locked a choke on {t}", "got {t} by the throat", "caught {t} in a choke"),
        ("choke {t}", "get a choke on {t}"),
        ("went for {t}'s throat without success",),
        ("locked in a choke",),
        ("lock in a choke",),
    ),
    "throw": kit.THROW,
    "throw aloft": kit.THROW._replace(did=("flung {t} away", "threw {t} clear")),
    "release hold": Wording(("eased off the {hold} on {t}",), ("ease off the {hold} on {t}",)),
}
_CHOKE = OngoingWording(
    ("{by}'s choke cost {on} {n} HP", "{on} lost {n} HP to {by}'s choke"),
    dropped="went limp",
    ended="choked out by {by}",
)


def _course(attempt: Attempt) -> str:
    return "hold" if attempt.words.get("hold") else kit.course(attempt)


STORY = Story(
    kit.VERBS | _VERBS,
    _course,
    ongoing={"choke": _CHOKE},
)
