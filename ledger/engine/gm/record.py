"""The GM's lines that are about no creature."""

from ledger.engine.declaring import gm_line, text
from ledger.engine.gm.befalling import AMOUNT
from ledger.engine.play import Play
from ledger.model.events import Ended, OptionsSet
from ledger.model.words import Word

_SECRET = Word("secret", "flag")


@gm_line("houserule", "houserule critical=max")
def houserule(play: Play) -> None:
    """Change rule options from here on."""
    play.require(play.declaration.options, "houserule needs an option.", example="houserule critical=max")
    play.emit(OptionsSet(play.declaration.options))


@gm_line("roll", 'roll 2d6 "morale"', words=(AMOUNT, text("label", required=False), _SECRET))
def roll(play: Play, amount: str, label: str = "", secret: bool = False) -> None:
    """Roll dice for the record."""
    play.roll(amount)


@gm_line("note", 'note "The rope snaps"', inert=True, words=(text("text"), _SECRET))
def note(play: Play, text: str, secret: bool = False) -> None:
    """Write something down for the recap. A secret note is kept from the players."""


@gm_line(
    "end",
    'end "The goblins fled."',
    inert=True,
    words=(text("text", required=False)._replace(quoted=True), _SECRET),
)
def end(play: Play, text: str = "", secret: bool = False) -> None:
    """Say that the fight is over, and how. It stops nothing."""
    play.emit(Ended())


LINES = (houserule, roll, note, end)
