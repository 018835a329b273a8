"""Play one line on the ledger and on the referee, and say how they differ."""

from ledger import Refusal
from tests.referee.referee import Result
from tests.referee.table import Refused

CREATURE_KEYS = (
    "size", "str", "dex", "athletics", "acrobatics", "ac", "hp", "speed", "altitude", "mount", "level",
    "conditions", "maxhp", "temp", "successes", "failures", "concentrating",
)  # fmt: skip


def promised(state):
    """The keys of the JSON state that the referee knows, in an order that is the same for both."""
    return {key: state[key] for key in ("rules", "round", "turn", "conflicts", "disputes")} | {
        "creatures": {
            name: {key: creature[key] for key in CREATURE_KEYS} | {"tags": sorted(creature["tags"])}
            for name, creature in state["creatures"].items()
        },
        "due": [(due["to"], due["about"], due["dc"]) for due in state["due"]],
        "grips": sorted((g["by"], g["on"], g["level"], sorted(g["holds"])) for g in state["grips"]),
        "offers": sorted((offer["to"], offer["verb"], offer["target"]) for offer in state["offers"]),
    }


def differences(ours, theirs, path="state"):
    if isinstance(ours, dict) and isinstance(theirs, dict):
        for key in sorted(ours.keys() | theirs.keys()):
            yield from differences(ours.get(key), theirs.get(key), f"{path}.{key}")
    elif ours != theirs:
        yield f"{path}: ledger {ours}, referee {theirs}"


def disagreement(book, line, expected, state):
    try:
        got = book.do(line)
    except Refusal as refusal:
        if not isinstance(expected, Refused):
            return f"only the ledger refuses: {refusal}"
    else:
        if isinstance(expected, Refused):
            return f"only the referee refuses: {expected}"
        result = Result(got.step, got.outcome, got.margin, got.ft, tuple(got.changed))
        if result != expected:
            return f"result: ledger {tuple(result)}, referee {tuple(expected)}"
    return "; ".join(differences(promised(book.state()), state))
