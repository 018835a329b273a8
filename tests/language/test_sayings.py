from pathlib import Path

import attrs
import pytest

from ledger import Ledger, Refusal
from ledger.lab import scripts
from ledger.language import steps, tokens
from ledger.language.resolver import NameResolver
from ledger.session import questions
from ledger.session.rulebooks import lexicon_for
from ledger.store.verify import verified
from tests.scale import some

FIGHTS = Path(__file__).parent / "fights"
CAST = [
    "add Ana hp=30 pc", "add Bo hp=20 pc", "add Ogre", "add Croc resist=fire", "add Goblin count=2",
    'add "Sister Maren"', 'add "Forest Troll"', "add Thenardier", "add Web object", 'add "Shield Guardian"',
    "weapon ana quarterstaff", 'weapon ana "hand crossbow" ranged',
    "add Imp from=none hp=9 temp=2", "weapon imp sting save=con dc=11 extra=3d6", "effect ogre Confused",
    'add "Young Half Dragon"', "weapon croc bite", 'power ogre "Ground slam" save=dex dc=12 damage=2d6', "order ana bo",
]  # fmt: skip

SAID = """
attack ogre with quarterstaff 17 damage 9 | attack ogre with=quarterstaff 17 for=9
attack ogre 17 damage 2d6 + 3 fire | attack ogre 17 damage=2d6+3 type=fire
Ana attacks the Ogre 14 for 8 damage | ana attack ogre 14 for=8
ana shoots goblin 2 with her hand crossbow, 17 to hit, 6 piercing damage. | ana attack goblin2 with="hand crossbow" t17 for=6 type=piercing
ana attacks ogre with advantage 14, 9 | ana attack ogre adv 14,9
ana attacks ogre nat 20 with sneak attack | ana attack ogre 20 using="Sneak Attack"
ana recklessly attacks ogre | ana attack ogre using="Reckless Attack"
ana reckless attack ogre 14,8 for 12 | ana attack ogre 14,8 for=12 using="Reckless Attack"
ana sneak attack ogre 15 | ana attack ogre 15 using="Sneak Attack"
ana stabilizes ogre | set ogre stable
ana hits croc for 7 | ana attack croc outcome=success for=7
ana hits croc 14 for 7 | ana attack croc 14 outcome=success for=7
ana crits croc for 14 | ana attack croc outcome=success crit for=14
ana misses croc | ana attack croc outcome=failure
ana attacks croc and misses | ana attack croc outcome=failure
ana hits ogre with fire bolt for 7 | ana cast "Fire Bolt" ogre outcome=success for=7
ana throws a dagger at the ogre | ana attack ogre with=dagger ranged
croc bites sister maren 12 | croc attack maren with=bite 12
ana fires at ogre, to hit 18, for 7 slashing and 3 fire | ana attack ogre with="hand crossbow" t18 for=7[slashing]+3[fire]
bo attacks ogre with his battle axe 12 | bo attack ogre with="battle axe" 12
ana bonus unarmed strike hits ogre for 4 | ana attack ogre with=unarmed outcome=success for=4 bonus
ana action surge attack ogre | ana attack ogre free
ana action surge | ana act "Action Surge"
ana uses second wind to recover 9 hp | ana act "Second Wind" heal=9
ana readies a javelin | ana act "Ready a javelin"
ogre makes a dc 10 dex save nat 1 | ogre save dex dc=10 1
bonus attack ogre | attack ogre bonus
ana offhand attack ogre 12 | ana attack ogre 12 bonus
bo makes an opportunity attack against the ogre | bo attack ogre reaction
ana grabs bo 14 vs 9 | ana grapple bo 14 vs 9
shove ogre prone | trip ogre
ana tries to escape from the croc 14 | ana escape croc 14
ana lets go of bo | ana release bo
walk 30 | walk ft=30
ana moves 15ft | ana walk ft=15
ana flies 60 feet | ana walk ft=60
ana stands up | ana stand
ogre con save 8 dc 14 | ogre save con dc=14 8
ana death save 12 | ana save death 12
ana fails a wisdom saving throw dc 12 | ana save wis dc=12 outcome=failure
ana concentration check 12 | ana save concentration 12
ana rolls stealth 14 | ana check stealth 14
bo casts cure wounds on ana for 7 | bo cast "Cure Wounds" ana heal=7
bo casts healing word on ana, healing her for 6 hit points | bo cast "Healing Word" ana heal=6
bo casts shield of faith on himself | bo cast "Shield of Faith" bo
bo casts fireball at goblin 1, goblin 2 and the ogre for 28 ogre saves | bo cast Fireball goblin1,goblin2,ogre for=28 vs ogre passes
bo casts Dire Knell at ogre dc 13 wis save 9 necrotic damage | bo cast "Dire Knell" ogre dc=13 save=wis for=9 type=necrotic
bo drinks a potion of healing | bo item "Potion of Healing"
ogre uses ground slam on ana and bo | ogre act "Ground slam" ana,bo
bo reaction Wrath of the Storm on ogre for 11 lightning | bo act "Wrath of the Storm" ogre for=11 type=lightning reaction
croc takes 7 fire | damage croc 7 fire
ana and bo take 2d6 fire damage from the ogre | damage ana,bo 2d6 fire by=ogre
ana takes 7 slashing and 3 fire damage | damage ana 7[slashing]+3[fire]
bo falls 20 feet | fall bo ft=20
ana heals 5 | heal ana 5
ana heals bo for 5 | heal bo 5 by=ana
ana gains 5 temp hp | heal ana 5 temporary
bo is stunned and prone | set bo stunned prone
bo is no longer stunned | set bo stunned=no
set ana hp = 12 speed 40 ft resist fire, cold | set ana hp=12 speed=40 resist=fire,cold
effect ana Cursed for 1 minute | effect ana Cursed rounds=10
initiative: ana 18, sister maren 12, goblin 2 7 | order ana=18 maren=12 goblin2=7
roll initiative | order
add 2 darkmantles | add Darkmantle count=2
add three giant wolves large hp 7 | add "Giant Wolf" count=3 size=large hp=7
add 2 harpies | add Harpy count=2
add 4 zombies | add Zombie count=4
add 2 swarms of bats | add "Swarm of Bats" count=2
add Rug of Smothering hp=33 | add "Rug of Smothering" hp=33
web heals 4 | heal web 4
shield of faith on bo | cast "Shield of Faith" bo
add Cy prof=3 | add Cy pb=3
weapon bo mace +5 to hit, 1d6+3 bludgeoning | weapon bo mace hit=+5 damage=1d6+3 type=bludgeoning
end turn | next
ana ends her turn | next
bo's turn | next bo
note The party flees, at last. | note "The party flees, at last."
tag ana on fire | tag ana "on fire"
then croc takes 3 | then damage croc 3
ana swings at ogre and does 6 damage | ana attack ogre outcome=success for=6
ana casts ray of frost on ogre for 5 | ana cast "Ray of Frost" ogre outcome=success for=5
ana shoots at ogre again but misses | ana attack ogre with="hand crossbow" outcome=failure
bo shoots ogre 12 | bo attack ogre 12 ranged
bo fires a light crossbow at ogre t12 | bo attack ogre with="light crossbow" t12 ranged
bo throws a fire bolt at ogre 12 | bo cast "Fire Bolt" ogre 12
ana kicks ogre 12 | ana attack ogre with=unarmed 12
ana attacks ogre with an unarmed strike | ana attack ogre with=unarmed
ogre bites ana t15 for 11 hp damage | ogre attack ana with=bite t15 for=11
ana attacks ogre 12 for 80 force | ana attack ogre 12 for=80 type=force
ana attacks ogre 17 to hit, 8 force | ana attack ogre t17 for=8 type=force
ana attacks ogre 12 for 8 fire force | ana attack ogre 12 for=8 type=fire force
ana attacks ogre 12 damage 2d6 force | ana attack ogre 12 damage=2d6 type=force
ana attacks ogre 12 for 7 slashing and 3 force | ana attack ogre 12 for=7[slashing]+3[force]
ana casts cure wounds on bo for 8 force | ana cast "Cure Wounds" bo heal=8 force
ana casts hold person on ogre vs 14 force | ana cast "Hold Person" ogre vs 14 force
ogre takes 8 force | damage ogre 8 force
ana casts wall of force | ana cast "wall of force"
ana casts wall of force force | ana cast "wall of force" force
ana uses bead of force on ogre | ana act "bead of force" ogre
ana casts force net | ana cast "force net"
ana cast force blast ogre | ana cast "force blast" ogre
ana casts Great Repelling Force | ana cast "Great Repelling Force"
ana casts repelling force on ogre | ana cast "repelling force" ogre
ana act free prisoners | ana act "free prisoners"
ana act Drain ogre | ana act "Drain" ogre
ana attacks ogre with her force blade | ana attack ogre with="force blade"
ana attacks ogre with the staff of force | ana attack ogre with="staff of force"
ana attacks the half dragon | ana attack "Young Half Dragon"
weapon bo half spear | weapon bo "half spear"
weapon bo Grab hit=+3 | weapon bo "Grab" hit=+3
ana attacks ogre 12 for 8 force damage | ana attack ogre 12 for=8 type=force
ana attacks ogre 12, half cover | ana attack ogre 12 cover=2
ana kills imp | ana attack imp outcome=success for=11
ana hits imp for 15, killing it | ana attack imp outcome=success for=15
ana readied attack ogre 12 | ana attack ogre 12 reaction
ana holds her action | ana act Ready
ana moves back 10 ft | ana walk ft=10
ana eldritch blasts ogre 12 | ana cast "Eldritch Blast" ogre 12
ana lays on hands on bo for 5 hp | ana act "Lay on Hands" bo heal=5
ana hides as a bonus action | ana act Hide bonus
ana puts hunter's mark on ogre | ana cast "Hunter's Mark" ogre
ana second wind 9 | ana act "Second Wind" heal=9
ana heals bo with cure wounds for 8 | ana cast "Cure Wounds" bo heal=8
ana heals herself for 8 | heal ana 8 by=ana
ana casts Spirit Balm, heals the party for 7 | ana cast "Spirit Balm" ana,bo heal=7
ana bonus action rallying cry on bo for 6 temp hp | ana act "rallying cry" bo temp=6 bonus
ana casts thunderous smite as a bonus action | ana cast "thunderous smite" bonus
ana casts Zap at ogre for 7 | ana cast Zap ogre for=7
ana casts Zap at bo, 17 to hit, for 7 | ana cast Zap bo t17 for=7 hit=spell
ana hits ogre with magic missile for 9 | ana cast "Magic Missile" ogre for=9
ana casts 4th level fireball on the goblins for 31 | ana cast Fireball goblin1,goblin2 level=4 for=31
ana casts bless at level 2 on the party | ana cast Bless ana,bo level=2
ana casts sleep on goblins 2, 1 and ogre | ana cast Sleep goblin2,goblin1,ogre
ana casts sleep on goblin 2 and 1 | ana cast Sleep goblin2,goblin1
ana casts sleep on goblin 1,2 | ana cast Sleep goblin1,goblin2
ana attacks goblin 1 2 for 5 | ana attack goblin1 2 for=5
ana readies | ana act Ready
goblins take 2 fire | damage goblin1,goblin2 2 fire
ana casts hold person on ogre, he saves | ana cast "Hold Person" ogre vs passes
ana casts hold person on ogre, who fails with a 7 | ana cast "Hold Person" ogre vs 7 fails
ana casts Zap on ogre, it fails its wisdom save | ana cast Zap ogre save=wis vs fails
ana casts fireball on goblins, all fail, 20 damage | ana cast Fireball goblin* for=20 vs goblin1 fails vs goblin2 fails
ana casts fireball on bo and ogre, bo rolls 23, ogre saves 4 | ana cast Fireball bo,ogre vs bo t23 vs ogre 4
imp stings ana 17 for 5, con save 11, 9 poison | imp attack ana with=sting 17 for=5+9[poison] save=con vs 11
imp attacks ana 17 for 5 piercing plus 9 poison | imp attack ana 17 for=5[piercing]+9[poison]
croc bites ana 17, str save dc 11 or prone | croc attack ana with=bite 17 save=str dc=11 gives=prone
croc bites ana 17 and grapples her | croc attack ana with=bite 17 grab
ogre attacks ana 17, pushes her 10 ft and knocks her prone | ogre attack ana 17 push=10 gives=prone
ana con save dc 12 t9 or poisoned | ana save con dc=12 t9 gives=poisoned
ana death save success | ana save death outcome=success
ana save against paralyzed | ana save paralyzed
ana save fails | ana save outcome=failure
ogre is no longer confused | effect ogre Confused off
ana shoots ogre, hitting for 6 | ana attack ogre with="hand crossbow" outcome=success for=6
ana throws another dart at ogre | ana attack ogre with=dart ranged
ana second attack ogre 12 | ana attack ogre 12
ana action surge, hits ogre for 8 | ana attack ogre outcome=success for=8 free
ana readied attack kills imp | ana attack imp outcome=success for=11 reaction
ana attacks imp t22 for 12, he's dead | ana attack imp t22 for=12
ana casts shatter on imp and kills it | ana cast Shatter imp for=11 vs fails
cast shatter on bo, ogre and imp, imp fails, the rest save | cast Shatter bo,ogre,imp vs imp fails vs bo passes vs ogre passes
ana gives bardic inspiration to bo | ana act "Bardic Inspiration" bo
ana gives bo 4 temp hp | heal bo 4 temporary
ana reaction Vanish, turns invisible | ana act Vanish gives=invisible reaction
bo is knocked out | set bo unconscious
ana drops concentration | effect ana concentration off
effect ana Mirror Image for 1 minute | effect ana "Mirror Image" rounds=10
weapon bo light crossbow +4 to hit | weapon bo "light crossbow" hit=+4
bo casts hellish rebuke on ogre, 12 to save, 13 cold damage | bo cast "Hellish Rebuke" ogre for=13 type=cold vs t12
bo casts hellish rebuke on ogre, 11 on the save | bo cast "Hellish Rebuke" ogre vs t11
bo casts hellish rebuke on ogre, it saves with advantage 11 and 2 | bo cast "Hellish Rebuke" ogre vs adv 11,2
bo casts fireball on ogre, it saves and takes 14 | bo cast Fireball ogre for=28 vs passes
bo casts fireball for 28, goblin 1 fails, ogre saves | bo cast Fireball goblin1,ogre for=28 vs goblin1 fails vs ogre passes
bo casts hold monster on ogre, it fails but uses a legendary resistance | bo cast "Hold Monster" ogre vs resists
bo concentration 9 | bo save concentration 9
bo fails concentration | bo save concentration outcome=failure
ogre claws ana with disadvantage, 17 and 1 | ogre attack ana with=claw dis 17,1
ana attacks ogre with advantage, 23 and 12 to hit | ana attack ogre adv t23
ana attacks ogre, 17 and 19 to hit, 9 and 9 damage | ana attack ogre t17/t19 for=9/9
ana hits ogre twice for 17 | ana attack ogre outcome=success for=9/8
ana misses ogre twice | ana attack ogre outcome=failure; ana attack ogre outcome=failure
ana attacks ogre twice, one hits for 9 | ana attack ogre outcome=success for=9; ana attack ogre outcome=failure
ana moves 20 feet and attacks ogre, 17 to hit | ana walk ft=20; ana attack ogre t17
ana hits ogre with hold person | ana cast "Hold Person" ogre
ana gives bo a healing potion, 8 hp | ana item "Potion of Healing" bo heal=8
ana picks up bo | ana grapple bo free vs willing
ana picks up the ogre | ana grapple ogre
ana drops her quarterstaff | weapon ana quarterstaff off
imp flies up 15 feet | imp walk ft=15; set imp altitude=15
bo casts fire bolt at ogre with three-quarters cover, 25 to hit, 10 fire | bo cast "Fire Bolt" ogre cover=5 t25 for=10 type=fire
bo dex check 23 as a bonus action | bo check dex 23 bonus
bo wild shapes into a brown bear | bo act "Wild Shape" into="brown bear"
bo casts conjure animals, 8 wolves | bo cast "Conjure Animals" summons=wolf:8
ogre ground slammed ana | ogre act "Ground slam" ana
ogre doesn't recharge | ogre recharge fails
add Brakka, Ilse and Pip | add Brakka; add Ilse; add Pip
add the party | add party
bo casts fireball on the goblins, 28 damage, nobody saves | bo cast Fireball goblin* for=28 vs goblin1 fails vs goblin2 fails
bo casts Zap on ogre, dex save for half | bo cast Zap ogre save=dex half
bo casts hold person on ogre, he fails to save | bo cast "Hold Person" ogre vs fails
ana rolls 18 to hit the ogre | ana attack ogre t18
bo is hit by the ogre for 9 | damage bo 9 by=ogre
ana and bo miss ogre | ana attack ogre outcome=failure; next bo; bo attack ogre outcome=failure
bo and ana attack ogre, 6 and 14 to hit, 5 damage | ana attack ogre t14 for=5; next bo; bo attack ogre t6
party dex save dc 15, 12 and 7 | ana save dex dc=15 12; bo save dex dc=15 7
ana attacks bo, 15 to hit, he casts shield, 9 damage | ana attack bo t15 for=9; bo cast Shield
ana casts sleep on ogre, bo counters it | ana cast Sleep ogre; bo cast Counterspell
ana runs off, ogre takes an opportunity attack, 17 to hit | ana act "runs off" free; ogre attack ana t17 reaction
ana charges in and hits ogre for 13 | ana act "charges in" free; ana attack ogre outcome=success for=13
ana crits ogre with her quarterstaff for 9 | ana attack ogre with=quarterstaff outcome=success crit for=9
ana fires two arrows at ogre, 21 and 15 to hit, 7 and 9 | ana attack ogre with="hand crossbow" t21/t15 for=7/9
ana hits ogre, 8 damage and smites for 13 | ana attack ogre outcome=success for=8+13[radiant] using="Divine Smite"
ana drops a fireball on goblins 1-2, only goblin 2 saves | ana cast Fireball goblin* vs goblin1 fails vs goblin2 passes
ana casts fireball centered on goblin 1, goblin rolls 8 | ana cast Fireball goblin1 vs 8
ana casts magic missile at ogre, 4 damage each | ana cast "Magic Missile" ogre for=4/4/4
ana casts bless on everyone | ana cast Bless ana,bo
ana turns into a giant goblin | ana act "Wild Shape" into="giant goblin"
ana tries to hide, 19 | ana act Hide; ana check stealth 19
ana drinks her last potion | ana item "Potion of Healing"
ana rolls a nat 1 on concentration | ana save concentration 1
ana shakes it off | ana save outcome=success
imp flies 30 feet into the air | imp walk ft=30; set imp altitude=30
ogre is stunned until the end of bo's next turn | effect ogre stunned by=bo until=my-end
goblins surprised | set goblin* surprised
kill imp | set imp dead
"""  # noqa: E501


