"""The party, as it goes from one fight to the next.

`add party` keeps the sheets that it found, and where. A fight that has not begun follows any change to those by itself.
One that has begun says so, and waits for `refresh party`.
"""

from collections.abc import Iterator

import attrs

from ledger.base.advice import Fix, advised, joined
from ledger.base.names import key
from ledger.base.refusal import LedgerFault, Refusal, despite_damage
from ledger.base.text import listed
from ledger.history.edits import Edit, Editor
from ledger.history.fight import REFRESH, Fight
from ledger.history.rulings import Rulings
from ledger.history.timeline import Place
from ledger.model.creature import Creature
from ledger.model.declaration import Declaration, Party
from ledger.model.effect import Effect, Timer
from ledger.model.ids import NOBODY
from ledger.model.state import State
from ledger.session.answer import Answer, Plan
from ledger.session.encounters import Encounters
from ledger.session.opened import OpenLedger
from ledger.session.rulebooks import game_of
from ledger.session.writing import writing
from ledger.views import rulings

_UNREAD = "the party is not kept in step"
_LASTING = 100  # Rounds: an effect with less than ten minutes to run stays behind.
_LEFT_BEHIND = ("prone", "surprised", "underwater")
_MOST_FOLLOWERS = 20  # So many of the latest encounters are asked whether their party came from this one.


def found(encounters: Encounters, here: int) -> Party:
    source = _last_played(encounters, here)
    if source is None:
        hint = "Add each with a line such as: add Ana class=fighter:3 hp=28 pc"
        raise Refusal("No fight that has been played has a living player character to bring.", hint=hint)
    return _party_of(source, None)


def named_by(encounters: Encounters, here: int, adds: list[Declaration]) -> tuple[list[Declaration], list[str]]:
    """Some `add` lines that give only names, where one of the last fight's party comes as it stands; and a notice."""
    source = _last_played(encounters, here)
    members = {key(each.name): each for each in _carried(source.timeline.state())} if source else {}
    named = [members.get(key(str(each.words["name"]))) for each in adds]
    if source is None or not any(named):
        return adds, []
    if all(named) and len(named) == len(members) > 1:
        return [Declaration("add", words={"name": "party"}, party=_party_of(source, None))], [
            f"They come from {source.name}."
        ]
    copies = [
        attrs.evolve(add, words={"name": old.name, "from": old.name}, sheet=attrs.evolve(old, effects=()))
        if old
        else add
        for add, old in zip(adds, named, strict=True)
    ]
    return copies, [
        f"Copied as {source.name} left them, but with no effects: {listed(each.name for each in named if each)}."
    ]


def _party_of(source: Fight, old: Party | None) -> Party:
    """Each keeps its seat, and so its id, whoever else comes or goes."""
    members = _carried(source.timeline.state())
    seats = dict.fromkeys((*(old.seats if old else ()), *(each.name for each in members)))
    return Party(source.number, source.setup.name, members, tuple(seats))


def _living(state: State) -> list[Creature]:
    return [each for each in state.creatures.values() if each.has("pc") and each.fate != "dead"]


def _carried(state: State) -> tuple[Creature, ...]:
    living = _living(state)
    ids, now = {each.id for each in living}, state.round or 1
    inside = {name for _, bond in state.bonds() for name in bond.siblings}

    def lasts(effect: Effect) -> bool:
        kept_up = not effect.spell or effect.by in ids
        is_of_this_place = effect.gripped or effect.role not in (None, "shape") or effect.area or effect.name in inside
        return kept_up and not is_of_this_place and all(timer.round - now >= _LASTING for timer in effect.timers)

    def restarted(effect: Effect) -> Effect:
        return attrs.evolve(effect, timers=tuple(Timer(None, "start", round=t.round - now + 1) for t in effect.timers))

    living = [
        each if any(effect.role == "shape" and lasts(effect) for effect in each.effects) else each.in_true_form()
        for each in living
    ]
    return tuple(
        attrs.evolve(
            each,
            init=None,
            mount=None,
            altitude=0,
            flags=tuple(flag for flag in each.flags if flag not in _LEFT_BEHIND or (flag == "prone" and each.is_down)),
            effects=tuple(map(restarted, filter(lasts, each.effects))),
        )
        for each in living
    )


def _last_played(encounters: Encounters, here: int) -> Fight | None:
    passed = [here]
    while number := encounters.campaign.last_played(passed):
        fight = encounters.fight(number)
        state = fight.timeline.state()
        follows_this = state.party is not None and state.party[1] == here
        if _living(state) and _was_played(fight) and not follows_this:
            return fight
        passed.append(number)
    return None


def has_begun(fight: Fight) -> bool:
    return bool(fight.timeline.state().round) or any(each.actor for each in _declared(fight))


