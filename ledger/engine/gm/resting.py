"""The GM's lines that let time pass: rests, and waiting."""

from collections.abc import Sequence

from ledger.base.refusal import Refusal
from ledger.base.text import counted, listed
from ledger.engine import dues, effects, hit_points, pools
from ledger.engine.declaring import gm_line
from ledger.engine.play import Play
from ledger.engine.predicates import notice
from ledger.engine.settling import settle
from ledger.model import events as e
from ledger.model.creature import CREATED, HIT_DICE, Creature
from ledger.model.stats import DAY, HOUR, MINUTE, Value
from ledger.model.values import changed
from ledger.model.words import Word

RULE = "core.rest"
_UNITS = {"minute": MINUTE, "minutes": MINUTE, "hour": HOUR, "hours": HOUR, "day": DAY, "days": DAY}
_FORCE = Word("force", "flag")


@gm_line(
    "rest",
    "rest short ana hit-dice=2",
    subjects="many",
    words=(
        Word("length", "choice", ("short", "long"), bare=True, required=True),
        Word(HIT_DICE, "number"),
        Word("heal", "number"),
        Word("same", "flag"),
        _FORCE,
    ),
)
def rest(play: Play, *named: Creature, length: str, **_: Value) -> None:
    """An hour passes in a short rest, and eight in a long one. Every player character rests, unless you name others."""
    resters = named or [each for each in play.state.creatures.values() if each.has("pc") and each.fate != "dead"]
    play.require(resters, "There is no player character to rest.", RULE, hint="Name who does, as in: rest long ogre")
    dice = int(play.words.get(HIT_DICE) or 0)
    play.require(
        length == "short" or not dice, "Hit dice are spent in a short rest.", RULE, hint="Leave out hit-dice=."
    )
    for word in ("heal", "same"):
        play.require(dice or not play.words.get(word), f"{word} is about hit dice.", RULE, hint="Add hit-dice=.")
    if play.words.get("same"):  # In the rest that was just taken, which has given all else that it does.
        for creature in resters:
            _spend_hit_dice(play, play.now(creature), dice)
        return
    _pass_time(play, HOUR if length == "short" else 8 * HOUR)
    for creature in resters:
        if creature.fate == "dead" or (length == "long" and creature.hp == 0):
            play.emit(e.Remarked(creature.id, "no-rest"))
            continue
        for mark in [each for each in play.state.marks.get(creature.id, {}) if each.startswith(hit_points.RISEN)]:
            play.mark(creature, mark, 0, RULE)
        if bar := effects.forbidding(play.now(creature), f"{length}-rest"):
            play.emit(e.Remarked(creature.id, "barred", bar.name))
        elif length == "long":
            _rest_long(play, play.now(creature))
        else:
            _spend_hit_dice(play, play.now(creature), dice, _song(resters))
            pools.after_a_short_rest(play, play.now(creature))
        if (now := play.now(creature)).weakened and not bar:
            play.change(now, RULE, str=now.score("str") + now.weakened, weakened=0)
        notice(play, "long-rest" if length == "long" else "short-rest", play.now(creature))


@gm_line(
    "wait",
    "wait 10 minutes",
    words=(
        Word("amount", "dice", bare=True, required=True),
        Word("unit", "choice", tuple(_UNITS), bare=True, required=True),
        _FORCE,
    ),
)
def wait(play: Play, amount: str, unit: str, **_: Value) -> None:
    """Let time pass with no rest, so that effects run out."""
    number = play.roll(amount)
    play.require(number > 0, "That is no time at all.", RULE, hint="Give how long, as in: wait 10 minutes")
    _pass_time(play, number * _UNITS[unit])


def _pass_time(play: Play, rounds: int) -> None:
    play.applied(RULE)
    if not play.words.get("force"):
        _require_calm(play)
    dues.roll_those_left(play)
    play.close_offers(play.state.offers)
    effects.let_time_pass(play, rounds)
    for creature in list(play.state.creatures.values()):
        pools.refill(play, creature, "turn")
        for pool in [each for each in creature.pools if each.recharge and each.left < each.max]:
            pools.put(play, creature, changed(pool, left=pool.max))  # A minute's d6s hardly ever all fail.
        if spent := play.state.spent.get(creature.id):
            play.emit(e.Spent(creature.id, dict.fromkeys(spent, 0)))
        # The stable regain 1 HP after 1d4 hours.
        if creature.fate == "stable" and rounds >= HOUR:
            hours = rounds // HOUR
            if hours >= 4 or play.roll("1d4", "heal", creature, "hours") <= hours:
                hit_points.heal(play, creature, 1)
    settle(play)