@pytest.fixture(scope="module")
def resolver():
    session = scripts.scratch()
    for line in ("encounter X rules=srd51", *CAST):
        session.do(line)
    return questions.resolver_for(session.fight())


@pytest.fixture(scope="module")
def read(resolver):
    return lambda line: steps.read_steps(resolver, tokens.split(line).tokens)


def as_steps(resolver, lines):
    """Plain lines, parted by semicolons. Neither a name's case nor the order of the `vs` counts."""
    return alike(steps.read_line(resolver, tokens.split(line).tokens)[0] for line in lines.split("; "))


def alike(declarations):
    return [
        attrs.evolve(each, words={k: str(v).lower() for k, v in each.words.items()}, versus=set(each.versus))
        for each in declarations
    ]


@pytest.mark.parametrize("third", some(range(3), 1, "sayings"))
def test_a_saying_is_the_plain_line_and_what_the_answer_shows_can_be_typed(resolver, read, third):
    for said, plain in (row.split(" | ") for row in SAID.strip().splitlines()[third::3]):
        meant, shown = read(said)
        assert alike(meant) == as_steps(resolver, plain) == as_steps(resolver, shown), said


@pytest.mark.parametrize("fight", some(["mill", "marsh", "crypt", "glacier", "road"], 1, "fights"))
def test_a_fight_as_it_was_told(fight):
    """Each row is a model-written saying and its plain lines, or else a line that sets the scene.

    Only the reading is checked. The tellers bend the rules, so a step that those refuse is forced or left out.
    """
    session = scripts.scratch()
    for *said, plain in (row.split(" | ") for row in (FIGHTS / f"{fight}.txt").read_text().splitlines()):
        if said:
            timeline, lexicon = session.fight().timeline, lexicon_for(session.fight().setup)
            resolver = NameResolver(timeline.state(), lexicon, lambda at=timeline: map(at.step, at.backwards()))
            meant, _ = steps.read_steps(resolver, tokens.split(said[0]).tokens)
            assert alike(meant) == as_steps(resolver, plain), said
        for line in plain.split("; "):
            if session.attempt(line).refusal:
                session.attempt(f"{line} force")


