"""The rules of `levels` in our own words, with the book's part apart from our reading, and their options."""

from ledger.model.vocabulary import Option, Rule

RULES = (
    Rule(
        "levels.check", "The maneuver check",
        "The actor rolls Athletics, and must reach the total of the opponent's Athletics or Acrobatics.",
        "What gives advantage or disadvantage on attacks does not touch this check.",
    ),
    Rule(
        "levels.grapple-check", "One grapple check a turn",
        "A creature gets a single grapple check each turn.",
        "That covers grapple, tackle, raise, escape, move, throw, joint and struggle. Follow-ups, counters, "
        "reactions and opposing rolls are extra. Trips, pushes, rushes and other maneuvers are not grapple checks.",
    ),
    Rule(
        "levels.size", "Size",
        "In a grapple the bigger side has advantage and the shorter has disadvantage. Starting a grapple with "
        "someone two or more sizes smaller dominates them.",
        "Shorter means a smaller size, and both rolls are affected. The check must still succeed, and nobody is "
        "too big to try.",
    ),
    Rule(
        "levels.several", "Several opponents",
        "A wrestler rolls once, and everyone affected rolls against that.",
        "It rolls two d20s if it has advantage or disadvantage against anyone. Each opponent then faces the "
        "first, the higher or the lower, as fits.",
    ),
    Rule(
        "levels.provoke", "Attacks of opportunity",
        "Every failed maneuver provokes an attack of opportunity.",
        "Each opponent who won is offered one. It costs the reaction, so it rules out a counter.",
    ),
    Rule(
        "levels.counter", "Catastrophic failure",
        "Losing by 10 or more lets the opponent spend a reaction to try the same maneuver back.",
        "A follow-up is countered by a raise, a rush by a push, and a struggle not at all. A countering escape "
        "faces only the one who failed. A counter can itself provoke, be countered and earn a follow-up.",
    ),
    Rule(
        "levels.actions", "Actions in a turn",
        "A maneuver stands in for a melee attack, in a full attack too. There is no full attack in a grapple.",
        "A turn has a standard and a move action, and a full attack takes both. Walking, standing and moving a "
        "partner take the move action, or failing that the standard one. Anything that costs an attack may be a "
        "reaction.",
    ),
    Rule(
        "levels.trip", "Trip", "The target ends up prone, and is not hurt.",
        "The dominated cannot trip.",
    ),
    Rule(
        "levels.push", "Push",
        "The target goes back 5 ft, or as far as the GM says. If that would be deadly, the GM may allow a save.",
        "It is pushed out of its grapples. The dominated cannot push, and a partner is moved, not pushed.",
    ),
    Rule(
        "levels.rush", "Rush",
        "With a run-up, the target goes back a foot for each point of margin, and no less than 5.",
        "It takes both actions, and a rusher who is standing and in no grapple.",
    ),
    Rule(
        "levels.maneuver", "Other maneuvers", "Kicks and the like use the same check.",
        "The GM says what it does. The dominated cannot try one.",
    ),
    Rule(
        "levels.grapple", "Grapple", "On a success both creatures are grappled, at level 1.",
        "The dominated cannot start one.",
    ),
    Rule(
        "levels.dominate", "Dominating at once",
        "A first grapple check that wins by 10 or more dominates the target, with no second check.",
    ),
    Rule(
        "levels.tackle", "Tackle", "Both creatures land prone, in a grapple.",
        "In every other way it is a grapple.",
    ),
    Rule(
        "levels.follow-up", "The follow-up",
        "A successful grapple may be followed at once by a free check for a better position.",
        "It is a raise. If it fails it provokes, and the grapple stands.",
    ),
    Rule(
        "levels.raise", "Raising a level",
        "A grapple check raises an opponent one level, if the actor's own level is no higher than theirs.",
        "It is a standard action. Nobody raises the creature that controls them.",
    ),
    Rule(
        "levels.escape", "Escape",
        "One roll faces everyone who holds the creature. Each grip beaten drops a level, and at 0 it is broken.",
        "It is a standard action, and uses Athletics. A controller does not escape from its own victim.",
    ),
    Rule(
        "levels.move", "Moving a partner",
        "As a move action, a wrestler who is not dominated shifts a partner by up to half its own speed, and may "
        "go along. Swinging the partner to the far side takes 10 ft.",
        "Anyone else grappling those who would move also opposes. All must be beaten, and are left behind.",
    ),
    Rule(
        "levels.throw", "Throw",
        "With Unarmed Combat proficiency, a standard action throws a partner prone for unarmed damage. The "
        "thrower lets go and stays up, or holds on and goes down too.",
    ),
    Rule(
        "levels.joint", "Joint manipulation",
        "With Unarmed Combat proficiency, a standard action deals 1d4 Str and Dex damage to a dominated opponent "
        "who has limbs. There is one attempt on each opponent.",
        "One die comes off both scores, down to 0. A failed attempt counts, and each encounter starts afresh.",
    ),
    Rule(
        "levels.release", "Release",
        "A dominating wrestler may end the grapple for both, freely and with no check.",
        "It does so on its own turn.",
    ),
    Rule(
        "levels.one-at-a-time", "One at a time", "A creature dominates only one opponent at a time.",
        "Meanwhile its other grapples stay at level 1, with no follow-up, whatever would otherwise raise them.",
    ),
    Rule(
        "levels.pile-on", "Piling on", "Whoever grapples a restrained creature restrains it too.",
        "No roll is needed.",
    ),
    Rule(
        "levels.limbs", "Extra limbs",
        "A creature with extra limbs dominates as it starts a grapple, and its domination is escaped at "
        "disadvantage.",
        "Its check must still succeed. The disadvantage applies to its restraint as well.",
    ),
    Rule(
        "levels.ground", "On the ground",
        "A prone wrestler cannot throw, and can only shift a partner to the next square. The prone make no "
        "attacks of opportunity.",
        "They may still counter, or cast as a reaction. A prone target is no easier to hit.",
    ),
    Rule(
        "levels.grappled", "Grappled",
        "Speed is 0, and attacks are limited to unarmed strikes, natural weapons and the lightest weapons.",
        "Those are the kinds dagger and light. With no speed, it cannot stand up.",
    ),
    Rule(
        "levels.dominated", "Dominated",
        "Its attacks and Dex saves have disadvantage, and attacks on it have advantage.",
        "That goes for its attacks on the dominator too.",
    ),
    Rule(
        "levels.restrained", "Restrained",
        "It is helpless, cannot attack or use items, and fails Dex saves and checks outright.",
        "Only Dex checks fail, which leaves it Athletics to resist with. It loses control of anyone. Helpless adds no "
        "modifier.",
    ),
    Rule(
        "levels.cast", "Spellcasting",
        "A spell in a grapple takes a concentration check of DC 15 + its level. The restrained are limited to "
        "verbal spells.",
        "That means no component but the verbal. Concentration uses Con. Failure loses the action, and does not "
        "provoke.",
    ),
    Rule(
        "levels.item", "Items",
        "In a grapple, an item must be easy to reach and take one hand, or two for a creature with extra arms.",
    ),
    Rule(
        "levels.opening", "An opening",
        "If a restrainer uses its limbs, even to defend itself or make a Dex save, its victim may try on its turn "
        "to get back to dominated.",
        "That is the only way out. Releasing, checks, other saves, spells by voice alone and opposing the victim "
        "give none. It lasts for one attempt, or to the end of the victim's next turn.",
    ),
    Rule(
        "levels.undefended", "Not defending", "",
        "A restrainer may keep its hold and give no opening. An attack on it then has advantage, a maneuver beats "
        "it with no roll, and its Dex save fails.",
    ),
    Rule(
        "levels.down", "A wrestler goes down", "",
        "On becoming incapacitated it drops out of its grapples, except those in which it is controlled.",
    ),
    Rule(
        "levels.struggle", "Struggling to act",
        "One passage asks for a grapple check for every action in a grapple. The list of actions asks for none.",
        "We follow the list. With the option on, each attack, spell or item first needs a struggle won against "
        "every partner. Winning is free; losing costs the standard action, and provokes.",
    ),
)  # fmt: skip

