"""The referee is only worth consulting if it gives the acceptance scripts' answers itself."""

import pytest

from tests.referee import lines
from tests.referee.referee import Referee
from tests.referee.table import Refused

# `typing.enc` is about the parser's forgiveness, which the referee does not have.
SCRIPTS = ["history", "holds-contests", "holds-situations", "levels-checks", "levels-grapples", "srd"]


def facts(referee, kind, words):
    """What is true of an `expect` line's subject, and the claims made about it."""
    state = referee.state()
    if kind == "step":
        result = referee.steps[referee.place(words[0])].result
        return result._asdict(), [f"outcome={words[1]}", *words[2:]]
    if kind == "turn":
        return state, [f"turn={words[0]}", *words[1:]]
    if kind == "offers":
        offers = sorted({f"{to}:{verb}" for to, verb, _ in state["offers"]})
        return {"offers": ",".join(offers) or None}, ["offers=" + ",".join(sorted(words))]
    if kind == "grip":
        grips = {(by.lower(), on.lower()): (level, holds) for by, on, level, holds in state["grips"]}
        level, holds = grips.get(tuple(words[:2]), (0, []))
        return {"level": level, "holds": ",".join(holds) or None}, words[2:]
    creature = state["creatures"][kind.title()]
    return creature | dict.fromkeys(creature["conditions"], "yes"), words


@pytest.mark.parametrize("name", SCRIPTS)
def test_the_referee_meets_every_expectation(shared, name):
    referee = None
    for text in (shared / "acceptance" / f"{name}.enc").read_text(encoding="utf-8").splitlines():
        match lines.split(text):
            case []:
                pass
            case ["encounter", *_]:
                referee = Referee(text)
            case ["expect", "refused", *words]:
                with pytest.raises(Refused):
                    referee.do(" ".join(words))
            case ["expect", kind, *words]:
                known, claims = facts(referee, kind, words)
                for key, _, value in (claim.partition("=") for claim in claims):
                    assert str(known.get(key, "no")).lower() == (value or "yes"), text
            case _:
                referee.do(text)
