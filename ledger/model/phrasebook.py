"""The lines that are not steps, and the words of a roll, as help and completion describe them."""

from typing import NamedTuple


class Phrase(NamedTuple):
    usage: str
    summary: str
    example: str


HISTORY = {
    "encounter": Phrase(
        "encounter NAME [rules=RULES] [seed=N] [dice=table] [secret] [OPTION=VALUE...]",
        "Start a fight. Without rules=, it has the last one's. With dice=table, only a ? is rolled for you.",
        'encounter "The bridge" rules=holds',
    ),
    "use": Phrase("use ENCOUNTER", "Make another encounter the current one.", 'use "The bridge"'),
    "retitle": Phrase("retitle NAME", "Give this encounter another name.", 'retitle "The old bridge"'),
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
    "void": Phrase("void STEP[,STEP] | conflicts [because REASON]", "Take steps out, and re-run the rest.", "void 4"),
    "dispute": Phrase(
        "dispute STEP [because REASON]",
        "Record an objection, and play on. Settle it later with uphold or a ruling.",
        "dispute last because Bo was greased",
    ),
    "uphold": Phrase(
        "uphold STEP[,STEP] | all [because REASON]",
        "Let a step stand: close its dispute, and drop what a ruling left to settle there.",
        "uphold 4",
    ),
    "restore": Phrase(
        "restore N | BOOKMARK [because REASON]",
        "Return to how things stood after operation N of history, or at a bookmark.",
        "restore 12",
    ),
    "bookmark": Phrase("bookmark NAME", "Name how things stand, to restore or compare later.", "bookmark as-played"),
    "refresh": Phrase("refresh party", "Bring the party up to date with the fight that it came from.", "refresh party"),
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
    "compare": Phrase(
        "compare BOOKMARK [BOOKMARK]",
        "How the fight differs between two bookmarks, or one and now.",
        "compare as-played",
    ),
    "help": Phrase("help [WORD]", "How to use a verb, a word, a power, an option or a rule.", "help grapple"),
    "expect": Phrase(
        "expect NAME KEY=VALUE... | step | grip | offers | due | turn | pool | refused ...",
        "In a script, check that the fight is as you think.",
        "expect bo hp=8 grappled",
    ),
}
LINES = HISTORY | QUESTIONS

WORDS = {
    "dice": Phrase(
        "14 | 14,9 | 14,? | t17 | n14 | 13/17",
        "The d20 faces from the table, two with advantage, or a called total. The ledger rolls a ? or a gap. "
        "A / parts the rolls of one creature. Under numbers=totals, n14 is a face.",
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
        "outcome=success|failure", "Decide it yourself. With no face, no die is rolled.", "overrule 4 outcome=success"
    ),
    "then": Phrase(
        "then LINE", "It follows from the last action, and lapses if a ruling changes that.", "then set bo prone"
    ),
    "after": Phrase(
        "after=STEP|none", "Tie a step to any earlier one, as then does, or untie it.", "overrule 9 after=8"
    ),
    "self": Phrase("self WORDS", "What follows falls on the actor.", "bo act Feed ana damage=2d6 self temp=5"),
    "passes": Phrase(
        "vs [NAME] passes", "Decide a target's save yourself. fails is the other way.", "overrule 4 vs bo passes"
    ),
    "because": Phrase("because REASON", "Give the reason for a ruling or a dispute.", "void 4 because typo"),
}