@pytest.mark.parametrize(
    ("said", "readings"),
    [
        ("ana attack ogre rolled 14", ["ana attack ogre 14", "ana attack ogre rolled=14"]),
        ("ana cast Zap at bo for 7", ['ana cast "Zap" bo for=7', 'ana cast "Zap" bo heal=7']),
        (
            "ana casts fireball on ogre, it saves for half, 14 damage",
            ['ana cast "Fireball" ogre for=14 half vs passes', 'ana cast "Fireball" ogre for=28 half vs passes'],
        ),
        ("ana hits ogre, 9", ["ana attack ogre 9 outcome=success", "ana attack ogre outcome=success for=9"]),
        ("ana casts fireball on ogre, 18", ['ana cast "Fireball" ogre for=18', 'ana cast "Fireball" ogre vs 18']),
        ("cast hold person on bo, fails", ['cast "Hold Person" bo vs fails', 'cast "Hold Person" bo vs passes']),
        ("attack bo 9, con save 12", ["attack bo 9 save=con dc=12", "attack bo 9 save=con vs 12"]),
        (
            "ana attacks the ogre 14 force",
            ["ana attack ogre outcome=success for=14 type=force", "ana attack ogre 14 force"],
        ),
    ],
)
def test_a_line_with_two_readings_is_refused_with_both(read, said, readings):
    with pytest.raises(Refusal) as refused:
        read(said)
    assert [line.strip() for line in refused.value.message.splitlines()[1:]] == readings


