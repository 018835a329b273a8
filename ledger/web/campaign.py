"""The campaign, for the GM's page: its fights, starting one, the party, and uploaded files."""

from typing import Any

from ledger.base import names
from ledger.base.refusal import Refusal
from ledger.base.text import counted, quoted
from ledger.history.fight import Fight
from ledger.model.creature import Creature
from ledger.model.operations import Used
from ledger.model.stats import LASTING, Value
from ledger.model.vocabulary import Vocabulary
from ledger.session import bestiary, house_rules
from ledger.session.rulebooks import vocabularies
from ledger.session.session import Session
from ledger.views import bestiary as bestiary_view
from ledger.views.log import local_time
from ledger.web import advice, fields
from ledger.web.drafts import Draft, Words
from ledger.web.query import Progress, Query

_MOST_BUTTONS = 6
_FIGHTS_SUGGESTED = 8


def fights(session: Session, query: Query) -> dict[str, Any]:
    numbers = list(reversed(session.encounters.campaign.names()))
    shown = map(session.encounters.fight, numbers[: query.number("most")])
    return {"fights": [_fight(each) for each in shown], "total": len(numbers)}


def _fight(fight: Fight) -> dict[str, Any]:
    timeline, setup = fight.timeline, fight.setup
    about = f"{setup.house or setup.rules}, {counted(len(timeline), 'step')}, {local_time(timeline.latest.at)}"
    return {"number": fight.number, "name": fight.name, "about": about, "secret": timeline.state().secret}


def amended(session: Session, sent: dict[str, Any]) -> dict[str, Any]:
    """Give any fight a `name`, or make it `secret` or not. Both pages stay on the fights that they are on."""
    encounters, here = session.encounters, session.fight().number
    match sent:
        case {"number": int(number), "name": str(name)}:
            line = f"retitle {quoted(name)}"
        case {"number": int(number), "secret": bool(secret)}:
            line = "conceal" if secret else "reveal"
        case _:
            raise Refusal("That form did not arrive whole. Load the page again.")

    def amend() -> None:
        played = encounters.campaign.last_touched()
        session.turn_to(encounters.fight(encounters.find(str(number))))
        session.do(line)
        session.turn_to(encounters.fight(here))
        # The players follow the fight that was last written to, unless another has been turned to since.
        if number != here and encounters.campaign.last_touched() != played:
            encounters.campaign.append([Used(encounters.campaign.current() or here)])

    try:
        session.writing(amend)
    except Refusal as refusal:
        raise Refusal(advice.for_a_form(refusal)) from None
    return {}


def rulesets(session: Session, _: Query) -> dict[str, Any]:
    """The rules that a new fight may have. The first is the default: the present fight's, if there is one."""
    found = [_rules(each.name, f"{each.title} ({each.name})", f"rules={each.name}", each) for each in vocabularies()]
    if fight := session.current():
        state, title = fight.timeline.state(), f"As in {fight.name} ({fight.setup.house or fight.setup.rules})"
        found.insert(0, _rules("same", title, "", state.vocabulary, state.options) | {"start": {}})
    return {"rulesets": found}


def house(name: str, data: bytes) -> dict[str, Any]:
    read = house_rules.read(data, name)
    base = next(each for each in vocabularies() if each.name == read.base)
    words = house_rules.inline(read._replace(options={}))
    return _rules("house", f"{read.name} ({read.base})", words, base, read.options)


def _rules(key: str, title: str, words: str, base: Vocabulary, given: dict[str, Value] | None = None) -> dict[str, Any]:
    """`words` name the rules on an `encounter` line, and `start` are the options that go with them."""
    start = given or {}
    return {
        "key": key,
        "title": title,
        "words": words,
        "start": {name: str(value) for name, value in start.items()},
        "options": fields.of_options(base, start),
    }