# The words of `model.words`, in the groups that help explains them in. Each answers to any word in its usage.
TOPICS = {
    "damage words": Phrase(
        "damage=DICE extra=DICE type=TYPE magical for=N crit drain saps=TYPE",
        "Damage is rolled once for all the targets. extra= hangs on the save of a hit. for= is the whole number as a "
        "player called it, or each type's, as in for=12[slashing]+8[radiant]. With drain, the actor "
        "regains half. saps= lowers the HP maximum too.",
        "ana attack bo damage=1d8+3 type=slashing 14",
    ),
    "attack rolls": Phrase(
        "hit=+N hit=spell ranged cover=N flat limb[=NAME] using=POWER",
        "An attack roll on a spell or a power. flat rolls one d20 whatever the rules give. limb aims at what holds "
        "someone. using= adds a power, such as Sneak Attack, to the step.",
        'ana cast "Fire Bolt" bo hit=spell ranged damage=1d10 14',
    ),
    "saves": Phrase(
        "save=ABILITY dc=N half fails ignores-cover",
        "Each target saves, against the actor's spell DC unless you give one. Its d20 goes after vs. "
        "cover= adds to a Dex save, unless the power ignores-cover.",
        "ana cast Shatter bo,cy save=con damage=3d8 half vs bo 9 vs cy 15",
    ),
    "results": Phrase(
        "heal=DICE temp=DICE gives=NAME ends=NAME regains=POOL grab[=N] upto=SIZE frees dashes push=FT pull=FT",
        "What befalls a target that is hit, or fails its save. grab= is the DC to escape, and frees ends its grips.",
        "weapon croc bite hit=+4 damage=1d10+2 grab=12 gives=restrained",
    ),
    "changes": Phrase(
        "to-hit= attacked= saves= checks= str-saves= str-checks= armor=+N speed=+N grows=+N deals=DICE takes=DICE "
        "ongoing=DICE resist= immune= vulnerable= cannot=stand|heal|react|cast lessens=half ignores=NAME style= "
        "melee mobile",
        "What an effect changes. A roll takes adv, dis or signed dice, and any ability may stand for str.",
        "effect bo Cursed saves=-1d4 speed=half",
    ),
    "endings": Phrase(
        "rounds=N until=start|end|my-start|my-end|turn|down|incapacitated|step once repeat resave=ABILITY tally=N "
        "worsens=NAME escape=SKILL concentrate permanent",
        "What ends an effect. start and end are of the bearer's next turn, and my- makes it the source's. With repeat, "
        "the save falls due each turn. With escape=, the bearer may escape it as it would a grip.",
        "ana act Glare bo save=wis dc=13 gives=frightened repeat",
    ),
    "uses": Phrase(
        "uses=N per=turn|short|short-one|long|never spends=POOL[:N] recharge=N price=N/N by-the-point surges",
        "uses= gives a weapon or a power its own pool, and per= says when that fills. spends= takes from any pool.",
        "power ana Spark damage=2d6 uses=3 per=long",
    ),
    "scaling": Phrase(
        "level=N higher=DICE every=N top=N targets=N strikes=N darts=N more=WHAT again=COST upcast=N hp-pool=DICE "
        "only=TYPE spares=TYPE",
        "On a cast, level= is the slot. In a power it is the lowest, and each level above adds the higher= dice, or "
        "one more= of its targets, strikes or darts. again= is the cost of using it while it lasts.",
        "power ana Frost cast save=con damage=2d8 level=1 higher=1d8",
    ),
    "spell words": Phrase(
        "school= minutes=N tiers=N,N prepares lends bursts instantaneous contest=ABILITY counts-as= their-save= "
        "leaves=N scaled-summons may-rebel",
        "minutes= is a long casting. With prepares, the casting only readies it, and with lends, the target uses it. "
        "their-save= is adv, dis, fails or passes. counts-as=charmed spares those who cannot be charmed.",
        "power ana Rust cast save=con damage=2d8 if=other-construct their-save=dis",
    ),
    "life": Phrase(
        "slays revives stabilizes restores=hp,maxhp,uses raises=DICE healed=max up-to=half|full fleeting dispels "
        "just-one",
        "slays=at-0 kills one whom the damage drops. raises= lends HP and maximum. up-to= shares one healing out. "
        "fleeting temporary HP end with the effect. With just-one, ends= stops at the first that it finds.",
        "ana act Blessing bo raises=5 rounds=600",
    ),
    "wards": Phrase(
        "base-ac=N least-ac=N base-speed=N images=N wards=ABILITY blocks=N shares=damage extra-action=attack "
        "enfeebled=DICE least-dealt=N wields=DICE charges=N at-most=N",
        "More that an effect changes, as in Mage Armor, Barkskin, Fly, Mirror Image, Sanctuary, Globe of "
        "Invulnerability, Warding Bond, Haste, Ray of Enfeeblement and Shillelagh. help on any of those shows how.",
        "effect bo Plated least-ac=18",
    ),
    "areas": Phrase(
        "area=cast,enters,turn-start,turn-end choices=NAME,NAME choice=NAME",
        "An area's words befall those in it at those moments, and enter and leave say who is. "
        "choice= picks among a spell's choices=.",
        "power ana Fumes cast area=turn-start save=con damage=1d6 self rounds=10",
    ),
    "shapes": Phrase(
        "into=NAME summons=NAME[:N] shape=polymorph|wild form=TYPE max-cr=N",
        "into= names the beast for Wild Shape or Polymorph, and summons= those that a spell brings.",
        "ana cast polymorph bo into=frog",
    ),
    "reactions": Phrase(
        "answers=is-hit|casts|fails-save|rolls alters=pass|reroll|counter adds=DICE die=DICE resists",
        "A reaction is typed after the step that it answers, and changes it. vs resists spends a Legendary Resistance.",
        "power ana Parry reaction answers=is-hit needs=melee armor=+2 until=step",
    ),
    "monsters": Phrase(
        "makes=NAME,NAME with=WEAPON rides immunizes offered=EVENT grip=swallowed|engulfed|attached room=N "
        "escape-dc=N regurgitates=N regurgitate-dc=N affects=FACTS adv-if=FACTS hits-if=FACTS crit-if=FACTS "
        "instead=DICE or-save=ABILITY absorbs=TYPE drains=TYPE withers=DICE saps-str=DICE exhausts=+N drops splits "
        "scalds stacks as-temp",
        "makes= lists a Multiattack, and with= is an attack with that weapon. A legendary action has spends=legendary.",
        "power bo Multiattack makes=Bite,Claw,Claw",
    ),
    "features": Phrase(
        "amends[=HOW] plus-damage=DICE plus-heal=DICE shelters=N unasked forgoes=N as-attack refunded else-spends=POOL "
        "also-spends=POOL refills=POOL:N hours=DICE lacks=flies crits=N d20= weapon-dice=+N save-dc=+N str-score=N "
        "rest-heals=DICE sustained=DEED steadies=NAME excuses=N one-rest one-of=GROUP combines=GROUP",
        "A power that amends puts its other words on top of the action that is using= it, as Metamagic does. "
        "One that is unasked adds to a hit by itself.",
        'power ana Fervor amends bonus needs=spell spends="sorcery points:2"',
    ),
    "wielding": Phrase(
        "magic=N modifier=ABILITY properties=heavy,thrown,monk mastery finesse trained "
        "two-handed versatile=DICE off-hand silvered adamantine miss=DICE",
        "A weapon with no hit= and no damage= is the library's. These say how it is made and held.",
        "weapon ana longsword magic=1",
    ),
    "predicates": Phrase(
        "if=FACT needs=FACT",
        "The changes or damage after if= count only while it holds. A fact is melee, ranged, weapon, spell, magical, "
        "critical, a damage type, damage>=N, a save's ability, against-poisoned, a condition, a size, a type, hurt, "
        "bloodied, standing, free-hand, grip, held, source or once-a-turn. "
        "Put other- or not- before one. Join with , for and, | for or.",
        "effect bo Deflecting if=ranged armor=+2",
    ),
    "triggers": Phrase(
        "when=EVENT on=bearer|other stays=N dc-plus=damage rolls=DICE least=N fades always",
        "The words after when= happen each time the bearer has turn-start, turn-end, attacks, hits, is-hit, casts, "
        "deals-damage, takes-damage, fails-save, would-drop or drops; or as the effect ends. off ends the effect. "
        "With always, a power is a trait.",
        "power troll Regeneration always when=turn-start heal=10",
    ),
    "costs": Phrase(
        "bonus free action interrupt in-place",
        "How any action is paid for. An interrupt is a reaction that goes before the last action, "
        "unless it is in-place.",
        "ana attack bo bonus 14",
    ),
}
