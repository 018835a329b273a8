"""A character from D&D Beyond's character service, which sends the parts of a sheet and none of its totals."""

from typing import Any

from ledger.bestiary.dnd_beyond import powers, totals
from ledger.bestiary.dnd_beyond.parts import ABILITY_IDS, Parts, word
from ledger.bestiary.dnd_beyond.weapons import Arms
from ledger.bestiary.record import Record
from ledger.bestiary.values import whole
from ledger.model.stats import ALL_SKILLS

FORMAT = "D&D Beyond"
_DEFENCES = {"resist": "resistance", "immunities": "immunity", "vulnerable": "vulnerability"}


def knows(data: dict[str, Any]) -> bool:
    return "basehitpoints" in data and isinstance(data.get("stats"), list)


def read(data: dict[str, Any]) -> Record:
    hero, record = Parts(data), Record()
    hp, speeds = totals.hit_points(hero), totals.speeds(hero)
    fields = {
        **hero.scores,
        "pc": True,
        "pb": hero.pb,
        "size": totals.size(hero),
        "ac": totals.armor_class(hero),
        "speed": speeds if speeds["walk"] else None,
        "skills": {skill: f"{totals.skill(hero, skill):+}" for skill in ALL_SKILLS},
        "saves": {ability: f"{totals.save(hero, number, ability):+}" for number, ability in ABILITY_IDS.items()},
        "attacks": 1 + max(hero.figures("set", "extra-attacks", allowed="."), default=0),
        "evasion": bool(hero.feature("Evasion")) or None,
        **totals.spellcasting(hero),
    }
    for field, kind in _DEFENCES.items():
        fields[field] = "; ".join(sorted({word(each, "subtype").replace("-", " ") for each in hero.each(kind)}))
    for field, value in fields.items():
        record.put(field, value)
    record.put("hp", hp, "the hit points")
    character = powers.start(hero)
    character.weapons += Arms(hero, character, record.assumed).all()
    powers.Powers(hero, character).read()
    character.note_wounds(hp - whole(data.get("removedhitpoints") or 0, "removedHitPoints"), hp)
    record.finish, record.book = character.complete, f"{character.year} rules"
    return record