@pytest.mark.parametrize(
    ("said", "cause"),
    [
        ("add Cy prne", "Did you mean prone"),
        ("add 2 goblins prne", "Did you mean prone"),
        ("ana cast spark ogrre", "Did you mean Ogre"),
        ("ana attacks the wyvern 14", "wyvern"),
        ("ana cast force", "needs"),
        ("ana act reaction", "needs"),
        ("ana attacks ogre slowly", "slowly"),
        ("ana casts Repelling Force", '"Repelling Force"'),
        ("ana cast repelling force ogre", '"repelling force"'),
        ("ana attack croc 14 for=8 force", "for=8 type=force, or else force for=8"),
        ("ana attack ogre,croc 14", "Give each a line"),
        ("ana athletics check against ogre", "against=SKILL"),
        ("ana bonus atack big ogre", "verb"),
        ("ana heals 5 fire", "fire"),
        ("ana's turn", "turn already"),
        ("bo ends his turn", "not Bo"),
        ("ana heals bo", "heals bo"),
        ("ana attacks ogre with half cover and frobs", "frobs"),
        ("ana attacks ogre, 17 to hit against AC 19", "not the target's"),
        ("ana casts fireball on ogre for 28, it saves and takes 10", "cannot be squared"),
        ("ana casts cure wounds on bo and bo is healed for 9", "on top of"),
        ("add Cy, a dwarf", "out of place"),
        ("ana casts hold person on ogre, he doesn't fail", "not understood|not a verb"),
        ("ana attacks ogre but not with advantage", "not is not understood"),
        ("Dron has 12 hp", "Dron"),
        ("ana and bo attack ogre, 15 and 18 to hit, 9 damage", "what each of those 2 did"),
        ("ana hits imp for 3, killing it", "give the damage alone"),
        ("ana casts fire bolt at croc and kills it", "give the damage alone"),
        ("ana casts fireball on bo and ogre saves", "saves"),
        ("weapon bo sling rangd", "Did you mean ranged"),
        ("ana taunts the ogre", 'act "taunts the ogre"'),
        ("ana threatens the ogre with her quarterstaff", "threatens"),
        ("ana casts fireball squarely on the ogre", "Reword or leave out: squarely on the ogre"),
    ],
)
def test_a_slip_is_never_passed_over(read, said, cause):
    with pytest.raises(Refusal, match=cause):
        read(said)


