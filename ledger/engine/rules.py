"""The rules that every ruleset shares. No rulebook states them, so all are our reading."""

from ledger.model.vocabulary import Rule

CORE_RULES = (
    Rule("core.modifier", "Modifiers", "", "Take 10 from a score, halve it and round down."),
    Rule(
        "core.advantage", "Advantage", "",
        "With advantage the higher of two d20s counts, and with disadvantage the lower. More sources add "
        "nothing, and a single one of the other kind cancels them all.",
    ),
    Rule(
        "core.contest", "Contests", "",
        "Each side rolls once, and a natural 1 or 20 is just a number. Someone willing or incapacitated "
        "loses without rolling, by a margin of 0; if that goes for every opponent, the actor does not roll.",
    ),
    Rule(
        "core.turn", "Turns", "",
        "Once there is an order, a creature acts on its own turn, with the actions it has. Until then "
        "nothing is counted, so one grapple can be settled on its own.",
    ),
    Rule(
        "core.reaction", "Reactions", "",
        "Everyone begins with one reaction and gets it back as their turn starts. An action marked "
        "reaction may come at any time, and costs only that.",
    ),
    Rule(
        "core.offer", "Offers", "",
        "Where a creature may answer, the ledger opens an offer and plays on. It lapses on next, on any "
        "action but an offer, a save or a check, or once it is illegal. Taking one closes the taker's others.",
    ),
    Rule(
        "core.grip", "Grips", "",
        "A grip goes from one creature to another, and conditions and speed follow from it. Nobody targets "
        "themselves, and the ungrappleable cannot be gripped.",
    ),
    Rule(
        "core.down", "Going down", "",
        "At 0 HP a creature is incapacitated until healed. It has no speed, can only make saves, and fails "
        "those of Str and Dex outright. Whether it dies is for the GM to say.",
    ),
    Rule(
        "core.attack", "Attacks", "",
        "An attack hits if it meets the AC. A natural 20 hits and a natural 1 misses regardless, and the GM "
        "adds any critical damage. The prone attack at disadvantage. A spell's attack is free in the turn "
        "it was cast, and ignores limits on weapons.",
    ),
    Rule(
        "core.save", "Saves and checks", "",
        "They are free, may come at any time, and pass by meeting the DC. A save's damage lands on a "
        "failure; with half, half of it lands on a success.",
    ),
    Rule(
        "core.walk", "Walking and standing", "",
        "Both need some speed, and a walk needs the movement. A mount may also walk its own speed on its "
        "rider's turn.",
    ),
)  # fmt: skip
