"""The values that a word of a step may take, here and now."""

from ledger.base.text import quoted
from ledger.dice.notation import DAMAGE_TYPES
from ledger.language import values
from ledger.language.completion import suggestions as s
from ledger.language.completion.suggestions import Scene, Suggestion
from ledger.language.resolver import EVERYDAY, NameResolver
from ledger.library import powers as library
from ledger.library import spells
from ledger.model.creature import Creature
from ledger.model.stats import LASTING
from ledger.model.vocabulary import Verb
from ledger.model.words import Word


def of_key(scene: Scene, resolver: NameResolver, verb: Verb, key: str, owner: Creature | None) -> list[Suggestion]:
    """`owner` is the actor, or the creature that a GM line is about."""
    option = resolver.lexicon.vocabulary.options.get(key)
    word = verb.word(key) or (option.word if option else None)
    if key == "after":
        return [*s.steps(scene), Suggestion("none")]
    if word is None:
        return s.plain(s.KEYS.get(key, ()))
    if key == "from" and word.kind == "text":
        return [s.named(name) for name in scene.sources()]
    return _in_the_fight(resolver, verb, word, owner) + s.plain(_fixed(word))


def powers(resolver: NameResolver, owner: Creature | None, verb: str = "") -> list[Suggestion]:
    """Its own, the house's and the library's. The library's are fallbacks, unless they go with that verb.

    For a caster, so are the spells that are not on its list.
    """
    held = (*(owner.powers if owner else ()), *resolver.lexicon.vocabulary.powers.values())
    edition = resolver.lexicon.vocabulary.edition_under(resolver.state.options)
    entries = [each for each in library.listings(edition.year) if verb or each.name.lower() not in EVERYDAY]
    known = {each.name for each in spells.known_to(owner, edition)} if owner else set()

    def is_offered(entry: library.Listing) -> bool:
        return entry.name in known if known and entry.verb == verb == "cast" else entry.verb == verb

    return [
        *(s.named(power.name) for power in held),
        *(s.named(each.name, each.about)._replace(fallback=not is_offered(each)) for each in entries),
    ]


def _in_the_fight(resolver: NameResolver, verb: Verb, word: Word, owner: Creature | None) -> list[Suggestion]:
    everyone = resolver.state.creatures.values()
    if word.kind == "creature":
        return s.creatures(resolver)
    if word.name in ("with", "weapon"):
        return [s.named(weapon.name, weapon.dice or "") for weapon in (owner.weapons if owner else ())]
    if word.kind == "pool":
        return [s.named(pool.name, f"{pool.left} left") for pool in (owner.pools if owner else ())]
    if word.name == "using":
        return powers(resolver, owner, "act")
    if word.name == "ends":
        return [s.named(effect.name) for each in everyone for effect in each.effects]
    if not word.bare or word.kind != "text":
        return []
    if verb.target == "list":
        return powers(resolver, owner, verb.name)
    if verb.name == "pool":
        return [s.named(pool.name) for pool in (owner.pools if owner else ())]
    if verb.name == "tag":
        return [Suggestion(quoted(tag), "", tag) for each in everyone for tag in each.tags]
    if verb.name == "power" and owner:
        return [s.named(power.name) for power in owner.powers]
    if verb.name == "effect" and owner:
        held = ["concentration"] * bool(resolver.state.concentrating(owner.id))
        return [*(s.named(effect.name, "on it now") for effect in owner.effects), *s.plain([*held, *LASTING])]
    return []


def _fixed(word: Word) -> list[str]:
    if word.kind == "flag":
        return ["yes", "no"]
    found = list(values.choices(word))
    if word.kind == "roll":
        found += ["adv", "dis"]
    elif word.kind == "defences":
        found += [*DAMAGE_TYPES, *values.GROUPS_OF_TYPES]
    if word.name in ("gives", "immune"):
        found += [*LASTING, "prone"]
    return found + ["none"] * word.clearable
