"""The rules that every ruleset shares. No rulebook states them, so all are our reading."""

from ledger.model.vocabulary import Option, Rule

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
        "those of Str and Dex outright. Whether one that is no pc dies is for the GM to say.",
    ),
    Rule(
        "core.attack", "Attacks", "",
        "An attack hits if it meets the AC. A natural 20 hits and a natural 1 misses regardless. "
        "The prone attack at disadvantage. A spell's attack is free in the turn "
        "it was cast, and ignores limits on weapons.",
    ),
    Rule(
        "core.save", "Saves and checks", "",
        "They are free, may come at any time, and pass by meeting the DC. Cover adds to a Dex save. A save's "
        "damage lands on a failure; with half, half of it lands on a success.",
    ),
    Rule(
        "core.walk", "Walking and standing", "",
        "Both need some speed, and a walk needs the movement. A mount may also walk its own speed on its "
        "rider's turn.",
    ),
    Rule(
        "core.underwater", "Under water", "",
        "Whatever is under water resists fire. Its weapon attacks have disadvantage, but for a swimmer's in melee and "
        "those that the edition spares: in 2014 daggers, spears, crossbows and the like, and in 2024 piercing ones "
        "in melee.",
    ),
    Rule(
        "core.cause", "Causes", "",
        "A step that is tied to an earlier one holds only while that one comes out as it did. Otherwise it lapses: it "
        "stays in the log, dice and all, but does nothing until its cause returns.",
    ),
    Rule(
        "core.cost", "Bonus and free actions", "",
        "A turn has one bonus action, which takes the place of the usual cost but keeps any once-a-turn limit. "
        "Something free costs nothing, has no such limit, and may come at any time.",
    ),
    Rule(
        "core.power", "What an action does", "",
        "An attack must hit to do anything. It then deals its damage, and the rest hangs on any save. With "
        "no attack roll, the damage hangs on the save too. Dice are rolled once for all the targets.",
    ),
    Rule(
        "core.damage", "Types and defences", "",
        "Each type in a blow is halved for a save, halved for resistance and doubled for vulnerability, rounding down "
        "each time. Temporary HP go first, and a new lot replaces the old only if it is higher.",
    ),
    Rule(
        "core.critical", "Criticals", "",
        "A hit is critical by the GM's word, from close by on the paralyzed or unconscious, or on a natural 20. "
        "The ledger then doubles its dice, except those that hang on a save.",
    ),
    Rule(
        "core.dying", "Dying", "",
        "A pc who drops lies unconscious, and saves against 10 each turn: three passes make it stable, and "
        "three failures dead. On a 20 it wakes with 1 HP; a 1 fails twice. A blow is a failure, or two if critical, "
        "and kills if it goes past 0 by the maximum HP.",
    ),
    Rule(
        "core.effect", "Effects", "",
        "An effect lasts until the first of its endings. Two of one name count once, and a new one replaces an old one "
        "from the same source. A creature concentrates on one thing at a time, and not while incapacitated.",
    ),
    Rule(
        "core.condition", "Conditions", "",
        "Some effects are conditions, and the name alone brings their modifiers. A creature that is immune to one "
        "does not gain it, and is not hindered by one that it had. The incapacitated take no action, but may move.",
    ),
    Rule(
        "core.trigger", "Triggers", "",
        "An effect or a trait may wait for an event, such as a hit on its bearer. It then takes effect after the "
        "step's own results, once for each such event. If it has a save, that falls due.",
    ),
    Rule(
        "core.class", "Classes and levels", "",
        "A class gives the proficiency bonus, hit dice, slots, saves and features of its level, but no HP or AC, and "
        "nothing that a player chooses. A stat on the line beats it. A level gained gives back nothing that was spent.",
    ),
    Rule(
        "core.amend", "Features that change an action", "",
        "Its words go on top of the action's, and the line's on top of both. One that is a choice is named in using=. "
        "Any other applies by itself, but adds nothing to a number that the table has called.",
    ),
    Rule(
        "core.slot", "Spell slots", "",
        "A spell takes a free use if it has one, and otherwise the lowest slot that is left and will do, a pact slot "
        "first. Its dice, rays and targets follow the slot, and a cantrip's follow its caster's level. A creature with "
        "no slots casts freely.",
    ),
    Rule(
        "core.rest", "Rests", "",
        "In a short rest, an hour passes and hit dice may be spent. In a long one, eight pass, and HP, pools and a "
        "drained maximum come back, with one level of exhaustion gone. So do half the hit dice, or in 2024 all.",
    ),
    Rule(
        "core.exhaustion", "Exhaustion", "",
        "In 2014 its levels give disadvantage on checks, half speed, disadvantage on attacks and saves, half the HP "
        "maximum, and no speed. In 2024 each takes 2 from every d20 roll and 5 ft from speed. The sixth is death.",
    ),
    Rule(
        "core.surprise", "Surprise", "",
        "In 2014 the surprised can spend nothing, and cannot react, until their first turn is over. In 2024 they have "
        "disadvantage on initiative.",
    ),
    Rule(
        "core.pool", "Pools", "",
        "An action spends from its pool whether or not it works, but what adds to a hit is spent only on a hit. With "
        "too little left, it is refused. Nothing is counted for a pool that was never stated.",
    ),
    Rule(
        "core.recharge", "Recharging", "",
        "While such a power is spent, a d6 falls due as each of its owner's turns starts. The ledger rolls it if the "
        "power is tried, or the turn ends, first. A try that fails costs nothing.",
    ),
    Rule(
        "core.legendary", "Legendary actions", "",
        "One may be taken in each other creature's turn, from a pool that fills as its owner's turn starts.",
    ),
    Rule(
        "core.multiattack", "Several strikes", "",
        "Each ray, beam or attack is a step. A Multiattack goes in its stat block's order, and a power that it names "
        "comes with the attacks, or in the place of one.",
    ),
    Rule(
        "core.answer", "Reactions that answer a step", "",
        "Such a reaction changes the step that it answers, and works even if that dropped its owner. If a ruling "
        "leaves it nothing to answer, it lapses and costs nothing.",
    ),
    Rule(
        "core.area", "Areas and auras", "",
        "Those named at the casting are inside, and others enter and leave by your word. Its save falls due at the "
        "moments that it lists, once a turn. One for the end of a turn is due earlier, and takes effect at the end.",
    ),
    Rule(
        "core.shape", "Other shapes", "",
        "In 2014 a shape has its own HP, and damage beyond them carries over. In 2024 it gives temporary HP, and "
        "Polymorph ends with them. Wild Shape keeps the mind, the proficiencies and the features.",
    ),
    Rule(
        "core.summons", "Summons", "",
        "They join the caster's side, go just after it unless they have an initiative, and leave when the spell ends.",
    ),
    Rule(
        "core.bond", "Swallowing, engulfing and attaching", "",
        "These are grips under every ruleset, with only the stat block's conditions. One who is inside can reach "
        "nobody outside but the holder, and nobody can reach it. They end when the holder falls.",
    ),
    Rule(
        "core.due", "Saves that fall due", "",
        "Death saves and repeated saves fall due as a turn starts, and a concentration save with each blow, against "
        "half its damage or 10 if that is more. The ledger rolls any that are left when the turn ends.",
    ),
    Rule(
        "core.limb", "Limbs and objects", "",
        "Each grip has a limb of its own, with its own AC and HP, and ends when that is cut through. An object takes "
        "no turn, gets no offers, and is immune to poison and psychic damage. It fails Str and Dex saves. In 2024 it "
        "fails the others too, and in 2014 what calls for them does not affect it.",
    ),
)  # fmt: skip

# For a ruleset that is only about grappling.
EDITION_OPTION = Option(
    "edition", "2014", "core.power", "The edition of the library, the conditions, dying and rests.", ("2014", "2024")
)
CORE_OPTIONS = (
    Option(
        "critical", "dice", "core.critical",
        "A critical doubles the dice, adds their highest, doubles the total, or adds nothing.",
        ("dice", "max", "total", "none"),
    ),
    Option(
        "numbers", "faces", "core.advantage",
        "With totals, a number in a d20's place has its modifiers in it, and a face is written as in n14.",
        ("faces", "totals"),
    ),
)  # fmt: skip