def test_lines_that_reach_past_one_step(tmp_path):
    with Ledger(str(tmp_path / "a.db")) as book:
        for line in (
            "encounter Crypt rules=srd51 seed=1", "add Ash class=paladin:5 hp=40 pc", "weapon ash mace",
            "add Odo class=wizard:5 hp=30 ac=12 pc", "add Ogre", "order ogre ash odo",
        ):  # fmt: skip
            book.do(line)

        def now(name):
            creature = book.state()["creatures"][name]
            return creature["hp"], creature["pools"].get("slot1", {}).get("left")

        with pytest.raises(Refusal, match="no hit on Ash"):
            book.do("ogre misses ash, ash uses uncanny dodge")
        told = book.do("ogre attacks odo, 15 to hit, 13 damage, he casts shield").text
        assert now("Odo") == (30, 3)
        assert told.index("Ogre attacks") < told.index("Odo casts")
        book.do("undo")
        assert now("Odo") == (30, 4)
        for line in ("redo", "overrule 6 t18", "next", "ash hits the ogre for 8", "ash smites, 11 radiant", "end"):
            book.do(line)
        assert [now("Odo"), now("Ogre"), now("Ash")] == [(17, 3), (40, None), (40, 3)]
        for line in ("encounter Road", "add Odo from=odo", "add the rest of the party"):
            book.do(line)
        assert [now("Odo"), now("Ash")] == [(30, 4), (40, 3)]
    assert verified(str(tmp_path / "a.db")).sound