def _require_calm(play: Play) -> None:
    """Whatever is counted in turns has to be played out first."""
    state = play.state
    here = [each for each in state.creatures.values() if not each.is_out]
    if state.round and not state.ended and len({each.team for each in here if each.hp != 0} - {None}) > 1:
        raise Refusal("The fight is still going on.", RULE, hint="Say that it is over with end, or add force.")
    if dying := [each.name for each in here if each.fate == "dying"]:
        cause = f"{listed(dying, most=8)} {'are' if dying[1:] else 'is'} dying."
        raise Refusal(cause, RULE, hint="Play out the death saves, or heal or set stable first, or add force.")
    for each in here:
        if hurting := [effect.name for effect in each.in_force() if effect.values("ongoing")]:
            cause = f"{each.name} still takes damage from {hurting[0]} in every turn."
            raise Refusal(cause, RULE, hint="Play that out or end it first, or add force.")


def _song(resters: Sequence[Creature]) -> str | None:
    """The dice that one of them adds to each one's hit dice, as a bard does."""
    return next((dice for each in resters if not each.incapacitated for dice in each.changes("rest-heals")), None)


def _spend_hit_dice(play: Play, creature: Creature, number: int, song: str | None = None) -> None:
    """The largest go first."""
    if not number:
        return
    from ledger.library.classes import hit_dice  # Few steps need the classes.

    pool, sizes = creature.pool(HIT_DICE), hit_dice(creature, play.edition)
    if pool is None:
        hint = "Give it a class=, or make a pool called hit-dice."
        raise Refusal(f"{creature.name} has no hit dice.", RULE, hint=hint)
    if pool.left < number and not play.words.get("force"):
        cause = f"{creature.name} has {counted(pool.left, 'hit die', 'hit dice')} left, not {number}."
        raise Refusal(cause, pools.RULE, hint="Spend fewer, or name only those who spend them.")
    called, number = play.words.get("heal"), min(number, pool.left)
    healed, first = int(called or 0), pool.max - pool.left
    at_most = "hit-dice" in creature.changes("healed")
    for place in range(first, first + number) if called is None else ():
        sides, con = sizes[min(place, len(sizes) - 1)], creature.bonus("con")
        rolled = sides + con if at_most else play.roll(f"1d{sides}{con:+}", "heal", creature)
        healed += max(rolled, play.edition.least_from_a_hit_die)
    if song and number and called is None:
        healed += play.roll(song, "heal", creature, "song", creature)
    hit_points.heal(play, creature, healed)
    pools.put(play, creature, changed(pool, left=pool.left - number), number)


def _rest_long(play: Play, creature: Creature) -> None:
    for pool in [each for each in creature.pools if each.name.endswith(CREATED)]:
        play.emit(e.PoolChanged(creature.id, pool, on=False))
    if creature.drained and creature.maxhp is not None and not effects.forbidding(creature, "restore"):
        play.change(creature, RULE, maxhp=creature.maxhp + creature.drained, drained=0)
    if creature.exhaustion:
        from ledger.engine.characters import follow_exhaustion

        play.change(creature, RULE, exhaustion=creature.exhaustion - 1)
        follow_exhaustion(play, creature)
    if creature.temp:
        play.change(creature, RULE, temp=0)
    creature = play.now(creature)
    if creature.hp is not None and creature.hp < (creature.maxhp or 0):
        hit_points.heal(play, creature, (creature.maxhp or 0) - creature.hp)
    for pool in [each for each in creature.pools if each.left < each.max and each.per != "never"]:
        in_part = pool.name == HIT_DICE and not play.edition.regains_all_hit_dice
        regained = max(pool.max // 2, 1) if in_part else pool.max
        pools.put(play, creature, changed(pool, left=min(pool.left + regained, pool.max)))


LINES = (rest, wait)
