"""Saving throws and ability checks against a DC."""

from ledger.engine.contests import contest, fixed, roll_of, skill
from ledger.engine.play import Play
from ledger.engine.ruleset import action
from ledger.model.contest import Modifier, Pairing
from ledger.model.creature import ABILITIES, BONUSES, Creature
from ledger.model.vocabulary import Word

RULE = "core.save"
_DC = Word("dc", "number", required=True)


@action(
    "save",
    "bo save dex dc=13 damage=8d6 half 15",
    rule=RULE,
    cost=None,
    aside=True,
    rolls=True,
    words=(
        Word("ability", "choice", ABILITIES, bare=True, required=True),
        _DC,
        Word("damage", "dice"),
        Word("half", "flag"),
    ),
)
def save(play: Play, actor: Creature, ability: str, dc: int, damage: str | None = None, half: bool = False) -> None:
    """Make a saving throw, at any time, and take any damage that hangs on it."""
    play.require(damage or not half, "half needs damage to halve, as in: damage=8d6 half")
    won = _test(play, actor, ability, dc, saving=True)
    if damage and (half or not won):
        play.hurt(actor, play.roll(damage) // (2 if won else 1), "save")


@action(
    "check",
    "bo check athletics dc=15 12",
    rule=RULE,
    cost=None,
    aside=True,
    rolls=True,
    words=(Word("ability", "choice", (*ABILITIES, "athletics", "acrobatics"), bare=True, required=True), _DC),
)
def check(play: Play, actor: Creature, ability: str, dc: int) -> None:
    """Make an ability or skill check, at any time."""
    _test(play, actor, ability, dc, saving=False)


def _test(play: Play, actor: Creature, named: str, dc: int, saving: bool) -> bool:
    ability = BONUSES.get(named, named)
    bonus = skill(play, actor, [named], RULE, "-save" if saving else "")
    terms = play.ruleset.save_terms(play, actor, ability, saving)
    if actor.incapacitated and ability in ("str", "dex"):
        terms = ("incapacitated", "core.down")
    if isinstance(terms, tuple):
        pairing, terms = Pairing("", "lost", label=terms[0], rule=terms[1]), []
    else:
        pairing = Pairing("", "dc", fixed(None, Modifier(dc, "DC", RULE)))
    return contest(play, roll_of(play, actor, [bonus, *terms]), [pairing]).won