def test_a_small_word_does_not_start_a_name(read):
    assert read("bo drinks a potion of healing for 7")[0][0].subjects == ()
    assert read("cast fireball the ogre for 7")[0] == read("cast Fireball ogre for=7")[0]


@pytest.mark.parametrize(
    ("step", "said", "plain"),
    [
        ("ana attack ogre 12", "damage 7", "for=7"),
        ("ana attack ogre 12", "with advantage", "adv"),
        ("ana attack ogre 12", "half cover", "cover=2"),
        ("ana attack ogre 12", "was a miss", "outcome=failure"),
        ("ana attack ogre 12", "17 to hit, 2d6 fire", "t17 damage=2d6 type=fire"),
        ("ana attack ogre 12", "with the hand crossbow", 'with="hand crossbow"'),
        ("ana attack ogre 12", "with sneak attack", 'using="Sneak Attack"'),
        ("ana cast fireball bo,ogre", "ogre saves", "vs ogre passes"),
        ("ana cast fireball bo,ogre", "dc 15", "dc=15"),
        ("ana cast fireball bo,ogre", "on bo and the goblins", "bo,goblin1,goblin2"),
        ('ana cast "Cure Wounds" bo', "for 9", "heal=9"),
        ("damage bo 3", "7 fire damage from the ogre", "7 fire by=ogre"),
        ("set bo hp=3", "hp 12", "hp=12"),
        ("order ana=3 bo=2", "bo 14", "bo=14"),
    ],
)
def test_the_words_of_a_ruling_are_read_as_speech(resolver, read, step, said, plain):
    declared = read(step)[0][0]
    words, shown = steps.ruling_as_meant(resolver, declared, tokens.split(said).tokens)
    meant = steps.read_ruling(resolver, declared, tokens.split(plain).tokens)
    assert steps.read_ruling(resolver, declared, words) == meant
    assert steps.read_ruling(resolver, declared, tokens.split(shown).tokens) == meant