OPTIONS = (
    Option("tie", "actor", "levels.check", "Who wins a check with a margin of 0.", ("actor", "defender")),
    Option("catastrophe_margin", 10, "levels.counter", "Losing by this much offers a counter."),
    Option("dominate_margin", 10, "levels.dominate", "A grapple won by this much dominates at once."),
    Option("concentration_dc", 15, "levels.cast", "The DC to cast in a grapple, before the spell's level."),
    Option("joint_damage", "1d4", "levels.joint", "What a wrenched joint takes off Str and Dex."),
    Option(
        "check_limit", "turn", "levels.grapple-check",
        "With action, only the actions limit grapple checks, though a turn still has one grapple or tackle.",
        ("turn", "action"),
    ),
    Option("size_applies_to", "both", "levels.size", "With actor, opposing rolls ignore size.", ("both", "actor")),
    Option(
        "attack_modes_on_checks", "no", "levels.check",
        "With yes, a dominated or prone actor has disadvantage, and anyone has advantage on the dominated.",
        ("no", "yes"),
    ),
    Option(
        "failures_provoke", "always", "levels.provoke",
        "With outside-grapple, a partner gets no attack of opportunity, though it may still counter.",
        ("always", "outside-grapple"),
    ),
    Option(
        "escape_skill", "athletics", "levels.escape",
        "With either, anyone but the restrained may escape with Acrobatics.", ("athletics", "either"),
    ),
    Option(
        "restrained_escape", "opening", "levels.opening", "With always, the restrained need no opening.",
        ("opening", "always"),
    ),
    Option(
        "restrained_casting", "verbal-only", "levels.cast",
        "With has-verbal, the restrained may cast any spell that has a verbal component.",
        ("verbal-only", "has-verbal"),
    ),
    Option(
        "all_actions_need_check", "no", "levels.struggle",
        "With yes, an attack, a spell or an item in a grapple needs a struggle first.", ("no", "yes"),
    ),
)  # fmt: skip
