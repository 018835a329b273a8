"""Replies from the Open5e API, versions 1 and 2, and the fixtures in its repository."""

from typing import Any

from ledger.base.refusal import Refusal
from ledger.bestiary import json_text, srd_database, values
from ledger.bestiary.record import Record, RecordIndex
from ledger.bestiary.values import ABILITY_NAMES, Unreadable, mapping
from ledger.dice.notation import PHYSICAL
from ledger.model.stats import ALL_SKILLS

FORMAT = "Open5e"
_NONMAGICAL = {"resist": "nonmagical_attack_resistance", "immune": "nonmagical_attack_immunity"}


def knows(data: dict[str, Any]) -> bool:
    return srd_database.is_stat_block(data) and bool({"strength", "dexterity", "ability_scores"} & data.keys())


def read(data: dict[str, Any]) -> Record:
    data = data | {key.removesuffix("_json"): _unpacked(data[key], key) for key in data if key.endswith("_json")}
    record = srd_database.shared_fields(data)
    if "ability_scores" in data:
        record.take(mapping(data["ability_scores"], "ability_scores"), **ABILITY_NAMES)
        defences = mapping(data.get("resistances_and_immunities"), "resistances_and_immunities")
        _put_defences(defences, record)
        record.take(data, skills="skill_bonuses", saves="saving_throws")
    else:
        saves = {name: data[f"{name}_save"] for name in ABILITY_NAMES.values() if f"{name}_save" in data}
        record.put("saves", saves, "the saves")
        # The files that Open5e grew from give each skill a key of its own.
        record.put("skills", {skill: data.get(skill.replace("-", "_")) for skill in ALL_SKILLS}, "the skills")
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


def _unpacked(value: object, key: str) -> object:
    """The fixtures of version 1 keep each list as a string of JSON."""
    if not isinstance(value, str) or not value.strip():
        return value
    try:
        return json_text.parse(value, key)[0]
    except (Refusal, IndexError):
        raise Unreadable(f"{key} is not valid JSON") from None


def _put_defences(data: dict[str, Any], record: Record) -> None:
    """The lists have lost such words as "from nonmagical attacks", which the text or a flag beside them keeps."""
    for field, key in srd_database.DEFENCES.items():
        record.take(data, **{field: f"{key}_display" if data.get(f"{key}_display") else key})
        listing = record.fields.get(field)
        if data.get(_NONMAGICAL.get(field, "")) is True and isinstance(listing, list):
            others = [each for each in listing if values.prose(each, key) not in PHYSICAL]
            record.put(field, [*others, "nonmagical attacks"], key)


def is_part(data: dict[str, Any]) -> bool:
    """In the fixtures of version 2, a creature's actions and traits are records of other files."""
    return str(data.get("model")).startswith("api_v2.creature") and "parent" in _fields(data)


def keep_part(data: dict[str, Any], index: RecordIndex) -> None:
    section = {"api_v2.creatureaction": "actions", "api_v2.creaturetrait": "traits"}.get(str(data.get("model")))
    if section and is_part(data):
        index.parts.setdefault((str(data["fields"]["parent"]), section), {})[str(data.get("pk"))] = data["fields"]


def is_fixture(data: dict[str, Any]) -> bool:
    return data.get("model") == "api_v2.creature" and bool(_fields(data))


def _fields(data: dict[str, Any]) -> dict[str, Any]:
    fields = data.get("fields")
    return fields if isinstance(fields, dict) else {}


def read_fixture(data: dict[str, Any], index: RecordIndex) -> Record:
    def named(prefix: str) -> dict[str, Any]:
        return {key.removeprefix(prefix): value for key, value in fields.items() if key.startswith(prefix)}

    fields = _fields(data)
    parts = {each: list(index.parts.get((str(data.get("pk")), each), {}).values()) for each in ("actions", "traits")}
    reply = {
        "ability_scores": named("ability_score_"),
        "saving_throws": named("saving_throw_"),
        "skill_bonuses": named("skill_bonus_"),
        "resistances_and_immunities": fields,
        "speed": {mode: fields.get(mode) for mode in ("fly", "swim", "climb", "burrow", "hover", "unit")}
        | {"walk": fields.get("walk") or 0},
        "cr": fields.get("challenge_rating_decimal"),
    }
    record = read(fields | parts | reply)
    if not any(each.section == "action" for each in record.actions):
        record.assumed.append("no actions (load Open5e's CreatureAction.json and CreatureTrait.json with this file)")
    return record
