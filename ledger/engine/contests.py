"""Rolling a contest: a rule gives the terms, and the GM's words and the dice do the rest."""

from collections.abc import Sequence

from ledger.base.refusal import Refusal
from ledger.base.text import listed
from ledger.engine import pools
from ledger.engine.play import ContestResult, Play
from ledger.engine.predicates import alteration
from ledger.engine.rollers import Roller, addressed, has_dice, next_typed
from ledger.engine.terms import fixed, use_up
from ledger.model.activity import Activity
from ledger.model.contest import Bonus, Contest, Edge, Known, Mode, Pairing, Roll, Stake, Sum, Verdict, d20s_for, judge
from ledger.model.creature import Creature
from ledger.model.declaration import PLAIN_SIDE, Side
from ledger.model.events import Contested
from ledger.model.values import changed

_RESISTANCE = Activity("Legendary Resistance", words={"spends": "legendary resistance"})


def opposed_by(play: Play, opponents: Sequence[Creature]) -> None:
    """Settle which opponent each `vs` means. Call it before anything reads their words."""
    if not play.declaration.versus:
        return
    names = listed((each.name for each in opponents), most=8)
    sides: dict[str, Side] = {}
    for side in play.declaration.versus:
        if side.creature is None and len(opponents) > 1:
            raise Refusal(f"{names} oppose this, so each vs needs a name.", example=f"vs {opponents[0].name} 12")
        creature = side.creature or opponents[0].id
        earlier = sides.get(creature)
        if side.typed and all(creature != each.id for each in opponents):
            raise Refusal(f"{play.state.name(creature)} does not oppose this. It is against {names}.")
        if earlier and earlier.typed:
            raise Refusal(f"There are two vs for {play.state.name(creature)}. Put its words after one.")
        sides[creature] = changed(earlier.merged(side) if earlier else side, creature=creature)
    play.resolve(versus=tuple(sides.values()))


def unresisting(play: Play, opponent: Creature) -> Pairing | None:
    """The pairing against a willing or incapacitated opponent, who is beaten without a roll."""
    if opponent.incapacitated or "willing" in play.side(opponent).flags:
        why = "incapacitated" if opponent.incapacitated else "willing"
        return Pairing(opponent.id, "won", label=why, rule="core.contest")
    return None


def grip_dc(play: Play, holder: Creature, victim: Creature) -> Pairing | None:
    """The pairing for an escape from a grip that has a DC."""
    grip = play.grip(holder, victim)
    if grip is None or grip.dc is None:
        return None
    return Pairing(holder.id, "dc", fixed(holder, Bonus(grip.dc, "DC")))


def contest(
    play: Play, roll: Roll, pairings: Sequence[Pairing], all_needed: bool = False, stakes: Sequence[Stake] = ()
) -> ContestResult:
    """Roll the actor once and each opponent once. The step takes the outcome and the lowest margin."""
    own = play.declaration.own
    result = rolled(play, Contest(roll, tuple(pairings), all_needed, tuple(stakes), play.declaration.outcome), own)
    play.outcome, play.margin = result.outcome, result.rolled_margin
    return result


def skip_roll(play: Play, roll: Roll) -> None:
    """Keep what the line gave for a roll of the actor's that the rules do not call for this time."""
    own = play.declaration.own
    Roller(play, addressed(play, roll), next_typed(play, own), (), 0).check(own, ())


def rolled(play: Play, terms: Contest, side: Side | None) -> ContestResult:
    """Make any roll, on the faces that the line gives for that `side`. With none, `rolled=` gives them."""
    terms = _addressed(play, terms) if side else terms
    resists = side is not None and "resists" in side.flags
    if (terms.ruling or resists) and not play.probe and not _has_any_dice(play, terms, side):
        verdicts = _by_word(play, terms)
    else:
        own, others = _first_roller(play, terms, side), _opponents(play, terms.pairings)
        if play.probe:
            known: dict[str, Known] = {each.roll.roller: each.known() for each in (own, *others.values()) if each.d20s}
            return _result(terms, [play.probe.verdict(terms, known)] * len(terms.pairings))
        verdicts = _thrown(terms, own, others)
    if resists or play.has_effects:
        verdicts = [_resisted(play, terms, *each, resists) for each in zip(terms.pairings, verdicts, strict=True)]
    _note_terms(play, terms)
    play.events.append(Contested(terms, tuple(verdicts)))
    return _result(terms, verdicts)


def _has_any_dice(play: Play, terms: Contest, side: Side | None) -> bool:
    others = [each.against for each in terms.pairings if each.against and each.against.d20]
    return has_dice(play, terms.roll, side) or any(
        has_dice(play, each, play.side(play.now(each.roller))) for each in others
    )


def _by_word(play: Play, terms: Contest) -> list[Verdict]:
    """The GM's word needs no die. Only a reaction that rolls again gives the roll one."""
    own = Roller(play, terms.roll, None, (), 0)
    own.take_reroll()
    if own.second:
        return _thrown(terms, own, {})
    won = terms.ruling == "success"
    return [Verdict(won, won - 1, ruled=each.live or won != (each.kind == "won")) for each in terms.pairings]


