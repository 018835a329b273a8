"""Completing a GM line or an action."""

from collections.abc import Sequence

from ledger.language.completion import suggestions as s
from ledger.language.completion import values
from ledger.language.completion.suggestions import Cursor, Noted, Suggestion
from ledger.language.lexicon import ROLL_WORDS, SKILLS
from ledger.language.resolver import NameResolver
from ledger.language.values import choices
from ledger.model.creature import Creature
from ledger.model.declaration import THEN
from ledger.model.vocabulary import Verb
from ledger.model.words import CHANGES, ENDINGS, Word

_FOR_SCRIPTS = ("which", "first", "round", "in-place")  # An export writes these, and a GM hardly ever.


class StepWalker:
    """Walks the words that are already typed. Only a step that is played `now` is held to what is legal."""

    def __init__(self, cursor: Cursor, resolver: NameResolver, now: bool = True) -> None:
        self.scene, self.typed, self.key, self.in_list = cursor
        self.resolver, self.vocabulary, self.now = resolver, resolver.lexicon.vocabulary, now
        self.actor: str | None = None

    def suggestions(self, gm_lines: bool = True) -> list[Suggestion]:
        typed, vocabulary = self.typed, self.vocabulary
        if typed and typed[0].word.startswith("@"):
            typed.popleft()
        if tied := bool(typed) and typed[0].word == THEN:
            typed.popleft()
        if not typed:
            lines = [Suggestion(verb.name, verb.summary) for verb in vocabulary.gm_lines.values()]
            lines += s.described([] if tied else [THEN])
            return [] if self.key else [*self._verbs(), *s.creatures(self.resolver), *(lines if gm_lines else ())]
        if verb := vocabulary.gm_lines.get(typed[0].word):
            typed.popleft()
            return self._gm_line(verb)
        if not vocabulary.action(typed[0].word) and (self.resolver.starts_name(typed) or not self._power()):
            self.actor = self.resolver.take(typed)
            if not typed:
                return [] if self.key else self._verbs()
        if verb := vocabulary.action(typed[0].word):
            typed.popleft()
        elif power := self._power():
            verb = vocabulary.actions[power[1]]
        return self._action(verb) if verb else []

    def words(self, verb: Verb, ruling: bool = False) -> list[Suggestion]:
        """The verb's own words first, then those of the roll being described, and last the rare ones."""
        if self.key:
            return values.of_key(self.scene, self.resolver, verb, self.key, self._owner(verb))
        said = [token.pair[0] + "=" if token.pair else token.word for token in self.typed]
        first = next(iter(verb.words), None)
        if first and first.bare and first.required and not (said or ruling):
            return values.of_key(self.scene, self.resolver, verb, first.name, self._owner(verb))
        side = said[len(said) - said[::-1].index("vs") :] if "vs" in said else None
        found = [] if said or ruling else self._dues(verb)
        found += _unsaid(verb.words, said)
        found += s.creatures(self.resolver) if side == [] and not self.in_list else []
        found += s.described(_roll_words(verb, said, side, ruling))
        shared = verb.every_word[len(verb.words) :]
        seldom = _FOR_SCRIPTS if verb.name in ("effect", "power") else (*_FOR_SCRIPTS, *CHANGES, *ENDINGS)
        found += _unsaid([word for word in shared if word.name not in seldom], said)
        found += s.fallback(_unsaid([word for word in shared if word.name in seldom], said))
        is_action = verb.name in self.vocabulary.actions
        rare = ["outcome="] * verb.rolls + ["force", "reaction"] * is_action + ["self"] * bool(verb.word("drain"))
        rare += ["rolled="] * (not verb.inert and verb.name != "houserule")
        last = [*s.described(rare), *([] if verb.inert else s.options(self.vocabulary))]
        return found + [each for each in (*last, *s.fallback(s.described(["after="]))) if each.text not in said]

    def _power(self) -> tuple[str, str] | None:
        return self.resolver.power(self.actor or self.resolver.state.turn, self.typed[0])

    def _actor(self, verb: Verb) -> str | None:
        """Who would act, if the line does not say."""
        state = self.resolver.state
        holders = {offer.to for offer in state.offers if offer.verb == verb.name}
        return self.actor or ((holders.pop() if len(holders) == 1 else None) if verb.offered else state.turn)

    def _owner(self, verb: Verb) -> Creature | None:
        return self.resolver.state.creatures.get(self._actor(verb) or "")

    def _targets(self, verb: Verb, name: str = "") -> Noted | None:
        """None if the verb, or the power of that name, is not legal now."""
        actor = self._actor(verb)
        return self.scene.legal(actor).get(name or verb.name) if actor and self.now else None

    def _verbs(self) -> list[Suggestion]:
        """One that is not legal as it stands is a fallback, since `bonus` or `reaction` may yet make it so."""
        verbs = sorted(self.vocabulary.actions.values(), key=lambda verb: not verb.offered)
        found = [Suggestion(v.name, v.summary, fallback=self.now and self._targets(v) is None) for v in verbs]
        owner = self._owner(self.vocabulary.actions["act"])
        # A power that is called by a word of the language cannot stand for its verb.
        powers = (
            each for each in values.powers(self.resolver, owner) if each.name.lower() not in self.resolver.lexicon.words
        )
        return found + list(powers)

    def _dues(self, verb: Verb) -> list[Suggestion]:
        due = (each for each in self.resolver.state.due if self.actor in (None, each.to))
        return [s.named(each.about, f"due, DC {each.dc}") for each in due] if verb.name == "save" else []

    def _action(self, verb: Verb) -> list[Suggestion]:
        typed, late = self.typed, verb.has_late_target
        listing = verb.target == "list" and bool(typed) and (self.in_list or typed[-1].word.endswith(","))
        if verb.target == "none" or self.key or (len(typed) != late and not listing):
            return self.words(verb)
        power = self._power() if verb.target == "list" and verb.has_late_target else None
        others = {each: "" for each in self.resolver.state.creatures if late or each != self._actor(verb)}
        tried = self._targets(verb, power[0]) if power else None if late else self._targets(verb)
        targets = s.creatures(self.resolver, {**others, **(tried or {})} if late else tried or others)
        if verb.target == "needed" or listing:
            return targets
        return targets + (s.fallback(self.words(verb)) if late else self.words(verb))

    def _gm_line(self, verb: Verb) -> list[Suggestion]:
        named: list[str] = []
        typed = self.typed
        wanted = {"none": 0, "two": 2, "many": len(self.resolver.ids)}.get(verb.subjects, 1)
        if typed and typed[-1].word.endswith(","):
            wanted += 1
        while wanted and typed and not typed[0].pair:
            named += self.resolver.take_list(typed)
            wanted -= 1
        if self.key or not (wanted or self.in_list):
            self.actor = named[0] if named else None
            return self.words(verb)
        return s.creatures(self.resolver, {each: "" for each in self.resolver.state.creatures if each not in named})


def _roll_words(verb: Verb, said: list[str], side: list[str] | None, ruling: bool) -> list[str]:
    rolling, flags = (verb.rolls, verb.own_flags) if side is None else (verb.opposed, verb.vs_flags)
    said = said if side is None else side
    # Only a contest leaves its skill to the roller.
    skilled = not verb.opposed or verb.word("gives") or set(SKILLS) & set(said)
    words = [word for word in ROLL_WORDS if (ruling or word != "normal") and not (skilled and word in SKILLS)]
    words = [*flags, *([*words, "bonus="] if rolling else [])]
    return ["vs"] * bool(verb.opposed or verb.vs_flags) + [word for word in words if word not in said]


def _unsaid(words: Sequence[Word], said: list[str]) -> list[Suggestion]:
    """How each of these may start, unless the line has it already."""
    written = (
        choices(word) if word.bare else [word.name if word.kind == "flag" or word.optional else f"{word.name}="]
        for word in words
    )
    return s.plain(start for starts in written if not set(starts) & set(said) for start in starts)
