"""The dice of one step: those it already has, those typed now, and the seed for the rest."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import count

from ledger.base.refusal import MissingDice, Refusal
from ledger.dice.address import Address
from ledger.model.declaration import Faces
from ledger.model.effect import Due
from ledger.model.events import Called, Contested, DueClosed, Event, Rolled, Spare
from ledger.model.state import Loan
from ledger.model.values import changed

Source = Callable[[int, Address], int]  # The face that a die of a step shows, if the table gives none.


class Tray:
    """Hands out each die by its address, and remembers those that nobody asked for.

    With `table_dice`, a die that the line does not give is refused, unless `rolled` ends in `?`.
    """

    def __init__(
        self, source: Source, step: int, recorded: Iterable[Event] = (), rolled: Faces | None = None,
        table_dice: bool = False, loan: Loan | None = None,
    ) -> None:  # fmt: skip
        self.source, self.step, self.table_dice = source, step, table_dice
        self.kept: dict[Address, Rolled] = {}
        self.called: dict[tuple[str, str], Called] = {}
        self.seeded: list[Rolled] = []
        self._spare: list[int | None] = []
        self._typed = None if rolled is None else list(rolled)
        self.rolls_the_rest = rolled[-1] is None if rolled else False
        self._drawn: dict[tuple[str, str, int], int] = {}
        # The dice that the ledger has rolled for each due save stay with it, whatever becomes of the others.
        self._saves: list[tuple[Due, list[Address]]] = []
        self._own: list[Address] | None = None
        self._spent: set[Address] = set()
        if loan and loan.step == step:
            self._drawn = {each[:3]: each[3] for each in loan.dice}
            self._spent = {Address(*kind, ordinal) for kind, lent in self._drawn.items() for ordinal in range(lent)}
        saving: list[Address] | None = None
        for event in recorded:
            if isinstance(event, Rolled):
                self.kept[event.address] = event
                if saving is not None:
                    saving.append(event.address)
            elif isinstance(event, DueClosed) and event.how == "rolled":
                self._saves.append((event.due.identity, saving := []))
            elif isinstance(event, Contested):
                saving = None
            elif isinstance(event, Called):
                self.called[event.roller, event.purpose] = event
            elif isinstance(event, Spare) and rolled is None:
                self._spare.extend(event.faces)

    def give_d20s(self, roller: str, purpose: str, faces: Faces) -> None:
        """Bind typed d20 faces to their addresses. They take the place of a called total."""
        for ordinal, face in enumerate(faces):
            if face is not None:
                die = Rolled(roller, purpose, 20, ordinal, face, "table")
                self.kept[die.address] = die
                self.called.pop((roller, purpose), None)

    def give(self, die: Rolled) -> None:
        """Bind a face that was typed bare, although it is no d20's."""
        self.kept[die.address] = die

    def has_fallen(self, roller: str, purpose: str) -> bool:
        """Whether that roll has a d20 or a total already, from the table or the seed."""
        return (roller, purpose) in self.called or Address(roller, purpose, 20, 0) in self.kept

    def unrolled(self) -> Faces | None:
        """Take out the `rolled=` faces that are left, for the next strike of the line."""
        left, self._typed = self._typed, None
        return tuple(left or ()) or ((None,) if self.rolls_the_rest else None)

    def was_given(self, roller: str, purpose: str) -> bool:
        """Whether the table has given a face or a total for that roll."""
        die = self.kept.get(Address(roller, purpose, 20, 0))
        return (roller, purpose) in self.called or (die is not None and die.source == "table")

    def d20s(self, roller: str, purpose: str, number: int) -> list[Rolled]:
        dice = []
        for ordinal in range(number):
            address = Address(roller, purpose, 20, ordinal)
            dice.append((self.kept and self._recorded(address)) or self._from_seed(address))
        return dice

    def draw(self, roller: str, purpose: str, sides: int, among: Sequence[int], what: Callable[[], str]) -> Rolled:
        """A die that `rolled=` speaks for. It is one of a sum whose dice are `among`, and `what` names that."""
        address = self._next_address(roller, purpose, sides)
        if not (self.kept or self._typed or self._spare or self.table_dice):
            return self._from_seed(address)
        asked = self.rolls_the_rest or bool(self._typed)
        face = self._typed_face(sides, what)
        die = self._recorded(address) or self._resized(address, among)
        if face is None and die is None and self._spare and (self._spare[0] or 1) <= sides:
            asked, face = True, self._spare.pop(0)
        if face is not None:
            return Rolled(*address, face, "table")
        if die is None and self.table_dice and not asked:
            raise MissingDice(
                f"This encounter uses table dice, and a d{sides} is needed for {what()}.",
                hint="Give its face with rolled=, or write rolled=? to have it rolled.",
            )
        return die or self._from_seed(address)

    @contextmanager
    def rolling_for(self, due: Due) -> Iterator[None]:
        """While the ledger rolls a due save, it draws first the dice that this save had before."""
        self._own = next((dice for each, dice in self._saves if each == due.identity and self._unspent(dice)), [])
        yield
        self._own = None

    def _unspent(self, dice: list[Address]) -> bool:
        return bool(dice) and dice[0] not in self._spent

    def _next_address(self, roller: str, purpose: str, sides: int) -> Address:
        kind = roller, purpose, sides
        if self._own is None:
            ordinal = self._drawn.get(kind, 0)
            self._drawn[kind] = ordinal + 1
            return Address(roller, purpose, sides, ordinal)
        taken = {each for _, dice in self._saves for each in dice} | self._spent
        own = (each for each in self._own if each[:3] == kind and each not in self._spent)
        free = (each for ordinal in count() if (each := Address(*kind, ordinal)) not in taken)
        address = next(own, None) or next(free)
        self._spent.add(address)
        self._drawn[kind] = max(address.ordinal + 1, self._drawn.get(kind, 0))
        return address

    def peek(self, sides: Sequence[int], what: Callable[[], str]) -> Faces:
        """The typed faces for these dice, with None for each that is still to be rolled."""
        return tuple(self._typed_face(each, what) for each in sides)

    def settle_loan(self, lender: "Tray", used: Iterable[Rolled]) -> Loan:
        """Take over the dice that were used from another step's tray, and say how many that step has now lent."""
        for die in used:
            self.kept.pop(die.address, None)
        self._drawn |= lender._drawn
        self.seeded += lender.seeded
        return Loan(lender.step, tuple((*kind, lent) for kind, lent in lender._drawn.items()))

    def leftovers(self) -> list[Event]:
        """Everything that was not used, to be stored for a later re-run."""
        if not (self.kept or self.called or self._spare or self._typed):
            return []
        spare = list(self._spare if self._typed is None else self._typed)
        while spare and spare[-1] is None:
            spare.pop()
        # New spare faces were meant for the dice that are not rolled today, so they beat the old ones.
        superseded = bool(spare) and self._typed is not None
        dice = [die for _, die in sorted(self.kept.items()) if die.is_d20 or not superseded]
        unused: list[Event] = [changed(die, used=False) for die in dice]
        unused += [changed(call, used=False) for _, call in sorted(self.called.items())]
        return [*unused, Spare(tuple(spare))] if spare else unused

    def _typed_face(self, sides: int, what: Callable[[], str]) -> int | None:
        face = self._typed.pop(0) if self._typed else None
        if face is not None and face > sides:
            raise Refusal(f"rolled= gives {face} for {what()}, but a d{sides} shows 1 to {sides}.")
        return face

    def _recorded(self, address: Address) -> Rolled | None:
        die = self.kept.pop(address, None)
        return die if die is None or die.used else changed(die, used=True)

    def _resized(self, address: Address, among: Sequence[int]) -> Rolled | None:
        """The same die from when it had other sides, if the new one has its face."""
        for die in self.kept.values():
            same = die.ordinal == address.ordinal and (die.roller, die.purpose) == address[:2]
            if same and die.sides not in among and die.face <= address.sides:
                del self.kept[die.address]
                return Rolled(*address, die.face, die.source)
        return None

    def _from_seed(self, address: Address) -> Rolled:
        roller, purpose, sides, ordinal = address
        die = Rolled(roller, purpose, sides, ordinal, self.source(self.step, address), "seed")
        self.seeded.append(die)
        return die
