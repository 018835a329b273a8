"""Ability and skill checks."""

from ledger.engine import activities, costs, results
from ledger.engine.contests import contest, opposed_by, unresisting
from ledger.engine.declaring import action
from ledger.engine.play import Play
from ledger.engine.saving import RULE, against_dc
from ledger.engine.terms import skill
from ledger.model import words as w
from ledger.model.activity import Activity
from ledger.model.contest import Pairing
from ledger.model.creature import Creature
from ledger.model.ids import NOBODY
from ledger.model.stats import ABILITIES, ALL_SKILLS
from ledger.model.words import Word

_CHECKED = (*ABILITIES, *ALL_SKILLS)


@action(
    "check",
    "bo check athletics dc=15 12",
    rule=RULE,
    cost=None,
    aside=True,
    target="optional",
    opposed=True,
    made=True,
    words=(
        Word("ability", "choice", _CHECKED, bare=True, required=True),
        w.SAVE["dc"],
        Word("against", "choice", _CHECKED),
    ),
    shared=w.UNROLLED,
)
def check(
    play: Play, actor: Creature, target: Creature | None = None, *, ability: str, dc: int | None = None,
    against: str | None = None,
) -> None:  # fmt: skip
    """Make an ability or skill check, at any time. With a target it takes the action, and can do something to it."""
    play.require(dc is None or against is None, "A check is against dc= or against=, and not both. Keep one.")
    play.require(
        target or against is None, "against= needs a target to roll it.", example="check stealth bo against=perception"
    )
    play.require(
        against or not play.declaration.versus,
        "Nobody rolls against this check.",
        hint="Add against=, or leave out the vs.",
    )
    if target:
        costs.pay(play, actor, costs.the_action)
    activity = Activity(ability.replace("-", " ").capitalize(), "check", play.activity.words)
    activities.require_sense(play.ruleset, activity, own_dc=True)
    results.concentrate(play, actor, [activity])
    roll, pairing = against_dc(
        play, play.now(actor), skill(play, actor, [ability], RULE), dc or 0, play.declaration.own
    )
    if target and against:
        opposed_by(play, [target])
    if pairing.live and target and against:
        pairing = _resisting(play, target, against)
    elif pairing.live and dc is None:
        pairing = Pairing(NOBODY, "open")
    if contest(play, roll, [pairing]).won:
        results.apply(play, activity, actor, [target or actor])
    if dc is None and against is None:
        play.outcome, play.margin = "done", None


def _resisting(play: Play, target: Creature, against: str) -> Pairing:
    wrestling = ALL_SKILLS.get(against, against) in ("str", "dex")
    unaware = target.is_down or play.has(target, "unconscious") or play.has(target, "petrified")
    if (wrestling or unaware or not target.incapacitated) and (beaten := unresisting(play, target)):
        return beaten
    roll, own = against_dc(play, target, skill(play, target, [against], RULE), 0, play.side(target))
    if not own.live:
        return Pairing(target.id, "won", label=own.label, rule=own.rule)
    return Pairing(target.id, "roll", roll, needs=1, rule=RULE)
