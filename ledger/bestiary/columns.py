"""What people call a sheet's columns, and a row under them as a record."""

import re
from collections.abc import Sequence

from ledger.bestiary import actions, markup, party, text, values
from ledger.bestiary.actions import ActionText, Section
from ledger.bestiary.prose import passages
from ledger.bestiary.record import Record
from ledger.bestiary.values import ABILITY_NAMES, Unreadable, is_empty, whole
from ledger.model.activity import Activity
from ledger.model.stats import ABILITIES, ALL_SKILLS, SKILLS

# Each field's headers, without case or punctuation. Of several in a sheet, the earliest with a value counts.
_HEADERS = {
    "name": "character name monster creature npc enemy title",
    "pc": "pc ispc playercharacter isplayer pcnpc pcornpc player playername playedby",
    "class": "class classes classlevel classandlevel classlevels",
    "subclass": "subclass archetype",
    "level": "level lvl levels",
    "slots": "spellslots slots",
    "size": "size sizecategory",
    "type": "type meta sizetype sizeandtype",
    "ac": "ac armorclass armourclass acnumber acvalue armorclassvalue armorclass0value baseac armor armour",
    "hp": "maxhp hpmax maxhitpoints hitpointmaximum hp hitpoints hpnumber hpvalue avghp averagehp hpavg"
    " hpaverage averagehitpoints health",
    "hit-dice": "hitpointsroll hpformula hpdice",
    "speed": "speed speeds movement move speedft",
    "walk": "speedwalk walkspeed walkingspeed walk walking groundspeed landspeed basespeed speedbase speedbasenumber",
    "fly": "speedfly flyspeed flyingspeed fly flying flies flight canfly hasflight",
    "swim": "speedswim swimspeed swimmingspeed swim swimming swims canswim",
    "climb": "speedclimb climbspeed climbingspeed climb",
    "burrow": "speedburrow burrowspeed burrowingspeed burrow",
    "hover": "speedhover hover hovers canhover",
    "skills": "skills skill skillbonuses skillproficiencies",
    "saves": "savingthrows saves savthrows savethrows savingthrow savethrow save saveproficiencies savebonuses",
    "immunities": "conditionimmunities conditionimmunity conditionimmune condimmunities conditionsimmune"
    " immunities immunity immune immuneto",
    "immune": "damageimmunities damageimmunity damageimmune dmgimmunities",
    "resist": "damageresistances damageresistance resistances resistance resist resists dmgresistances",
    "vulnerable": "damagevulnerabilities damagevulnerability vulnerabilities vulnerability vulnerable",
    "spell-dc": "spelldc spellsavedc",
    "spell-hit": "spellattack spellattackbonus spellhit spelltohit",
    "trait": "traits specialabilities specialtraits",
    "bonus action": "bonusactions",
    "reaction": "reactions",
    "legendary action": "legendaryactions",
    "ungrappleable": "ungrappleable grappleimmune immunetograpple immunetograppled grappleimmunity",
    "cr": "cr challenge challengerating",
    "pb": "pb proficiencybonus profbonus proficiency prof",
    "attacks": "numberofattacks numattacks attackcount attacksperround multiattackcount multiattack",
    "actions": "actions attacks action weapons",
    "block": "fulltext statblock",
}
for _skill in ALL_SKILLS:
    _HEADERS[_skill] = "{0} skill{0} skills{0} {0}bonus {0}mod {0}skill".format(_skill.replace("-", ""))
for _short, _long in ABILITY_NAMES.items():
    for _field, _forms in {
        "": "{0} {0}score",
        "-mod": "{0}mod {0}modifier {0}bonus",
        "-save": "{0}save {0}sav {0}savingthrow save{0} saves{0} savingthrow{0} savingthrows{0}",
    }.items():
        _HEADERS[_short + _field] = f"{_forms.format(_short)} {_forms.format(_long)}"