def party(session: Session, query: Query) -> dict[str, Any]:
    """Who could come from one fight `into` another, or into a new one, with the drafts that would add them."""
    named = query.text("from")
    number = session.encounters.find(named) if named else _party_last_seen(session, query.number("into"))
    state = session.encounters.fight(number).timeline.state()
    here = session.fight().timeline.state().creatures.values() if query.text("into") else ()
    everyone = {names.key(each.name): each for each in (*state.gone.values(), *state.creatures.values())}
    for each in here:
        everyone.pop(names.key(each.name), None)
    return {"from": number, "creatures": [_comer(each, number) for each in everyone.values()]}


def _party_last_seen(session: Session, into: int | None) -> int:
    """The present fight or else the nearest before it, passing over any that has no pc, as a false start may not."""
    here = session.fight().number
    numbers = [each for each in session.encounters.campaign.names() if each != into] or [here]
    numbers.sort(key=lambda each: (each > here, abs(each - here)))
    fights = map(session.encounters.fight, numbers[:_FIGHTS_SUGGESTED])
    peopled = (each.number for each in fights if any(c.has("pc") for c in each.timeline.state().creatures.values()))
    return next(peopled, numbers[0])


def _comer(creature: Creature, number: int) -> dict[str, Any]:
    words = {"name": creature.name, "from": f"{creature.name}@{number}"}
    wounds: Words = {} if creature.hp == creature.maxhp else {"hp": str(creature.hp), "maxhp": str(creature.maxhp)}
    wounds |= {creature.fate: True} if creature.fate in ("stable", "dead") else {}
    return {
        "name": creature.name,
        "pc": creature.has("pc"),
        "usual": creature.has("pc") and creature.fate != "dead",
        "rested": Draft("add", words={**words}).json(),
        "wounded": Draft("add", words={**words, **wounds}).json(),
    }


def sources(session: Session, _: Query) -> list[str]:
    return bestiary.sources(session.encounters, session.fight().number)


def known(session: Session, query: Query) -> dict[str, Any]:
    """What a box suggests: pairs of a value and a note on it."""
    state, encounters, what = session.fight().timeline.state(), session.encounters, query.text("what")
    if what == "conditions":
        return {"known": [[each, ""] for each in ("prone", *LASTING)]}
    if what in ("powers", "riders"):
        powers = (*state.vocabulary.powers.values(), *state.vocabulary.edition.library.values())
        fitting = (
            each.name
            for each in powers
            if (each.adds_to_a_hit if what == "riders" else query.text("verb") in (each.verb, "power"))
        )
        return {"known": [[name, ""] for name in dict.fromkeys(fitting)]}
    others = [each for each in encounters.campaign.names() if each != session.number][::-1][:_FIGHTS_SUGGESTED]
    met: dict[str, list[str]] = {}
    for fight in map(encounters.fight, others):
        for each in fight.timeline.state().creatures.values():
            met.setdefault(names.key(each.name), [f"{each.name}@{fight.number}", f"from {fight.name}"])
    shelf = sorted(encounters.campaign.shelf())
    entries = [[each + "@bestiary" * (names.key(each) in met), "from the bestiary"] for each in shelf]
    return {"known": [*met.values(), *entries]}


def load_bestiary(session: Session, name: str, data: bytes, progress: Progress) -> dict[str, Any]:
    """A few stat blocks each get a button that adds one to the fight."""
    readings, problems = bestiary.read_uploads({name: data}, lambda items: progress.counting(items, f"Reading {name}"))
    if not any(each.entries for each in readings.values()) and problems:
        raise Refusal("\n".join(problems))
    told = "\n".join([*map(bestiary_view.loaded, bestiary.shelve(session, readings)), *problems])
    read = [entry.sheet.name for reading in readings.values() for entry in reading.entries]
    buttons = [
        {"title": f"Add {each}", "draft": Draft("add", words={"name": each, "from": f"{each}@bestiary"}).json()}
        for each in read
    ]
    return {"rows": advice.rows(told), "buttons": buttons if len(buttons) <= _MOST_BUTTONS else []}