def _resisted(play: Play, terms: Contest, pairing: Pairing, verdict: Verdict, resists: bool) -> Verdict:
    """`resists` or a reaction turns a failed save, and a reaction a miss. A 2024 grapple's save is the opponent's."""
    theirs = pairing.against is not None and pairing.against.is_save
    saver = pairing.opponent if theirs else terms.roll.roller
    is_a_save = theirs or terms.roll.is_save or terms.role == "due"
    if verdict.won != theirs or not (is_a_save or pairing.kind == "ac"):
        return verdict
    if (found := alteration(play, saver)) and found[1] == "pass":
        play.used_up.append((saver, found[0]))
    elif resists and is_a_save:
        pools.spend(play, play.now(saver), play.now(saver).power(_RESISTANCE.name) or _RESISTANCE)
    else:
        return verdict
    return changed(verdict, won=not theirs, margin=-theirs, resisted=True)


def _thrown(terms: Contest, own: Roller, others: dict[str, Roller]) -> list[Verdict]:
    own.throw()
    for each in others.values():
        each.throw()
    verdicts = []
    for pairing in terms.pairings:
        total, roll = own.sum(terms.mode(pairing)) if pairing.live else None, pairing.against
        against = (others[pairing.opponent].sum(roll.mode) if roll.d20 else Sum(roll.flat)) if roll else None
        margin = total.total - against.total if total and against else 0
        ruling = None if own.second else terms.ruling  # The GM's word was about the roll that has been replaced.
        won, margin, ruled = judge(pairing, total.kept if total else None, margin, ruling, terms.roll.critical)
        verdicts.append(Verdict(won, margin, total, against, ruled))
    return verdicts


def _result(terms: Contest, verdicts: list[Verdict]) -> ContestResult:
    if len(verdicts) == 1:
        (only,) = verdicts
        return ContestResult("success" if only.won else "failure", only.margin, {terms.pairings[0].opponent: only})
    by_opponent: dict[str, Verdict] = {each.opponent: went for each, went in zip(terms.pairings, verdicts, strict=True)}
    return ContestResult(
        terms.outcome([each.won for each in verdicts]), min(each.margin for each in verdicts), by_opponent
    )


def _addressed(play: Play, terms: Contest) -> Contest:
    """With a purpose of its own for each roll, so that no two share a d20."""
    if (roll := addressed(play, terms.roll)) is not terms.roll:
        terms = changed(terms, roll=roll)
    for place, each in enumerate(terms.pairings):
        if each.against and each.against.d20 and (roll := addressed(play, each.against)) is not each.against:
            pairings = (*terms.pairings[:place], changed(each, against=roll), *terms.pairings[place + 1 :])
            terms = changed(terms, pairings=pairings)
    return terms


def _first_roller(play: Play, terms: Contest, side: Side | None) -> Roller:
    modes, d20s = [], 0
    live: dict[Mode, None] = {}
    for pairing in terms.pairings:
        modes.append(mode := terms.mode(pairing))
        if pairing.live:
            live[mode] = None
            d20s = max(d20s, d20s_for(mode) * terms.roll.d20)
    roller = Roller(play, terms.roll, next_typed(play, side) if side else None, tuple(live), d20s)
    if side and (side is not PLAIN_SIDE or play.tray.table_dice):
        edges = [edge for pairing in terms.pairings if pairing.live for edge in pairing.edges]
        # A second die is no mistake if it was meant for an opponent who turns out not to resist.
        roller.check(side, [*terms.roll.edges, *edges], max(map(d20s_for, modes)))
    return roller


def _opponents(play: Play, pairings: Sequence[Pairing]) -> dict[str, Roller]:
    """In the order of the line, since that is the order of their bonus dice in `rolled=`."""
    if len(pairings) > 1:
        place = {each.creature: index for index, each in enumerate(play.declaration.versus)}
        pairings = sorted(pairings, key=lambda each: place.get(each.opponent, 0))
    found: dict[str, Roller] = {}
    for pairing in pairings:
        if pairing.opponent and pairing.kind != "ac":  # After an attack, any `vs` is for the save that follows.
            roll, side = pairing.against or Roll(pairing.opponent, d20=False), play.side(play.now(pairing.opponent))
            mode = roll.mode
            roller = Roller(play, roll, next_typed(play, side), (mode,), d20s_for(mode) * (roll.d20 and pairing.live))
            roller.check(side, roll.edges)
            found[pairing.opponent] = roller
    return found


def _note_terms(play: Play, terms: Contest) -> None:
    """Note the rules that bore on it, and the effects that it has used up."""
    rules, rolls, live = play.rules, [], False
    paired: list[Edge] = []
    for pairing in terms.pairings:
        if pairing.against:
            rolls.append(pairing.against)
        if pairing.live:
            live, paired = True, [*paired, *pairing.edges]
    rolls = [terms.roll, *rolls] if live else rolls
    edges: list[Edge] = []
    for roll in rolls:
        edges += roll.edges
        for modifier in roll.modifiers:
            rules[modifier.rule] = None
    edges += paired
    for edge in edges:
        rules[edge.rule] = None
    for pairing in terms.pairings:
        rules[pairing.rule] = None
    rules["core.advantage" if edges else ""] = None
    for roll in rolls:
        if roll.boons:
            rules["core.effect"] = None
        if play.lent_terms:
            use_up(play, roll)
    rules.pop("", None)  # The GM's own terms have no rule.
