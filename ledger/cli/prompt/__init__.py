"""`ledger play`: the prompt for the table. It holds no rules, and plays every line through the session."""

from ledger.base import names
from ledger.session.session import Session


def leaves(session: Session, line: str) -> bool:
    """Whether the line is `quit` or `exit`. Neither is a reserved word, so a creature called Exit keeps its name."""
    word = line.strip().lower()
    if word not in ("quit", "exit"):
        return False
    standing = session.standing()
    return standing is None or all(names.key(each.name) != word for each in standing.state.creatures.values())
