"""The lines that answers often advise."""

from ledger.base.advice import Fix


def looking(lead: str, step: int) -> Fix:
    return filling_in(lead, f"why {step}", step)


def filling_in(lead: str, line: str, step: int) -> Fix:
    """For a line with a blank in it, such as FACES."""
    return Fix(lead, line, f"Open step {step}", step)


def overruling(lead: str, step: int, words: str) -> Fix:
    return Fix(lead, f"overrule {step} {words}", "Rule it so")


def voiding(lead: str, step: int) -> Fix:
    return Fix(lead, f"void {step}", f"Take step {step} out")


def replacing(lead: str, step: int | str, line: str) -> Fix:
    return Fix(lead, f"replace {step} {line}", "Replace the step")
