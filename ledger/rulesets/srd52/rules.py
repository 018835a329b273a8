"""The rules of `srd52` in our own words, with the document's part apart from our reading."""

from ledger.model.vocabulary import Option, Rule

CREDIT = (
    "These rules follow the System Reference Document 5.2 by Wizards of the Coast LLC, available at "
    "https://www.dndbeyond.com/srd under the Creative Commons Attribution 4.0 International License "
    "(https://creativecommons.org/licenses/by/4.0/legalcode). They are reworded and shortened here."
)

RULES = (
    Rule(
        "srd52.dc", "The save",
        "The target resists with a Str or Dex save, as it likes. The DC is 8 + the attacker's Str modifier + its "
        "proficiency bonus, and the attacker does not roll.",
        "The margin is the DC less the save. Someone willing, or who fails such saves outright, does not roll either.",
    ),
    Rule(
        "srd52.actions", "Actions in a turn",
        "A turn has an action and movement. Grapples and shoves are Unarmed Strikes, so each is one attack, and "
        "can be an opportunity attack. Getting up costs half the creature's speed.",
        "Spells and items take the action.",
    ),
    Rule("srd52.size", "Size", "An Unarmed Strike cannot grapple or shove anyone over one size larger."),
    Rule(
        "srd52.grapple", "Grapple", "A target that fails the save is grappled. The attacker needs a hand free.",
        "The hand stays busy while the grip lasts.",
    ),
    Rule(
        "srd52.push", "Shoving away", "A target that fails the save goes back 5 ft.",
        "That ends its grips, both ways.",
    ),
    Rule("srd52.trip", "Shoving prone", "A target that fails the save is prone."),
    Rule(
        "srd52.escape", "Escape",
        "The grappled creature spends its action on an Athletics or Acrobatics check against the grapple's DC.",
        "It picks one grappler, whose DC is worked out afresh.",
    ),
    Rule(
        "srd52.grappled", "Grappled",
        "Speed is 0, and attacks on anyone but the grappler have disadvantage.",
        "With several grapplers, any of them can be attacked normally.",
    ),
    Rule("srd52.release", "Release", "Letting go takes no action, and can be done at any time."),
    Rule(
        "srd52.drag", "Dragging",
        "Each foot costs one more, unless the grappled creature is Tiny or two or more sizes smaller.",
        "All that it holds are moved, which unseats them and ends their grapples with anyone left behind.",
    ),
    Rule(
        "srd52.leave", "Letting go", "The grapple is over once the grappler is incapacitated, or out of range.",
        "Walking puts it out of range.",
    ),
    Rule(
        "srd52.prone", "Prone", "An attacker within 5 ft of a prone creature has advantage, and others disadvantage.",
        "Only a ranged attack counts as from further off.",
    ),
    Rule(
        "srd52.flight", "In the air",
        "A flier that cannot hover falls if it is incapacitated or prone, or has no speed.",
        "It stays up while one of its grapplers does.",
    ),
    Rule("srd52.fall", "Falling", "Each 10 ft deals 1d6, at most 20d6. A fall that hurts ends prone.", "Grips last."),
    Rule(
        "srd52.mounted", "Riders",
        "A rider that is knocked prone, or whose mount is knocked prone or moved by force, comes off and lands prone "
        "unless it makes a DC 10 Dex save.",
    ),
)  # fmt: skip

OPTIONS = (Option("dc_base", 8, "srd52.dc", "The DC of a grapple or a shove, before Str and proficiency."),)
