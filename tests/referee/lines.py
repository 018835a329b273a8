"""Just enough of the language to read the generator's lines: whole names, and no forgiveness."""

import re
from dataclasses import dataclass, field, replace

from tests.referee.table import ABILITIES, need

GM_VERBS = {
    "add", "set", "tag", "weapon", "remove", "order", "delay", "next", "damage", "heal", "impose",
    "separate", "fall", "houserule", "roll", "note", "effect",
}  # fmt: skip
TYPES = ("bludgeoning", "piercing", "slashing", "fire", "poison")
CHOICES = ("athletics", "acrobatics", "str", "dex")


@dataclass(frozen=True)
class Side:
    """The words for one roll."""

    faces: tuple = ()  # None stands for `?`
    total: int | None = None
    modes: frozenset = frozenset()
    bonus: str = "0"
    skill: str | None = None
    yields: str | None = None  # `willing` or `undefended`

    def with_word(self, word):
        """This side with one more word, or None if that is not a word for a roll."""
        if re.fullmatch(r"[\d?,]+", word):
            return replace(self, faces=faces(word), total=None)
        if re.fullmatch(r"t-?\d+", word):
            return replace(self, faces=(), total=int(word[1:]))
        if word in ("adv", "dis", "normal"):
            return replace(self, modes=frozenset() if word == "normal" else self.modes | {word})
        if word.startswith("bonus="):
            return replace(self, bonus=word[6:])
        if word in CHOICES:
            return replace(self, skill=word)
        return replace(self, yields=word) if word in ("willing", "undefended") else None


@dataclass
class Line:
    verb: str = ""
    actor: str | None = None
    names: list = field(default_factory=list)  # the target, or those whom a GM line names
    texts: list = field(default_factory=list)
    words: dict = field(default_factory=dict)
    options: dict = field(default_factory=dict)
    own: Side = field(default_factory=Side)
    vs: dict = field(default_factory=dict)  # opponent, or None while it is unnamed -> Side
    rolled: tuple | None = None
    blow: int | None = None  # the step whose concentration save it answers, which a re-run keeps
    numbered_after: int | None = None  # where the numbers of an `add` start, which a re-run keeps

    def copy(self):
        return replace(
            self,
            names=list(self.names),
            texts=list(self.texts),
            words=dict(self.words),
            options=dict(self.options),
            vs=dict(self.vs),
        )


def faces(word):
    return tuple(None if face == "?" else int(face) for face in word.split(","))


def split(text):
    text = re.split(r"(?:^|\s)#(?:\s|$)", text)[0]
    return [word if word[0] == '"' else word.lower() for word in re.findall(r'"[^"]*"|\S+', text)]


def read(words, table):
    line, words = Line(), list(words)
    if actor := table.find(words[0].strip('"')):
        line.actor = actor.id
        del words[0]
    line.verb = words.pop(0)
    if line.verb == "add":
        line.texts.append(words.pop(0).strip('"').title())
    elif line.verb in ("save", "check") and words and words[0].isalpha() and words[0] not in ("adv", "dis"):
        line.words["ability"] = words.pop(0)
    elif line.verb in ("set", "weapon", "tag", "damage", "heal", "remove", "effect"):
        line.names = listed(words.pop(0).strip('"'), table)
    if line.verb in ("weapon", "tag", "damage", "heal", "roll", "note", "effect"):
        line.texts.append(words.pop(0).strip('"'))
    return merge(line, words, table)


def listed(word, table):
    if word.endswith("*"):
        found = [c for c in table.creatures.values() if c.name.lower().startswith(word[:-1])]
    else:
        found = [table.find(name) for name in word.split(",")]
    need(found and all(found), "no such creature")
    return [creature.id for creature in found]


def merge(line, words, table):
    """Put words into a line: its own when it is typed, and a ruling's later."""
    words, opponent, opposing = list(words), None, False
    while words:
        word = words.pop(0)
        key, _, value = word.partition("=")
        side = line.vs[opponent] if opposing else line.own
        if word == "vs":
            opposing, named = True, words and table.find(words[0].strip('"'))
            opponent = named.id if named else None
            del words[: bool(named)]
            if not named and len(line.vs) == 1:
                [opponent] = line.vs
            line.vs.setdefault(opponent, Side())
        elif creature := table.find(word.strip('"')):
            line.names.append(creature.id)
        elif line.verb in ("damage", "heal") and word[0].isdigit():
            line.texts = [word]
        elif line.verb == "damage" and word in TYPES:
            line.words["type"] = word
        elif line.verb == "impose" and not value:
            line.words = {key: line.words[key] for key in line.words.keys() & {"dc"}} | {word: True}
        elif word == "outcome=none":
            line.words.pop("outcome", None)
        elif word[0] == '"':
            line.texts.append(word.strip('"'))
        elif line.verb not in GM_VERBS and (side := side.with_word(word)):
            if opposing:
                line.vs[opponent] = side
            else:
                line.own = side
        elif key == "rolled":
            line.rolled = faces(value)
        elif key in table.options:
            line.options[key] = value
        elif key == "mount":
            need(value == "none" or table.find(value), "no such mount")
            line.words[key] = None if value == "none" else table.find(value).id
        elif key in ABILITIES and value[0] in "+-":
            need(line.verb == "add", "a signed ability reads as a change")
            line.words[key] = str(10 + 2 * int(value))
        else:
            line.words[key] = value or True
    return line
