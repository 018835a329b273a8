"""The campaign, for the GM's page: its fights, starting one, and uploaded files."""

from typing import Any

from ledger.base.refusal import Refusal
from ledger.base.text import counted, quoted
from ledger.history.fight import Fight
from ledger.model.operations import Used
from ledger.model.stats import Value
from ledger.model.vocabulary import Vocabulary
from ledger.session import bestiary, house_rules
from ledger.session.rulebooks import vocabularies
from ledger.session.session import Session
from ledger.views import bestiary as bestiary_view
from ledger.views.log import local_time
from ledger.web import advice, fields, party
from ledger.web.drafts import Draft
from ledger.web.query import Progress, Query

_MOST_BUTTONS = 6


def fights(session: Session, query: Query) -> dict[str, Any]:
    numbers = list(reversed(session.encounters.campaign.names()))
    shown = map(session.encounters.fight, numbers[: query.number("most")])
    return {"fights": [_fight(each) for each in shown], "total": len(numbers)}


def _fight(fight: Fight) -> dict[str, Any]:
    timeline, setup = fight.timeline, fight.setup
    about = f"{setup.house or setup.rules}, {counted(len(timeline), 'step')}, {local_time(timeline.latest.at)}"
    state = timeline.state()
    return {"number": fight.number, "name": fight.name, "about": about, "secret": state.secret, "ended": state.ended}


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
    """The rules that a new fight may have. The first is the default: the present fight's, if there is one.

    The `party` is who would come to it.
    """
    found = [_rules(each.name, f"{each.title} ({each.name})", f"rules={each.name}", each) for each in vocabularies()]
    if fight := session.current():
        state, title = fight.timeline.state(), f"As in {fight.name} ({fight.setup.house or fight.setup.rules})"
        found.insert(0, _rules("same", title, "", state.vocabulary, state.options) | {"start": {}})
    return {"rulesets": found, "party": party.coming(session, 0)}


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


def load_bestiary(session: Session, uploads: dict[str, bytes], progress: Progress) -> dict[str, Any]:
    """A few stat blocks each get a button that adds one to the fight."""
    readings, problems = bestiary.read_uploads(uploads, lambda items: progress.counting(items, "Reading stat blocks"))
    if not any(each.entries for each in readings.values()) and problems:
        raise Refusal("\n".join(problems))
    told = "\n".join([*map(bestiary_view.loaded, bestiary.shelve(session, readings)), *problems])
    read = [entry.sheet.name for reading in readings.values() for entry in reading.entries]
    buttons = [
        {"title": f"Add {each}", "draft": Draft("add", words={"name": each, "from": f"{each}@bestiary"}).json()}
        for each in read
    ]
    return {"rows": advice.rows(told), "buttons": buttons if len(buttons) <= _MOST_BUTTONS else []}
