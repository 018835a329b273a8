"""The rules of `holds` in our own words, with the book's part apart from our reading, and their options."""

from ledger.model.vocabulary import Option, Rule

RULES = (
    Rule(
        "holds.contest", "The grapple contest",
        "The attacker rolls d20 + Str, and wins by matching or beating the target's Str or Dex.",
        "The target rolls too, adding the modifier it chooses. Failing costs nothing but the action.",
    ),
    Rule(
        "holds.actions", "Actions in a turn", "Holds are tried on the grappler's turn.",
        "Each turn gives one action, and as many feet as the creature's speed. A grapple, a hold, a spell, an item or "
        "all its attacks take the action. Standing takes half its speed. Only attacks and spells are reactions.",
    ),
    Rule(
        "holds.hands", "Hands", "Each free hand holds one target, or two for a Large creature.",
        "Anything bigger than Large counts as Large.",
    ),
    Rule(
        "holds.too-large", "Too large", "Nobody grapples a creature two sizes above their own.",
        "Nor one larger still, and the same goes for holds.",
    ),
    Rule(
        "holds.larger", "One size larger", "Grappling a creature one size up has disadvantage.",
        "So do holds on it. Opposing its escape does not.",
    ),
    Rule(
        "holds.too-small", "Too small",
        "A creature two sizes smaller loses grapple contests outright, and escapes only on a natural 20.",
        "Grapples and holds on it need no roll. The 20 must be the die that counts, and the grappler does not "
        "roll against it.",
    ),
    Rule(
        "holds.underwater", "Under water", "Both sides have disadvantage, unless they are swimmers.",
        "Each creature is judged by itself, in every contest, escapes included.",
    ),
    Rule(
        "holds.grapple", "Grapple", "With a hand free, winning the contest leaves the target grappled.",
        "The grip runs one way, and the target may grapple back.",
    ),
    Rule("holds.pin", "Pin", "A new contest pins a grappled target, who is then restrained."),
    Rule(
        "holds.choke", "Choke", "A new contest starts a choke, which costs 1d4 HP a round until it is released.",
        "The HP goes at the end of the victim's turn, once however many choke it. Suffocating means no more than "
        "that, and what does not breathe cannot be choked.",
    ),
    Rule(
        "holds.throw", "Throw or trip",
        "A new contest throws the target prone for 1d6 damage, and the grapple is over.",
        "Grips end both ways between the two. Anyone else's last.",
    ),
    Rule(
        "holds.escape", "Escape",
        "As its turn starts, a grappled creature may roll Str or Dex against the grappler's Str to get free.",
        "It is free, once a turn, and must be higher. Each grappler rolls separately, and each grip beaten ends.",
    ),
    Rule(
        "holds.drag", "Dragging", "A grappler moves its target at half speed.",
        "There is no contest. Everyone it holds comes along, out of their other grapples.",
    ),
    Rule("holds.release", "Release", "", "A grip, or one hold, can be let go at any time for nothing."),
    Rule(
        "holds.grappled", "Grappled", "Speed is 0, and attack rolls have -2.",
        "The penalty comes once, however many hold it, and does not touch contests.",
    ),
    Rule(
        "holds.weapons", "A grappler's weapons",
        "While holding someone, a creature attacks only unarmed, with a dagger or with natural weapons.",
    ),
    Rule(
        "holds.pinned", "Pinned", "It is restrained, cannot attack, and escapes at disadvantage.",
        "Attacks on it have advantage, and its Dex saves disadvantage. It cannot grapple or try a hold, but keeps "
        "the grips it has.",
    ),
    Rule("holds.prone", "Prone", "", "Attacks on a prone creature have advantage, or disadvantage at range."),
    Rule(
        "holds.gang", "Several grapplers",
        "A creature restrained by several has -2 to escape for each grappler after the first.",
        "No pin is needed for that. They are counted before the roll.",
    ),
    Rule(
        "holds.leave", "Letting go", "",
        "A creature lets go when it walks away or is incapacitated. Grips on it last.",
    ),
    Rule(
        "holds.flight", "In the air", "When a grappled flier loses control, both creatures fall.",
        "Control is lost when it is pinned or incapacitated, or on the GM's word. Everyone in the air who is linked "
        "by grips falls with it. So does anyone thrown in the air, or let go there and unable to fly.",
    ),
    Rule(
        "holds.fall", "Falling", "",
        "Each full 10 ft deals 1d6, up to 20d6, and a fall that hurts lands prone. Grips last.",
    ),
    Rule(
        "holds.mounted", "Riders", "A rider is targeted apart from its mount.",
        "A rider that is dragged or thrown leaves the saddle. If its mount walks, a held one is pulled off. Any other "
        "lets go of those it holds.",
    ),
)  # fmt: skip

OPTIONS = (
    Option("tie", "actor", "holds.contest", "Who wins a tied grapple or hold.", ("actor", "defender")),
    Option("escape_tie", "grappler", "holds.escape", "Who wins a tied escape.", ("grappler", "escaper")),
    Option(
        "opposition", "rolled", "holds.contest",
        "With passive, opponents take 10 + their modifier, and 5 either way for advantage or disadvantage.",
        ("rolled", "passive"),
    ),
    Option(
        "grapple_cost", "action", "holds.actions", "With attack, a grapple or a hold replaces one attack.",
        ("action", "attack"),
    ),
    Option("escape_cost", "free", "holds.escape", "What an escape takes.", ("free", "action")),
    Option("holds_stack", "yes", "holds.pin", "With no, a pin and a choke replace each other.", ("yes", "no")),
    Option(
        "choke_timing", "turn-end", "holds.choke", "When in the victim's turn a choke takes its HP.",
        ("turn-end", "turn-start"),
    ),
    Option("choke_damage", "1d4", "holds.choke", "The HP that a choke takes each turn."),
    Option("throw_damage", "1d6", "holds.throw", "The damage of a throw."),
    Option("attack_penalty", 2, "holds.grappled", "What the grappled lose on attack rolls."),
    Option("gang_penalty", 2, "holds.gang", "What an escape loses for each grappler after the first."),
    Option("gang_needs_pin", "no", "holds.gang", "With yes, only the pinned take that penalty.", ("no", "yes")),
    Option(
        "group_escape", "each", "holds.escape", "With all, no grip ends unless every grappler is beaten.",
        ("each", "all"),
    ),
    Option(
        "flight_control", "pinned", "holds.flight",
        "When a held flier falls: once pinned or incapacitated, under any grip, or only on the GM's fall.",
        ("pinned", "grappled", "gm"),
    ),
)  # fmt: skip
