"""A character's size, HP, AC, speeds, skills and saves, worked out from its parts."""

from ledger.bestiary.dnd_beyond.parts import ABILITY_IDS, HEAVY, MEDIUM, Data, Parts, definition, figure_of, word
from ledger.bestiary.foundry.document import dig
from ledger.bestiary.values import ABILITY_NAMES, mappings, whole
from ledger.model.stats import ALL_SKILLS, SIZES

# The site's numbers for the skills, from 2 up, for the ways to move, from 1 up, and for the sizes, from 2 up.
_SKILLS = """
athletics acrobatics sleight-of-hand stealth arcana history investigation nature religion animal-handling insight
medicine perception survival deception intimidation performance persuasion
"""
_SKILL_IDS = {skill: number for number, skill in enumerate(_SKILLS.split(), 2)}
_MODES = {"walk": "walking", "burrow": "burrowing", "climb": "climbing", "fly": "flying", "swim": "swimming"}
_SIZES = {str(number): size for number, size in enumerate(SIZES, 2)}
# And for the kinds of value that a player may customize.
_OWN_AC, _AC_BONUSES, OFF_HAND = 1, (2, 3), 18
_SKILL_BONUSES, _SKILL_TRAINING, _SKILL_ABILITY = (24, 25), 26, 27
_SAVE_BONUSES, _SAVE_TRAINING = (39, 40), 41
_HALVES_OF_PB = {2: 1, 3: 2, 4: 4}
_SPELL_ATTACKS = ("spell-attacks", "ranged-spell-attacks")


def size(hero: Parts) -> object:
    """A species that may be Small or Medium has the player's choice as a modifier."""
    chosen = [word(each, "subtype") for each in hero.each("size", *SIZES)]
    return next(iter(chosen), None) or dig(hero.data, "race.size") or _SIZES.get(str(dig(hero.data, "race.sizeid")))


def hit_points(hero: Parts) -> int:
    base = whole(hero.data.get("overridehitpoints") or 0, "overrideHitPoints")
    per_level = sum(figure_of(each) * hero.levels_of(each) for each in hero.each("bonus", "hit-points-per-level"))
    built = whole(hero.data["basehitpoints"], "baseHitPoints") + hero.level * hero.mods["con"] + per_level
    more = whole(hero.data.get("bonushitpoints") or 0, "bonusHitPoints") + hero.bonus("hit-points")
    return base or built + more


def armor_class(hero: Parts) -> int:
    natural, bare = _natural_armor(hero), hero.bonus("unarmored-armor-class")
    most_dex = max([2, *hero.figures("set", "ac-max-dex-armored-modifier", "ac-max-dex-modifier")])
    in_armor, two_weapons = hero.bonus("armored-armor-class"), hero.bonus("dual-wield-armor-class")
    dex = hero.mods["dex"]
    if hero.armor:
        allowed = {MEDIUM: min(dex, most_dex), HEAVY: 0}.get(word(hero.armor, "armortypeid"), dex)
        worn = whole(hero.armor.get("armorclass"), "an armor's AC") + allowed + in_armor
        # A hide counts under armor that is worse, but training does not.
        base = max([worn, *(figure for figure, given in natural if _is_from(hero, given, "race"))])
    else:
        base = max([10 + dex, *(figure for figure, _ in natural)]) + bare
    base += max((whole(each.get("armorclass"), "a shield's AC") for each in hero.shields), default=0)
    if any(item.get("equipped") and any(hero.customized(OFF_HAND, of=item.get("id", ""))) for item in hero.items):
        base += two_weapons
    total = base + hero.bonus("armor-class") + sum(hero.custom_figures(*_AC_BONUSES))
    return next(iter(hero.custom_figures(_OWN_AC)), total)


def _natural_armor(hero: Parts) -> list[tuple[int, Data]]:
    """The AC from each hide or unarmored defence. They do not add up, and a monk's allows no shield."""
    found = [(figure_of(each), each) for each in hero.each("set", "minimum-base-armor")]
    limits = [(each, 0) for each in hero.each("ignore", "unarmored-dex-ac-bonus")]
    limits += [(each, figure_of(each)) for each in hero.each("set", "ac-max-dex-modifier")]
    for given in hero.each("set", "unarmored-armor-class", allowed="."):
        own = [most for each, most in limits if each.get("componentid") == given.get("componentid")]
        dex = 0 if 0 in own else min([hero.mods["dex"], *own])
        if not (hero.shields and ABILITY_IDS.get(word(given, "statid")) == "wis"):
            found.append((10 + dex + hero.worth(given), given))
    return found


