"""The lines that are not steps, and the words of a roll, as help and completion describe them."""

from typing import NamedTuple


class Phrase(NamedTuple):
    usage: str
    summary: str
    example: str


HISTORY = {
    "encounter": Phrase(
        "encounter NAME rules=RULES [seed=N] [dice=table] [OPTION=VALUE...]",
        "Start a fight, which becomes the current one. With dice=table, only a ? is rolled for you.",
        'encounter "The bridge" rules=holds',
    ),
    "use": Phrase("use ENCOUNTER", "Make another encounter the current one.", 'use "The bridge"'),
    "undo": Phrase("undo", "Take back the latest line that wrote. Repeat it to go further back.", "undo"),
    "redo": Phrase("redo", "Bring back what undo took, with its dice.", "redo"),
    "rewind": Phrase(
        "rewind STEP [because REASON]",
        "Take back that step and everything since.",
        "rewind 7",
    ),
    "overrule": Phrase(
        "overrule STEP WORDS [because REASON]",
        "Add words to a step, and re-run the fight from there on the same dice.",
        "overrule 4 vs bonus=+2 because Bo was greased",
    ),
    "replace": Phrase(
        "replace STEP LINE [because REASON]",
        "Swap a step for another, which keeps its dice, and re-run the rest.",
        "replace 4 ana attack bo",
    ),
    "insert": Phrase(
        "insert STEP LINE [because REASON]",
        "Put a forgotten step before that one, and re-run the rest.",
        "insert 4 set bo prone",
    ),
    "void": Phrase("void STEP [because REASON]", "Take a step out, and re-run the rest.", "void 4"),
    "dispute": Phrase(
        "dispute STEP [because REASON]",
        "Record an objection, and play on. Settle it later with uphold or a ruling.",
        "dispute last because Bo was greased",
    ),
    "uphold": Phrase("uphold STEP [because REASON]", "Close a dispute, and let the step stand.", "uphold 4"),
    "restore": Phrase(
        "restore N [because REASON]", "Return to how things stood after operation N of history.", "restore 12"
    ),
    "preview": Phrase(
        "preview LINE",
        "See what a ruling, a rewind or a restore would change, and write nothing.",
        "preview overrule 4 adv",
    ),
}
QUESTIONS = {
    "why": Phrase("why STEP", "Each die, modifier and rule behind a step, and what would change it.", "why last"),
    "odds": Phrase("odds ACTION", "The exact chance of each outcome.", "odds ana grapple bo"),
    "can": Phrase("can [NAME]", "What a creature may do now, with the odds, and why not the rest.", "can bo"),
    "show": Phrase("show [NAME] [--at STEP] [--player]", "The fight as it stands, or one creature's sheet.", "show"),
    "log": Phrase("log [--all] [--player]", "The steps. With --all, the undone and superseded too.", "log"),
    "history": Phrase("history", "Every line that wrote something, numbered for restore.", "history"),
    "help": Phrase("help [WORD]", "How to use a verb, a word, an option or a rule.", "help grapple"),
    "expect": Phrase(
        "expect NAME KEY=VALUE... | step | grip | offers | turn | refused ...",
        "In a script, check that the fight is as you think.",
        "expect bo hp=8 grappled",
    ),
}
LINES = HISTORY | QUESTIONS

WORDS = {
    "dice": Phrase(
        "14 | 14,9 | 14,? | t17",
        "The d20 faces from the table, two with advantage, or a called total. The ledger rolls a ? or a gap.",
        "ana grapple bo 14 vs t11",
    ),
    "vs": Phrase("vs [NAME] WORDS", "What follows is about an opponent's roll.", "ana grapple bo 14 vs 9"),
    "adv": Phrase("adv", "Give that roll advantage.", "ana grapple bo adv 14,9"),
    "dis": Phrase("dis", "Give that roll disadvantage.", "ana grapple bo vs dis"),
    "normal": Phrase("normal", "In overrule, take away the adv and dis that you gave.", "overrule 4 normal"),
    "bonus": Phrase("bonus=DICE", "Add to that roll, on top of the rules.", "ana grapple bo bonus=+1d4"),
    "willing": Phrase("vs willing", "The opponent does not resist.", "ana grapple bo vs willing"),
    "rolled": Phrase("rolled=FACES", "The faces of a step's other dice, in order.", "damage bo 2d6 rolled=4,2"),
    "force": Phrase("force", "Waive whose turn it is, and what the action costs.", "bo escape force"),
    "reaction": Phrase("reaction", "Act out of turn, at the cost of a reaction.", "bo attack ana reaction"),
    "outcome": Phrase(
        "outcome=success|failure", "Decide it yourself. The dice still fall.", "overrule 4 outcome=success"
    ),
    "because": Phrase("because REASON", "Give the reason for a ruling or a dispute.", "void 4 because typo"),
}
