"""One step's dice: those it already has, those typed now, and the seed for the rest."""

import re
from dataclasses import dataclass, field, replace
from itertools import chain, count

from ledger.dice.address import Address, seeded_face
from tests.referee.table import need


def terms(expression):
    """The flat part of a sum, and the sign and sides of each die in it."""
    flat, dice = 0, []
    for sign, number, sides in re.findall(r"([+-]?)(\d+)(?:d(\d+))?", expression):
        if sides:
            dice += [(int(sign + "1"), int(sides))] * int(number)
        else:
            flat += int(sign + number)
    return flat, dice


@dataclass
class Cup:
    seed: int
    step: int
    faces: dict = field(default_factory=dict)  # Address -> face
    called: dict = field(default_factory=dict)  # roller -> (total, its modifier then, its bonus dice then)
    spare: list = field(default_factory=list)
    given: set = field(default_factory=set)  # the addresses whose faces came from rolled=
    told: set = field(default_factory=set)  # the rollers whose d20s came from the table
    owed: dict = field(default_factory=dict)  # Address -> the due save that it was last rolled for
    # The rest lasts for one decision.
    typed: dict = field(default_factory=dict)  # roller -> the d20 faces in the line being typed
    rolled: list | None = None
    table_only: bool = False
    d20s: dict = field(default_factory=dict)  # roller -> how many it rolled
    others: list = field(default_factory=list)  # the addresses of the other dice, in the order rolled
    paid: dict = field(default_factory=dict)  # what `owed` becomes
    lent: list = field(default_factory=list)  # those that actions put into the turns it passes have rolled for it

    def again(self, rolled=None, table_only=False):
        return replace(
            self,
            faces=dict(self.faces),
            called=dict(self.called),
            given=set(self.given),
            told=set(self.told),
            spare=list(self.spare) if rolled is None else [],
            typed={},
            rolled=None if rolled is None else list(rolled),
            table_only=table_only,
            d20s={},
            others=[],
            paid={},
            lent=[],
        )

    def continued(self, loan):
        """For a `next` whose first dice were lent: it goes on from where that left off."""
        cup = self.again()
        if loan:
            cup.faces, cup.spare, cup.lent = loan.faces | cup.faces, list(loan.spare), [*loan.lent, *loan.others]
            cup.paid = dict(loan.paid)
        return cup

    def take(self, roller, side):
        """Bind the d20s or the total typed for one roller, whether or not it comes to roll."""
        if side.total is not None:
            self.called[roller] = (side.total, None, terms(side.bonus)[1])
            self.typed[roller] = (None,)
        elif side.faces:
            self.typed[roller] = side.faces
            need(len(side.faces) <= 2, "too many faces")
            for ordinal, face in enumerate(side.faces):
                if face is not None:
                    need(1 <= face <= 20, "a d20 has no such face")
                    self.called.pop(roller, None)
                    self.told.add(roller)
                    self.faces[Address(roller, "d20", 20, ordinal)] = face

    def has_dice(self, roller):
        return roller in self.typed or roller in self.called or Address(roller, "d20", 20, 0) in self.faces

    def d20(self, roller, number):
        typed = self.typed.get(roller, ())
        need(typed in ((), (None,)) or len(typed) == number, "the wrong number of faces")
        self.d20s[roller] = number
        addresses = [Address(roller, "d20", 20, ordinal) for ordinal in range(number)]
        need(typed or not self.table_only, "the table rolls its own dice")
        for address in addresses:
            if address not in self.faces:
                self.faces[address] = seeded_face(self.seed, self.step, address)
        return [self.faces[address] for address in addresses]

    def roll(self, roller, purpose, expression):
        flat, dice = terms(expression)
        return flat + self.sum(roller, purpose, dice)

    def sum(self, roller, purpose, dice, due=None):
        total = 0
        for sign, sides in dice:
            address = self.next_address((roller, purpose, sides), due)
            self.others.append(address)
            self.faces[address] = self.face(address, {sides for _, sides in dice})
            total += sign * self.faces[address]
        return total

    def next_address(self, kind, due):
        """A due save keeps its own dice, whatever becomes of the other saves that the step rolls."""
        own = (address for address, owner in self.owed.items() if owner == due and address[:3] == kind)
        free = (address for ordinal in count() if (address := Address(*kind, ordinal)) not in self.owed)
        address = next(each for each in chain(own, free) if each not in (*self.lent, *self.others))
        if due:
            self.paid[address] = due
        return address

    def face(self, address, among):
        asked = self.rolled is not None and len(self.others) <= len(self.rolled)
        if asked and (face := self.rolled[len(self.others) - 1]) is not None:
            need(1 <= face <= address.sides, "the die has no such face")
            self.given.add(address)
            return face
        if address in self.faces:
            return self.faces[address]
        for known, face in self.faces.items():
            if known._replace(sides=address.sides) == address and known.sides not in among and face <= address.sides:
                return self.faces.pop(known)
        if self.spare and self.spare[0] <= address.sides:
            self.given.add(address)
            return self.spare.pop(0)
        need(asked or self.rolled == [None] or not self.table_only, "the table rolls its own dice")
        return seeded_face(self.seed, self.step, address)

    def freed(self, trial):
        """For `replace`: the cup with the typed faces that the new line leaves idle made spare, if it wants dice."""
        wanted = {address[:2] for address in trial.others}
        idle = [address for address in self.faces if address in self.given and address[:2] not in wanted]
        if not idle or all(address in self.faces or address in trial.given for address in trial.others):
            return self
        faces = {address: face for address, face in self.faces.items() if address not in idle}
        return replace(self, faces=faces, spare=[*self.spare, *map(self.faces.get, idle)])

    def close(self):
        self.owed = self.paid
        if self.rolled is not None:
            self.spare = [face for face in self.rolled[len(self.others) :] if face is not None]
            if self.spare:  # They were meant for the dice that are not rolled today.
                self.faces = {at: face for at, face in self.faces.items() if at.purpose == "d20" or at in self.others}
