"""The rules of `srd51` in our own words, with the document's part apart from our reading."""

from ledger.model.vocabulary import Option, Rule

CREDIT = (
    "These rules follow the System Reference Document 5.1 by Wizards of the Coast LLC, available at "
    "https://www.dndbeyond.com/srd under the Creative Commons Attribution 4.0 International License "
    "(https://creativecommons.org/licenses/by/4.0/legalcode). They are reworded and shortened here."
)

RULES = (
    Rule(
        "srd51.contest", "The contest",
        "The actor's Athletics faces the target's Athletics or Acrobatics. A tie leaves things as they were.",
    ),
    Rule(
        "srd51.actions", "Actions in a turn",
        "A turn has an action and movement. A grapple or a shove stands in for one attack, and standing up takes "
        "half the creature's speed.",
        "Spells and items take the action. Only attacks and spells can be reactions.",
    ),
    Rule("srd51.size", "Size", "The target of a grapple or a shove may be one size larger at most."),
    Rule(
        "srd51.grapple", "Grapple", "With a free hand and a won contest, the target is grappled and has speed 0.",
        "Each grip keeps one hand busy.",
    ),
    Rule(
        "srd51.push", "Shoving away", "A won contest pushes the target 5 ft.",
        "That ends every grip on it or by it.",
    ),
    Rule("srd51.trip", "Shoving prone", "A won contest knocks the target prone."),
    Rule(
        "srd51.escape", "Escape",
        "As an action, the grappled creature sets its Athletics or Acrobatics against the grappler's Athletics.",
        "Each attempt is against one grappler.",
    ),
    Rule("srd51.release", "Release", "A grappler may let go whenever it likes, for nothing."),
    Rule(
        "srd51.drag", "Dragging",
        "A grappler brings its target along at half speed, or at full speed if that is two or more sizes smaller.",
        "Everyone it holds comes along, out of their other grapples and out of the saddle.",
    ),
    Rule(
        "srd51.leave", "Letting go", "A grapple ends when the grappler is incapacitated.",
        "It also ends when the grappler walks away.",
    ),
    Rule(
        "srd51.prone", "Prone", "Attacks on a prone creature have advantage from close by, or else disadvantage.",
        "An attack is from close by unless it is ranged.",
    ),
    Rule(
        "srd51.flight", "In the air", "A flier that is prone or has no speed falls, unless it hovers.",
        "A grappler that is in the air holds it up.",
    ),
    Rule("srd51.fall", "Falling", "Each 10 ft deals 1d6, up to 20d6. If that hurts, it lands prone.", "Grips last."),
    Rule(
        "srd51.mounted", "Riders",
        "A rider that is knocked prone, or whose mount is moved by force, needs a DC 10 Dex save to stay on. If it "
        "fails, or the mount is knocked prone, it comes off and lands prone.",
        "To spend the reaction and land on its feet when the mount falls, set it prone=no.",
    ),
)  # fmt: skip

OPTIONS = (
    Option(
        "tie",
        "defender",
        "srd51.contest",
        "Who wins a tied contest, escapes included.",
        ("defender", "actor"),
    ),
)
