"""Replies from the Open5e API, versions 1 and 2."""

from typing import Any

from ledger.bestiary import database
from ledger.bestiary.record import Record
from ledger.bestiary.values import ABILITY_NAMES, mapping
from ledger.model.creature import SKILLS

FORMAT = "Open5e"


def knows(data: dict[str, Any]) -> bool:
    return database.is_stat_block(data) and bool({"strength", "dexterity", "ability_scores"} & data.keys())


def read(data: dict[str, Any]) -> Record:
    record = database.shared_fields(data)
    if "ability_scores" in data:
        record.take(mapping(data["ability_scores"], "ability_scores"), **ABILITY_NAMES)
        defences = mapping(data.get("resistances_and_immunities"), "resistances_and_immunities")
        record.take(defences, immunities="condition_immunities")
        if not record.has("immunities"):
            record.take(defences, immunities="condition_immunities_display")
        record.take(data, skills="skill_bonuses", saves="saving_throws")
    else:
        saves = {name: data[f"{name}_save"] for name in ABILITY_NAMES.values() if f"{name}_save" in data}
        record.put("saves", saves, "the saves")
        # The files that Open5e grew from give each skill a key of its own.
        record.put("skills", {skill: data.get(skill) for skill in SKILLS}, "the skills")
        record.take(data, skills="skills", saves="saving_throws")
    for group in ("skills", "saves"):
        listed = record.fields.get(group)
        if isinstance(listed, dict) and list(listed.values()).count(0) > 2:
            record.fields[group] = {name: bonus for name, bonus in listed.items() if bonus != 0}
    if not record.has("cr"):
        record.take(data, cr="cr")
        record.take(data, cr="challenge_rating_text")
    document = data.get("document")
    book = document.get("name") if isinstance(document, dict) else data.get("document__title")
    record.book = book if isinstance(book, str) else ""
    return record