def _is_from(hero: Parts, given: Data, group: str) -> bool:
    return any(each is given for each in mappings(dig(hero.data, f"modifiers.{group}"), "modifiers"))


def speeds(hero: Parts) -> dict[str, int]:
    heavy = hero.armor if hero.armor and word(hero.armor, "armortypeid") == HEAVY else None
    allowed = "already higher" if heavy else "already higher|(?:n.t|not) wearing heavy armor"
    unarmored = hero.bonus("unarmored-movement", allowed=".")
    more = hero.bonus("speed", allowed=allowed) + (0 if hero.armor or hero.shields else unarmored)
    too_heavy = heavy and whole(heavy.get("strengthrequirement") or 0, "strengthRequirement") > hero.scores["str"]
    if not hero.each("ignore", "heavy-armor-speed-reduction") and too_heavy:
        more -= 10
    found: dict[str, int] = {}
    for number, (mode, moving) in enumerate(_MODES.items(), 1):
        # One with no figure is as fast as it walks.
        innate = [
            each or found.get("walk", 0) for each in hero.figures("set", f"innate-speed-{moving}", allowed=allowed)
        ]
        base = max([whole(dig(hero.data, f"race.weightspeeds.normal.{mode}") or 0, "the species' speed"), *innate])
        faster = more + hero.bonus(f"speed-{moving}", allowed=allowed)
        custom = mappings(hero.data.get("customspeeds"), "customSpeeds")
        typed = [each["distance"] for each in custom if each.get("movementid") == number and each.get("distance")]
        found[mode] = whole(typed[0], "customSpeeds") if typed else max(base + faster, 0) if base else 0
    return found


def skill(hero: Parts, name: str) -> int:
    number = _SKILL_IDS[name]
    chosen = [ABILITY_IDS.get(str(each)) for each in hero.customized(_SKILL_ABILITY, of=number)]
    ability = next(filter(None, chosen), ALL_SKILLS[name])
    subjects = (name, "ability-checks", "skill-checks", f"{ABILITY_NAMES[ability]}-ability-checks")
    kinds = {"expertise": 2 * hero.pb, "twice-proficiency": 2 * hero.pb, "proficiency": hero.pb}
    kinds |= {"half-proficiency-round-up": (hero.pb + 1) // 2, "half-proficiency": hero.pb // 2}
    training = max((figure for kind, figure in kinds.items() if hero.each(kind, *subjects)), default=0)
    for each in hero.custom_figures(_SKILL_TRAINING, of=number):
        training = hero.pb * _HALVES_OF_PB.get(each, 0) // 2
    return hero.mods[ability] + training + hero.bonus(*subjects) + sum(hero.custom_figures(*_SKILL_BONUSES, of=number))


def save(hero: Parts, number: str, ability: str) -> int:
    subjects = (f"{ABILITY_NAMES[ability]}-saving-throws", "saving-throws")
    # Only the first class trains saves, though the service lists those of every class.
    later = {
        word(feature, "id")
        for each in hero.classes
        if each.get("isstartingclass") is False
        for feature in map(definition, mappings(each.get("classfeatures"), "classFeatures"))
        if feature.get("name") == "Proficiencies" or str(feature.get("name")).startswith("Core ")
    }
    trained = any(word(each, "componentid") not in later for each in hero.each("proficiency", *subjects))
    training = hero.pb * trained
    for each in hero.custom_figures(_SAVE_TRAINING, of=number):
        training = hero.pb * _HALVES_OF_PB.get(each, 0) // 2
    return hero.mods[ability] + training + hero.bonus(*subjects) + sum(hero.custom_figures(*_SAVE_BONUSES, of=number))


def casting_ability(held: Data) -> str:
    ids = (str(dig(held, f"{part}.spellcastingabilityid")) for part in ("subclassdefinition", "definition"))
    return next(filter(None, map(ABILITY_IDS.get, ids)), "")


def spellcasting(hero: Parts) -> dict[str, object]:
    """That of the highest class that casts."""
    for each in sorted(hero.classes, key=hero.levels_in, reverse=True):
        if ability := casting_ability(each):
            base, name = hero.pb + hero.mods[ability], word(definition(each), "name")
            dc = 8 + base + hero.bonus("spell-save-dc", f"{name}-spell-save-dc")
            return {
                "caster": ability,
                "spell-dc": dc,
                "spell-hit": base + hero.bonus(*_SPELL_ATTACKS, f"{name}-spell-attacks"),
            }
    return {}
