"""Plurals and articles. `inflect` does this too, but takes seconds to import."""

import re

# The endings of a singular and of its plural. The first pair that fits is used.
_ENDINGS = (
    ("zombie", "zombies"), ("ixie", "ixies"), ("faerie", "faeries"), ("brownie", "brownies"), ("kelpie", "kelpies"),
    ("genie", "genies"), ("valkyrie", "valkyries"), ("ay", "ays"), ("ey", "eys"), ("oy", "oys"), ("uy", "uys"),
    ("y", "ies"), ("lf", "lves"), ("rf", "rves"), ("thief", "thieves"), ("knife", "knives"), ("ss", "sses"),
    ("ch", "ches"), ("sh", "shes"), ("axe", "axes"), ("x", "xes"), ("pus", "puses"), ("bus", "buses"),
    ("sus", "suses"), ("rus", "ruses"), ("cubus", "cubi"), ("fungus", "fungi"), ("pegasus", "pegasi"),
    ("octopus", "octopi"), ("cyclops", "cyclopes"), ("human", "humans"), ("shaman", "shamans"), ("man", "men"),
    ("mouse", "mice"), ("ox", "oxen"), ("hero", "heroes"), ("larva", "larvae"), ("folk", "folk"), ("drow", "drow"),
)  # fmt: skip
_SOUNDS_AS_A_VOWEL = re.compile(r"(?i)(?!uni[^dmn]|us[eu]|eu|one\b)(?:[aeiou8]|1[18]\b|hour|hon[eo])")


def plural(noun: str) -> str:
    """`Swarm of Bats` as `Swarms of Bats`. It also makes `pushes` of `push`, and `flies` of `fly`."""
    head, of, tail = noun.partition(" of ")
    for one, many in _ENDINGS:
        if head.lower().endswith(one):
            return _ending_in(head, one, many) + of + tail
    return head + ("es" if head.endswith("s") else "s") + of + tail


def singular(noun: str) -> str:
    """`giant rats` as `giant rat`. A singular is left as it is."""
    head, of, tail = noun.partition(" of ")
    for one, many in (*_ENDINGS, ("ss", "ss"), ("us", "us"), ("ops", "ops"), ("", "s")):
        if head.lower().endswith(many) and len(head) > 1:
            return _ending_in(head, many, one) + of + tail
    return noun


def _ending_in(word: str, old: str, new: str) -> str:
    stem = word[: -len(old)]
    return stem + (new.capitalize() if word[len(stem)].isupper() else new)


def article(noun: str) -> str:
    return "an" if _SOUNDS_AS_A_VOWEL.match(noun) else "a"


def an(noun: str) -> str:
    return f"{article(noun)} {noun}"
