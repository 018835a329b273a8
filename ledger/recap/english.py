"""Articles, plurals and small numbers. Nothing here knows, or guesses, anyone's gender."""

# ruff: noqa: SIM905

import re
from collections.abc import Iterable, Sized
from typing import Literal

from ledger.base.english import article
from ledger.base.text import listed
from ledger.recap import marks

_NUMBERS = "no one two three four five six seven eight nine ten eleven twelve".split()
_ORDINALS = "zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth".split()
# A name that ends in one of these says what a creature is, not who, and so takes "the".
_KINDS = frozenset(
    """aboleth acolyte ankheg ape archer armor assassin bandit basilisk bat bear beast behir berserker boar bodyguard
    arsonist bartender courier courser crossbowman farmer gardener innkeeper merchant monkey sexton swordsman wisp
    bouncer brawler brigand brute bugbear bulette bull camel captain centaur champion chieftain chimera chuul cloaker
    commoner constrictor crab crocodile cube cultist cutpurse darkmantle demon devil dog dragon drake drow druid dryad
    duergar eagle eel elemental elephant elk ettercap ettin fanatic frog gargoyle ghast ghost ghoul giant gladiator
    gnoll goat goblin golem gorilla grick griffon guard hag harpy hawk hippogriff hobgoblin horror horse hound hydra
    hyena imp jailer jelly knight kobold kraken lich lion lizard lizardfolk lurker mage manticore mastiff mephit
    mercenary merrow mimic minotaur monster mound mule mummy noble octopus ogre ooze orc otyugh owl owlbear panther
    pegasus pickpocket pirate pony priest pudding python raider rat roc roper rug sahuagin sailor scorpion scout sentry
    sergeant serpent shark skeleton smuggler snake soldier specter spider spirit sprite spy squid stirge swarm tentacle
    thief thug tiger toad treant troll vampire veteran vine vulture warhorse warrior watchman werewolf wight wolf worg
    worm wraith wrestler wyrmling wyvern zombie""".split()
)
_ARMS = frozenset(
    """axe battleaxe beak blade bow branch cleaver club crossbow cudgel cutlass dagger dart fist flail glaive greataxe
    greatclub greatsword halberd hammer handaxe harpoon hook javelin knife lance longbow longsword mace maul morningstar
    net pike pincer pseudopod quarterstaff rapier rock scimitar shortbow shortsword sickle sling spear staff sword tail
    talon tendril tentacle trident tusk warhammer whip""".split()
)
_STUFF = frozenset("acid ale chalk dust fire grease ice oil poison powder rope salt sand smoke water wine".split())
_PLACES = frozenset("on in under out".split())
_STATES = frozenset("asleep blind deaf drunk afraid dead hidden frozen shaken prone wet sick unseen ablaze".split())
_NOUNS = frozenset("bleed speed seed greed weed bless blessing lightning string spring warding healing".split())


def number(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else f"{count:,}"


def several(count: int, noun: str) -> str:
    return f"{number(count)} {noun}{'s' * (count != 1)}"


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{number(count)} times")


def was(who: Sized) -> str:
    return "were" if len(who) > 1 else "was"


def ordinal(count: int) -> str:
    if count < len(_ORDINALS):
        return _ORDINALS[count]
    return f"{count}{'th' if count % 100 in (11, 12, 13) else {1: 'st', 2: 'nd', 3: 'rd'}.get(count % 10, 'th')}"


def is_kind(name: str) -> bool:
    """Whether it is `Ogre` or `Giant Toad`, and not `Ana`, `Goblin 2` or `Grak the Ogre`."""
    words = name.lower().split()
    plain = all(word.replace("-", "").isalpha() and word not in ("the", "a", "an", "of") for word in words)
    return bool(words) and plain and words[-1] in _KINDS


def stem(name: str) -> str:
    """`Goblin` of `Goblin 2`."""
    head, _, ordinal = name.rpartition(" ")
    return head if head and ordinal.isdigit() else name


def state_of(text: str) -> Literal["being", "doing"] | None:
    """Whether a tag or an effect reads as `was blessed`, as `started raging`, or as neither."""
    words = text.lower().split()
    if words and words[0] in _PLACES and len(words) < 5:
        return "being"
    if len(words) != 1 or not words[0].isalpha() or words[0] in _NOUNS:
        return None
    if words[0].endswith("ing") and len(words[0]) > 5:
        return "doing"
    return "being" if words[0].endswith(("ed", "ible", "less", "ous")) or words[0] in _STATES else None


def thing(name: str) -> str:
    """A weapon or an item in a sentence: `a dagger`, `claws`, `Dawnbringer`."""
    words = name.lower().split() or [""]
    if words[-1].removesuffix("s") in _ARMS and "'" not in name and "of" not in words:
        name = name.lower()
    head = words[words.index("of") - 1] if "of" in words[1:] else words[-1]
    if head in _STUFF and name[:1].islower():
        return marks.typed(name)
    common = name[:1].isascii() and (name[:1].islower() or head in ("potion", "scroll", "flask", "wand", "vial"))
    if not common or re.search("[^s]s$", head) or words[0] in ("a", "an", "the", "his", "her", "their", "its", "some"):
        return marks.typed(name)
    return f"{article(name)} {marks.typed(name)}"


def series(clauses: Iterable[str]) -> str:
    """A list whose items may have an `and` of their own."""
    parts = list(clauses)
    if len(parts) > 1 and any(" and " in marks.ours(part) for part in parts):
        return f"{', '.join(parts[:-1])}, and {parts[-1]}"
    return listed(parts)


def ends_a_sentence(text: str) -> bool:
    """In any script."""
    return text.rstrip("\"”’')」").endswith(tuple(".!?…。！？؟।"))
