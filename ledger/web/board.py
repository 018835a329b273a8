"""The creatures, their grips and the steps, in the shapes that the pages draw."""

from typing import Any

from ledger.history.fight import Frame
from ledger.model.creature import Creature
from ledger.model.state import Grip, State
from ledger.players import wording
from ledger.views import effects, grips, happenings, phrases, rolls, status

_MILD = ("grappled", "prone")


def of(state: State, player: bool = False) -> dict[str, Any]:
    """With `player`, the state is one from the players' view, where only a pc's sheet has its real numbers."""
    # An id tells when its creature was added, so the players get places in a list, which tell nothing.
    places: dict[str, str] = {}

    def place(creature: str) -> str:
        return places.setdefault(creature, str(len(places))) if player else creature

    return {
        "round": state.round,
        "turn": state.turn and place(state.turn),
        "then": _then(state),
        "ended": state.ended,
        "creatures": [
            {
                "id": place(each.id),
                "name": each.name,
                "pc": each.has("pc"),
                "hp": each.hp,
                "maxhp": each.maxhp,
                "ac": None if player and not each.has("pc") else each.armor_class,
                "temp": each.temp,
                "down": each.is_down,
                "dead": each.fate == "dead" or (each.hp == 0 and not each.fate),
                "secret": each.has("secret"),
                "deathSaves": _death_saves(each),
                "chips": _chips(state, each, player),
            }
            for each in status.in_order(state)
        ],
        "grips": [
            {"by": place(grip.by), "on": place(grip.on), "dc": grip.dc} | _how(state, grip) for grip in state.grips
        ],
        "gripsTold": grips.standing(state),
        "offers": status.offers(state),
        "due": list(wording.dues(state)) if player else status.dues(state),
    }


def step(frame: Frame) -> dict[str, Any]:
    return {
        "number": frame.step.number,
        "verb": frame.step.declaration.verb,
        "outcome": frame.step.result.outcome,
        "headline": phrases.headline(frame),
        "details": details(frame),
    }


def details(frame: Frame) -> list[str]:
    totals = rolls.totals(frame)
    return [*[f"{totals}."] * bool(totals), *happenings.of(frame)]


def _then(state: State) -> str | None:
    """The name of whoever goes next. One who is dying has a turn, for a death save."""
    order = status.in_order(state)
    here = next((place for place, each in enumerate(order) if each.id == state.turn), None)
    later = [] if here is None else [*order[here + 1 :], *order[:here]]
    return next((each.name for each in later if each.takes_turns and not each.has_fallen), None)


def _death_saves(creature: Creature) -> dict[str, int] | None:
    return {"successes": creature.successes, "failures": creature.failures} if creature.fate == "dying" else None


def _how(state: State, grip: Grip) -> dict[str, Any]:
    how = grips.held(grip, state.vocabulary)
    return {"how": how, "tight": how != "grappled"}


def _chips(state: State, creature: Creature, player: bool) -> list[dict[str, str]]:
    """Its notes, each with a tone that says how much it hampers."""
    conditions, given = state.conditions(creature.id), {each.name: each for each in creature.effects}
    chips = []
    for note in status.notes(state, creature.id, pools=False):
        note = "dying" if note.startswith("dying (") else note  # The count has a line of its own.
        tone = "warn" if note in _MILD else "bad" if note in conditions else "effect" if note in given else ""
        about = effects.told(given[note], creature.id, state.name, state.round) if note in given and not player else ""
        chips.append({"text": note, "tone": tone, "about": about})
    return chips
