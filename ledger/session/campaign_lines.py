"""The lines that are outside any encounter's history: they start one, choose one, or name something."""

import os

from ledger import rulesets
from ledger.base.advice import joined
from ledger.base.names import key
from ledger.base.refusal import Refusal
from ledger.base.text import listed, quoted
from ledger.dice.address import ALGORITHM
from ledger.history.fight import Fight
from ledger.language import encounter_line, history_lines, values
from ledger.language.tokens import Words
from ledger.model.operations import Bookmarked, Renamed, Setup, Used
from ledger.model.phrasebook import LINES
from ledger.players import notices
from ledger.session import house_rules
from ledger.session.answer import Answer, Plan, saying
from ledger.session.encounters import free_name
from ledger.session.opened import OpenLedger
from ledger.session.rulebooks import lexicon_of
from ledger.views import status
from ledger.views.dialect import for_typists
from ledger.views.layout import indented


def planned(session: OpenLedger, line: str, words: Words) -> Plan:
    first = words.tokens[0].word
    if first == "encounter":
        return _encounter(session, line, words)
    history_lines.refuse_reason(words)
    name = " ".join(" ".join(token.text for token in words.tokens[1:]).split())
    if not name:
        what = (
            "an encounter's name or number. ledger encounters lists them."
            if first == "use"
            else f"a name, as in: {LINES[first].example}"
        )
        raise Refusal(f"{first} needs {what}")
    return {"use": _use, "retitle": _retitle, "bookmark": _bookmark}[first](session, name)


def _encounter(session: OpenLedger, line: str, words: Words) -> Plan:
    typed = encounter_line.read_encounter(words)
    house = house_rules.find(typed.rules, session.folder) if typed.rules else _as_they_stand(session)
    if typed.house is not None:
        house = house_rules.with_word(house, typed.house)
    imposed = session.imposed if session.imposed and session.imposed.base == house.base else None
    lexicon = lexicon_of(house.base)
    options = {name: encounter_line.read_option(lexicon, name, text) for name, text in typed.options.items()}
    seeds = (typed.seed, session.seed, int.from_bytes(os.urandom(6)))
    setup = Setup(
        free_name(typed.name, session.encounters.campaign.names().values()),
        house.base,
        next(seed for seed in seeds if seed is not None),
        ALGORITHM,
        lexicon.vocabulary.defaults | house.options | options | (imposed.options if imposed else {}),
        typed.table_dice,
        house.name,
        imposed.text.over(house.text) if imposed and imposed.text else house.text,
        secret=typed.secret,
    )

    def start() -> Answer:
        fight = session.turn_to(session.encounters.start(line, setup))
        hidden = indented(notices.on_the_title(fight), 3)
        return Answer(lambda: joined([status.started(fight.number, setup, fight.timeline.vocabulary), *hidden]))

    return start


def _as_they_stand(session: OpenLedger) -> house_rules.HouseRules:
    """The current encounter's rules and options."""
    fight = session.current()
    if fight is None:
        raise Refusal(
            "An encounter needs rules=.", hint=f"Use {listed(rulesets.names(), 'or')}, or a house-rules file."
        )
    known = lexicon_of(fight.setup.rules).vocabulary.options
    options = {name: value for name, value in fight.timeline.state().options.items() if name in known}
    return house_rules.HouseRules(fight.setup.rules, options, fight.setup.house, fight.setup.house_rules)


def _retitle(session: OpenLedger, name: str) -> Plan:
    fight, campaign = session.fight(), session.encounters.campaign
    if any(key(each) == key(name) and number != fight.number for number, each in campaign.names().items()):
        raise Refusal(f"Another encounter is already called {name}. Choose another name.")

    def retitle() -> Answer:
        campaign.append([Renamed(fight.number, name)])
        hidden = notices.on_the_title(session.turn_to(Fight(fight.number, name, fight.timeline)))
        return saying(joined([f"Encounter {fight.number} is now called {name}.", *hidden]))

    return retitle


def _bookmark(session: OpenLedger, name: str) -> Plan:
    fight = session.fight()
    if values.NUMBER.fullmatch(key(name)):
        raise Refusal(
            "A bookmark cannot be a number, since restore takes those too.", hint=f"Try: {LINES['bookmark'].example}"
        )

    def bookmark() -> Answer:
        session.encounters.campaign.append([Bookmarked(fight.number, name, fight.timeline.latest.number)])
        typed = name if name.replace("-", "").isalnum() else quoted(name)
        how = f" To come back here: restore {typed}. To see what has changed: compare {typed}"
        return saying(f"Bookmarked.{for_typists(how)}")

    return bookmark


def _use(session: OpenLedger, name: str) -> Plan:
    encounters = session.encounters
    fight = encounters.fight(encounters.find(name))

    def turn_to() -> Answer:
        if encounters.campaign.current() != fight.number:
            encounters.campaign.append([Used(fight.number)])
        session.turn_to(fight)
        news = []
        if fight.timeline.state().party:
            from ledger.session import party

            news = party.follow(session)
        standing = session.fight().standing()
        return Answer(lambda: joined([*news, status.shown(standing)]))

    return turn_to