def _was_played(fight: Fight) -> bool:
    """A night in camp counts too."""
    return has_begun(fight) or any(each.verb in ("rest", "wait") for each in _declared(fight))


def _declared(fight: Fight) -> Iterator[Declaration]:
    return (fight.timeline.step(place).declaration for place in fight.timeline.backwards())


def _change(encounters: Encounters, fight: Fight, begun: bool) -> tuple[Place, Party, Party] | None:
    """Its `add party`, the party that it has, and the one that it should have, if they differ."""
    link = fight.timeline.state().party
    if link is None:
        return None
    place = fight.timeline.find(str(link[0]))
    old = fight.timeline.step(place).declaration.party
    source = old and ((None if begun else _last_played(encounters, fight.number)) or _source(encounters, old))
    new = _party_of(source, old) if source else None
    return (place, old, new) if old and new and new != old else None


def _source(encounters: Encounters, party: Party) -> Fight | None:
    """None if the fight was imported without it."""
    is_there = 0 < party.encounter <= encounters.campaign.last_number()
    fight = encounters.fight(party.encounter) if is_there else None
    return fight if fight and fight.setup.name == party.title else None


def _refreshed(fight: Fight, editor: Editor, place: Place, new: Party) -> Edit:
    return Rulings(editor, game_of(fight)).overrule(place, lambda *_: Declaration("add", party=new))


def update_of(encounters: Encounters, fight: Fight) -> Edit | None:
    """What `follow` would write to a fight that has not begun."""
    change = _change(encounters, fight, begun=False)
    return _refreshed(fight, Editor(fight.timeline, REFRESH), change[0], change[2]) if change else None


def planned(session: OpenLedger) -> Plan:
    """`refresh party`."""
    fight = session.fight()
    if fight.timeline.state().party is None:
        raise Refusal("The party did not come here from another fight.", hint="add party brings it.")
    change = _change(session.encounters, fight, has_begun(fight))
    if change is None:
        raise Refusal("The party is already as its last fight left it.")
    editor = Editor(fight.timeline, REFRESH)
    edit = _refreshed(fight, editor, change[0], change[2])
    return writing(session, fight, editor, Answer(lambda: rulings.refreshed(edit, change[2].title), edit=edit))


def follow(session: OpenLedger) -> list[str]:
    """Bring a fight that has not begun up to date, inside a transaction. It gives what to tell the GM."""
    fight = session.fight()
    try:
        change = None if has_begun(fight) else _change(session.encounters, fight, begun=False)
    except LedgerFault:  # The fight that it came from is damaged, which `show` tells of.
        return []
    if change is None:
        return []
    editor, (place, old, new) = Editor(fight.timeline, REFRESH), change
    try:
        edit = _refreshed(fight, editor, place, new)
    except Refusal as refusal:
        return [f"The party has changed, but cannot be brought up to date. {refusal.cause}"]
    session.turn_to(Fight(fight.number, fight.name, editor.write(edit)))
    return [f"The party is now as {new.title} left it. {_who(old, new)}".strip()]


@despite_damage(_UNREAD)
def out_of_date(session: OpenLedger) -> list[str]:
    """A hint for the current fight."""
    fight = session.fight()
    change = _change(session.encounters, fight, has_begun(fight))
    if change is None:
        return []
    fix = Fix("To carry that into this fight", REFRESH, "Refresh the party")
    return [advised(f"{change[2].title} no longer leaves the party as it came here. {_who(*change[1:])}".strip(), fix)]


@despite_damage(_UNREAD)
def left_behind(encounters: Encounters, source: Fight) -> list[str]:
    """A hint after a ruling: each fight that has begun with a party which this one no longer leaves."""
    last, told = encounters.campaign.last_number(), []
    for number in range(max(last - _MOST_FOLLOWERS, 0) + 1, last + 1):
        fight = source if number == source.number else encounters.fight(number)
        link = fight.timeline.state().party
        if link and link[1] == source.number and has_begun(fight) and _change(encounters, fight, begun=True):
            told.append(
                f"{fight.name} began with the party as it was. To carry this there: use {number}, then {REFRESH}"
            )
    return told


def _who(old: Party, new: Party) -> str:
    was, now = ({each.name: attrs.evolve(each, id=NOBODY) for each in party.members} for party in (old, new))
    names = [name for name in was | now if was.get(name) != now.get(name)]
    return f"That changes {listed(names, most=8)}." if names else ""


def with_news(session: OpenLedger, answer: Answer, first: str, before: list[str]) -> Answer:
    """The answer to a line that starts with `first`, with what the GM should know of the party."""
    after = []
    if first in ("use", "show"):
        after = out_of_date(session)
    elif answer.edit and answer.edit.difference and first != "preview":
        after = left_behind(session.encounters, session.fight())
    facts, hints = answer.facts, answer.hints
    return answer._replace(facts=lambda: joined([*before, facts()]), hints=lambda: [*hints(), *after])