_FIELDS = {header: (field, rank) for field, headers in _HEADERS.items() for rank, header in enumerate(headers.split())}
HEADERS = frozenset(_FIELDS)
_AFFIX = re.compile("^(?:creature|monster|character|npc|abilityscores|abilities|attributes|stats?)|(?:json|list|text)$")
_WEAPON = re.compile(r"(?:attack|weapon)(\d?)(name|bonus|tohit|hit|mod|modifier|damage|dmg|)|()(tohit|damage|dmg)")
_WEAPON_PARTS = {"": "name", "name": "name", "damage": "damage", "dmg": "damage"}
_SECTIONS: tuple[Section, ...] = ("trait", "bonus action", "reaction", "legendary action")
OTHER_GAMES = {
    "fort",
    "fortitude",
    "reflex",
    "touchac",
    "flatfooted",
    "flatfootedac",
    "cmd",
    "cmb",
    "bab",
    "thac0",
}


def bare(header: str) -> str:
    """`Speed (ft.)`, `speed_ft` and `SPEED` as they are looked up; `Speed (fly)` keeps its remark."""
    header = values.plain(header[:80]).lower()
    header = re.sub(r"[(\[](?:ft\.?|feet|avg\.?|average|score|ac|hp|cr|xp|total)[)\]]|[ _]ft\.?$", "", header)
    return re.sub(r"[\W_]+", "", header)


def field_of(header: str) -> tuple[str, int] | None:
    """The field that a header names, and the header's rank among that field's."""
    word = bare(header)
    if known := _FIELDS.get(word) or _FIELDS.get(_AFFIX.sub("", word)):
        return known
    if weapon := _WEAPON.fullmatch(word):
        return f"weapon{weapon[1] or 1}-{_WEAPON_PARTS.get(weapon[2] or weapon[4] or '', 'hit')}", 0
    return None


class Columns:
    def __init__(self, headers: Sequence[str]) -> None:
        self.headers = [" ".join(header.split()) for header in headers]
        known = [(named, at) for at, header in enumerate(headers) if (named := field_of(header))]
        self.places: dict[str, list[int]] = {}
        for (field, _), at in sorted(known):
            self.places.setdefault(field, []).append(at)
        self.ranks = {at: rank for (_, rank), at in known}
        self.modifiers = False
        # A column called PC holds names if no other does.
        self.pc = next((at for at in self.places.get("pc", ()) if bare(headers[at]) in ("pc", "playercharacter")), None)
        if self.pc is not None:
            self.places.setdefault("name", [self.pc])

    @property
    def stats(self) -> int:
        """How many of its columns are stats, which is what marks a table of creatures."""
        stat_fields = ("ac", "hp", "cr", "level", *ABILITIES, *(f"{ability}-mod" for ability in ABILITIES), *SKILLS)
        return sum(field in self.places for field in stat_fields)

    @property
    def unused(self) -> list[str]:
        used = {at for places in self.places.values() for at in places}
        used -= set(self.places.get("name", [])[1:])  # Of `Name` and `Character`, one may be the player's.
        return [header for at, header in enumerate(self.headers) if header and at not in used]

    def name(self, row: Sequence[object]) -> object:
        cells = (row[at] for at in self.places["name"] if at < len(row))
        return markup.unmarked(next((cell for cell in cells if str(cell or "").strip()), ""))

    def notice_names(self, rows: Sequence[Sequence[object]]) -> None:
        """A PC column of names, and not of yes and no, beats Name, which is then the player's."""
        at, names = self.pc, self.places["name"]
        cells = [row[at] for row in rows if at is not None and at < len(row)]
        if at is not None and self.ranks[names[0]] and None in map(party.answer, cells):
            self.places["name"] = list(dict.fromkeys([at, *names]))

    def notice_modifiers(self, rows: Sequence[Sequence[object]]) -> None:
        """A spreadsheet drops the plus sign, so only a whole column shows that it holds modifiers."""
        places = [at for ability in ABILITIES for at in self.places.get(ability, ())]
        cells = {values.plain(str(row[at])[:20]) for row in rows for at in places if at < len(row)}
        numbers = [cell for cell in cells if re.fullmatch(r"[+-]?\d+", cell)]
        signed = any(cell[0] in "+-" for cell in numbers)
        self.modifiers = signed and all(cell[0] in "+-" or int(cell) < 10 for cell in numbers)

    def record(self, row: Sequence[object]) -> Record:
        record = Record(scores_optional=True)
        for field, places in self.places.items():
            filled = [at for at in places if at < len(row) and not is_empty(row[at])]
            at = (filled or places)[0]
            if any(self.ranks[other] == self.ranks[at] and row[other] != row[at] for other in filled):
                raise Unreadable(f"two columns are called {self.headers[at]}, and they differ")
            if self.modifiers and field in ABILITIES:
                field += "-mod"
            record.put(field, row[at] if filled else None, self.headers[at])
        if not any(record.has(field) for field in record.fields if field not in ("name", "pc")):
            raise Unreadable("it has no stats")
        _fill_from_block(record)
        _read_actions(record)
        party.read(record, bare(self.headers[self.places["name"][0]]).startswith("character"))
        return record


