"""The JSON that programs read. Every key here is a promise."""

from typing import TYPE_CHECKING, Any

from ledger.history.difference import Difference
from ledger.history.fight import Standing
from ledger.model.state import State
from ledger.model.step import Step
from ledger.views import effects

if TYPE_CHECKING:  # A step has no odds, and starts sooner without their code.
    from ledger.model.chance import Odds
    from ledger.model.choice import Forecast


def state(standing: Standing) -> dict[str, Any]:
    now, name = standing.state, standing.state.name
    return {
        "encounter": standing.name,
        "rules": standing.rules,
        "round": now.round,
        "turn": name(now.turn) if now.turn else None,
        "creatures": {each.name: creature(now, each.id) for each in now.creatures.values()},
        "grips": [
            {"by": name(grip.by), "on": name(grip.on), "level": grip.level, "holds": sorted(grip.holds)}
            for grip in now.every_grip()
        ],
        "offers": [
            {"to": name(each.to), "verb": each.power or each.verb, "target": name(each.target)} for each in now.offers
        ],
        "due": [{"to": name(each.to), "about": each.about, "dc": each.dc} for each in now.due],
        "conflicts": sorted(now.conflicts),
        "disputes": sorted(standing.disputes),
        "unsettled": _unsettled(standing) if standing.loose_ends else [],
    }


def _unsettled(standing: Standing) -> list[dict[str, Any]]:
    from ledger.views.loose_ends import fix

    now = standing.state
    return [
        {"step": each.step, "kind": each.kind, "creature": now.name(each.creature), "line": fix(each, now).line}
        for each in standing.loose_ends
    ]


def news(difference: Difference) -> dict[str, Any]:
    from ledger.history import news as found

    name = difference.name
    return {
        "news": [
            {
                "kind": each.kind,
                "creature": name(each.creature),
                "about": name(each.other) if each.other else each.about or None,
                "was": list(each.was),
                "now": list(each.now),
            }
            for each in found.news(difference)
        ],
        "refunds": [
            {"creature": name(each.creature), "pool": each.pool.lower(), "amount": each.amount}
            for each in found.refunds(difference)
        ],
    }


def creature(now: State, creature_id: str) -> dict[str, Any]:
    sheet = now.creatures[creature_id]
    return {
        "size": sheet.current_size,
        "str": sheet.score("str"),
        "dex": sheet.score("dex"),
        "athletics": sheet.bonus("athletics"),
        "acrobatics": sheet.bonus("acrobatics"),
        "ac": sheet.armor_class,
        "hp": sheet.hp,
        "maxhp": sheet.maxhp,
        "speed": now.speed(creature_id),
        "altitude": sheet.altitude,
        "mount": now.name(sheet.mount) if sheet.mount else None,
        "level": now.level(creature_id) or int(any(each.is_bond for each in sheet.effects)),
        "conditions": now.conditions(creature_id),
        "tags": list(sheet.tags),
        "temp": sheet.temp,
        "effects": sorted(effects.names(sheet)),
        "concentrating": now.concentrating(creature_id),
        "successes": sheet.successes,
        "failures": sheet.failures,
        "classes": sheet.class_levels,
        "type": sheet.creature_type,
        "exhaustion": sheet.exhaustion,
        "shape": sheet.shape,
        "pools": {each.name.lower(): {"left": each.left, "max": each.max} for each in sheet.pools},
    }


def result(step: Step | None) -> dict[str, Any]:
    if step is None:
        return dict.fromkeys(("step", "outcome", "margin", "ft"))
    return {
        "step": step.number,
        "outcome": step.result.outcome,
        "margin": step.result.margin,
        "ft": step.result.ft,
    }


def logged(step: Step) -> dict[str, Any]:
    return {"step": step.number, "label": step.label, **result(step)}


def odds(chances: "Odds") -> dict[str, Any]:
    return {
        "odds": {outcome: str(chance) for outcome, chance in chances.outcomes.items()},
        "stakes": {stake: str(chance) for stake, chance in chances.stakes.items()},
    }


def forecast(found: "Forecast", now: State) -> dict[str, Any]:
    saves = [each for each in found.stages if each.contest.role == "save"]
    return {
        "critical": str(found.critical),
        "saves": [{"by": now.name(each.contest.roll.roller), "passes": str(each.success)} for each in saves],
        "damage": {now.name(creature): str(mean) for creature, mean in found.damage.items()},
    }
