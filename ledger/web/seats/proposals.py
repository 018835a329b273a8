"""What the seats have proposed, and the GM's word on each. Nothing is in the ledger until the GM accepts it.

All that changes a proposal runs on the thread that has the ledger, so none can be settled twice.
"""

from collections import defaultdict, deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from typing import Any, Literal

import attrs

from ledger.base import names
from ledger.base.refusal import MissingDice, Refusal
from ledger.base.text import printable, quoted
from ledger.history.fight import Fight
from ledger.session.session import Session
from ledger.web import advice, answers, board, drafts, history
from ledger.web.drafts import Draft
from ledger.web.moment import Moment
from ledger.web.query import Query
from ledger.web.seats.links import Seat

REASON_LENGTH = 300
_TICKETS_KEPT = 100


@attrs.define
class Proposal:
    """`own` are the creatures of its seat, and `head` is how its `fight` stood when it was sent."""

    seat: str
    own: tuple[str, ...]
    fight: int
    head: int
    draft: Draft
    heading: str
    number: int = 0
    status: Literal["waiting", "accepted", "edited", "declined", "withdrawn"] = "waiting"
    reason: str = ""


class Proposals:
    """A seat has one at a time. `version` grows with every change to any."""

    def __init__(self) -> None:
        self._latest: dict[str, Proposal] = {}
        self._tickets: dict[str, deque[str]] = defaultdict(lambda: deque(maxlen=_TICKETS_KEPT))
        self._numbers, self.version = count(1), 0

    def status(self, seat: Seat) -> dict[str, Any] | None:
        found = self._latest.get(names.key(seat.name))
        return {"heading": found.heading, "status": found.status, "reason": found.reason} if found else None

    def has_had(self, seat: Seat, ticket: str) -> bool:
        """A phone that sends the same ticket again has not heard that it arrived."""
        return ticket in self._tickets[names.key(seat.name)]

    def propose(self, session: Session, seat: Seat, proposal: Proposal, ticket: str, up_to_date: bool) -> None:
        """A trusted seat's is played at once, if the phone showed the fight as it stands.

        If it cannot be, it waits for the GM as any other does, so that the seat learns nothing from the refusal.
        """
        key = names.key(seat.name)
        if self.has_had(seat, ticket):
            return
        if key in self._latest and self._latest[key].status == "waiting":
            raise Refusal("The GM has yet to answer your last one. Wait, or take it back.")
        self._tickets[key].append(ticket)
        proposal.number = next(self._numbers)
        self._latest[key], self.version = proposal, self.version + 1
        if seat.trusted and up_to_date:
            with suppress(Refusal), _turned_to(session, proposal.fight) as fight:
                timeline, draft = fight.timeline, proposal.draft
                on_turn = timeline.state().turn in proposal.own and draft.actor in (None, timeline.state().turn)
                if on_turn and timeline.latest.number == proposal.head:
                    self.accept(session, proposal.number, [draft.json()], session.head())

    def withdraw(self, _: Session, name: str) -> None:
        found = self._latest.get(names.key(name))
        if found and found.status == "waiting":
            found.status, self.version = "withdrawn", self.version + 1

    def accept(self, session: Session, number: int, sent: object, head: str) -> dict[str, Any]:
        """`sent` has its draft, as it came or as the GM edited it."""
        proposal = self._waiting(number)
        _require_still_meant(session.fight(), proposal)
        with _authored(session, proposal.seat):
            answer = answers.played(session, None, sent, head, typed=False)
        if answer["ok"] and answer["wrote"] and isinstance(sent, list):
            same = [attrs.evolve(drafts.read(each), blanks=False) for each in sent] == [proposal.draft]
            proposal.status, self.version = "accepted" if same else "edited", self.version + 1
        return answer

    def decline(self, _: Session, number: int, reason: str) -> dict[str, Any]:
        proposal = self._waiting(number)
        proposal.status, proposal.reason, self.version = "declined", reason[:REASON_LENGTH], self.version + 1
        return {}

    @property
    def waiting(self) -> list[Proposal]:
        found = (each for each in self._latest.values() if each.status == "waiting")
        return sorted(found, key=lambda each: each.number)

    def cards(self, session: Session, _: Query) -> dict[str, Any]:
        """Each is tried on the fight as it stands now. `head` is what accepting one must carry."""
        head, fight = session.head(), session.fight()
        disputes = (_dispute_card(fight, step) for step in fight.timeline.disputes)
        return {
            "head": head,
            "proposals": [_card(session, each) for each in self.waiting],
            "disputes": list(filter(None, disputes)),
        }

    def _waiting(self, number: int) -> Proposal:
        for each in self.waiting:
            if each.number == number:
                return each
        raise Refusal("That proposal has been settled, or taken back, so nothing was done.")


def _card(session: Session, proposal: Proposal) -> dict[str, Any]:
    fight = session.fight()
    card = {"number": proposal.number, "heading": proposal.heading, "draft": proposal.draft.json()}
    card |= {"fight": proposal.fight, "moved": fight.timeline.latest.number != proposal.head}
    try:
        _require_still_meant(fight, proposal)
        answer = session.rehearse(Moment(session).lines(proposal.draft)[-1])
    except Refusal as refusal:
        return card | {"refusal": advice.for_a_form(refusal), "needsDice": isinstance(refusal, MissingDice)}
    return card | {"rows": answers.rows_of(answer, answer.facts())}


def _require_still_meant(fight: Fight, proposal: Proposal) -> None:
    """The rules refuse an action whose turn has gone. They would let these through, with another meaning."""
    state = fight.timeline.state()
    if fight.number != proposal.fight:
        raise Refusal("It is for another fight.")
    if proposal.draft.verb == "next" and state.turn not in proposal.own:
        raise Refusal(f"It is {state.name(state.turn or '')}'s turn, not {proposal.seat}'s.")
    if proposal.draft.verb == "set" and state.round:
        raise Refusal("The turn order has been set since.")


def _dispute_card(fight: Fight, step: int) -> dict[str, Any] | None:
    made = history.dispute_of(fight, step)
    if not (made and made.by):
        return None
    return board.step(fight.frame(fight.timeline.find(str(step)))) | {"disputer": made.by, "reason": made.reason}


def dispute(session: Session, seat: Seat, fight: int, step: int, reason: str) -> None:
    """`step` is the GM's number. Why it is refused is not told, since that might name a secret."""
    try:
        with _turned_to(session, fight), _authored(session, seat.name):
            session.do(f"dispute {step} because {quoted(printable(' '.join(reason.split())))}")
    except Refusal:
        raise Refusal("That could not be recorded. Put it in other words, or tell the GM.") from None


@contextmanager
def _authored(session: Session, name: str) -> Iterator[None]:
    session.author = name
    try:
        yield
    finally:
        session.author = None


@contextmanager
def _turned_to(session: Session, number: int) -> Iterator[Fight]:
    """The GM may be preparing one fight while the players are in another."""
    here = session.fight()
    try:
        yield here if here.number == number else session.turn_to(session.encounters.fight(number))
    finally:
        session.number = here.number