def _fill_from_block(record: Record) -> None:
    """Some sheets keep the whole stat block in a cell. It has the actions that the columns lack."""
    block = record.fields.get("block")
    for found in text.find(block) if isinstance(block, str) else ():
        try:
            printed = found.read()
        except Unreadable:
            record.assumed.append(f"no weapons ({record.labels['block']} could not be read)")
            return
        for field in printed.fields:
            if not record.has(field):
                record.put(field, *printed.given(field))
        record.actions = printed.actions
        return


def _read_actions(record: Record) -> None:
    found = record.actions
    in_block = bool(found)
    if record.has("attacks") and not re.fullmatch(r"[\d.]+", str(record.fields["attacks"]).strip()):
        told = record.fields.pop("attacks")
        if values.truth(told) is not False:
            found.append(ActionText("Multiattack", str(told)))
    if record.has("actions"):
        cell, label = record.given("actions")
        if re.fullmatch(r"[\d.]+", str(cell).strip()):
            record.put("attacks", cell, label)
        else:
            found += _actions_in(cell, label, record)
    for slot in sorted({field[:7] for field in record.fields if field.startswith("weapon")}):
        name, hit, damage = (f"{slot}-{part}" for part in ("name", "hit", "damage"))
        if record.has(hit) or record.has(damage):
            called = str(record.fields[name]) if record.has(name) else "Attack"
            bonus = whole(*record.given(hit), -20, 100) if record.has(hit) else None
            if bonus is None:
                record.assumed.append(f"{called} hits with the Str modifier")
            dice = _dice(str(record.fields[damage]), called, record) if record.has(damage) else None
            kind = actions.guessed_kind(called, False, record.assumed)
            found.append(ActionText(called, "", Activity.weapon(called, kind, bonus, dice, "bow" in called.lower())))
        elif record.has(name):
            found += _actions_in(*record.given(name), record)
    for section in _SECTIONS:
        # A column of yes and no, or of counts, holds no text.
        if not in_block and len(prose := str(record.fields.get(section))) > 5:
            found += _passages(prose, section)


def _dice(cell: str, name: str, record: Record) -> str | None:
    """`2d6+3`, or `10 (2d6+3) slashing damage`."""
    cell = values.plain(cell[:200]).lower()
    words = re.search(r"[ a-z]{4,}$", cell)
    dice = re.sub(r"^\d+ ?\((.*)\)$", r"\1", cell[: words.start()] if words else cell)
    kind = words[0].removesuffix("damage").strip() if words else ""
    return actions.dice(f"({dice}) [{kind}]", name, record.assumed)


def _actions_in(cell: object, label: str, record: Record) -> list[ActionText]:
    found = _passages(str(cell), "action")
    if not any(re.search(r"\d", action.text) for action in found):
        record.assumed.append(f"no weapons (no attack was found under {label})")
    return found


def _passages(cell: str, section: Section) -> list[ActionText]:
    written = "\n".join(markup.lines(cell))
    # A list of actions that a script dumped into the cell.
    written = re.sub(r"""[\[{,\s]{0,9}["']name["']: ["']""", "\n", written)
    written = re.sub(r"""["'], ["']desc["']: ["']""", ". ", written)
    written = re.sub(r"""["'](?:, ["']\w{1,40}["']: [^\n]*+|\}\]?$|\}(?=\n))""", "", written)
    return [ActionText(name, body, section=section) for name, body in passages.split(written)]
