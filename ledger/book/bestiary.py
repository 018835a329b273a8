"""The bestiary, and where `from=` finds a sheet."""

from ledger.base import names
from ledger.base.refusal import Refusal, Unknown
from ledger.base.text import listed, shortened
from ledger.book.encounters import Encounters
from ledger.model.creature import Creature


def copied(encounters: Encounters, here: int, typed: str) -> tuple[Creature, str]:
    """The sheet that `from=` means in encounter `here`, and a sentence on where it came from.

    An exact name beats a prefix, so that an Anaconda in the bestiary does not hide Ana.
    """
    shelf = encounters.campaign.shelf()
    shelved = names.matches(typed, shelf)
    earlier: dict[str, tuple[Creature, str]] = {}
    if names.key(typed) not in map(names.key, shelved):
        for number in reversed([each for each in encounters.campaign.names() if each < here]):
            fight = encounters.fight(number)
            state = fight.timeline.state()
            for each in (*state.creatures.values(), *state.gone.values()):
                notice = f"Copied from {each.name}, as last seen in {fight.name}."
                earlier.setdefault(names.key(each.name), (each.rested(), notice))
            if names.key(typed) in earlier:
                return earlier[names.key(typed)]
    known = [sheet.name for sheet, _ in earlier.values()]
    found = shelved or names.matches(typed, known)
    if len(found) > 1:
        raise Refusal(f"from={typed} could be {listed(found, 'or', most=12)}. Type more of the name, in quotes.")
    if not found:
        raise Unknown(
            f"Neither the bestiary nor an earlier encounter has {shortened(typed)}."
            f"{names.did_you_mean(typed, [*shelf, *known])} ledger bestiary load reads your stat blocks."
        )
    if not shelved:
        return earlier[names.key(found[0])]
    (entry,) = encounters.campaign.entries([shelf[found[0]]])
    assumed = f" Assumed: {'; '.join(entry.assumed)}." if entry.assumed else ""
    return entry.sheet.rested(), f"Copied from {entry.sheet.name} in the bestiary.{assumed}"
