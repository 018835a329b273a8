"""Seeded random fights of a party against packs of like monsters, with an ally and a bystander who have no side."""

from random import Random

PARTY = ("Odo", "Ilse", "Korga", "Guard")
FOES = (*(f"Orc {number}" for number in range(1, 7)), "Giant 1", "Giant 2", "Shaman")
CAST = (
    "add Odo class=wizard:5 int=16 hp=24 ac=12 pc", "add Ilse class=cleric:5 wis=16 hp=30 ac=15 pc",
    "add Korga str=18 attacks=2 hp=40 ac=14 pc", "add Guard attacks=2 hp=30 ac=14", "add Merchant hp=9",
    "add Shaman class=wizard:5 int=16 hp=60 ac=12",
    "add Orc count=6 hp=22 ac=13", "add Giant count=2 attacks=2 hp=50 ac=13 str=19",
    "weapon korga,guard,orc*,giant* axe hit=+5 damage=1d12+3", "order",
    "guard attack orc1 force", "orc1 attack korga force", "giant1 attack korga force",
    "shaman attack korga force",
    "odo cast fireball orc*,korga damage=6d6 spends=none force",
)  # fmt: skip


def play(session, seed, rules, turns=36):
    """A line that the fight does not allow is refused, and so left out."""
    random = Random(f"{rules} battle {seed}")
    for line in (f'encounter "Battle {seed}" rules={rules} seed={seed}', *CAST):
        session.do(line)
    for _ in range(turns):
        state = session.standing().state
        for line in _turn(random, state):
            if session.attempt(line).refusal is None and random.random() < 0.08:
                words = random.choice(["outcome=success", "outcome=failure", "bonus=+6", "bonus=-6", "dc=5", "dc=25"])
                step = session.fight().timeline.latest.operation.steps - random.randrange(6)
                session.attempt(f"overrule {step} {words} because of the mud")
        session.attempt("next")


def _turn(random, state):
    actor, hp = state.name(state.turn), {each.name: each.hp for each in state.creatures.values()}
    friends, foes = (PARTY, FOES) if actor in PARTY else (FOES, PARTY)
    up = [_word(each) for each in foes if hp[each]]
    if actor == "Merchant" or not up:
        return []
    foe, friend = random.choice(up[:2]), _word(min((each for each in friends if each != actor), key=hp.get))
    blast = ",".join(random.sample(up, random.randint(1, len(up))) + [friend] * (random.random() < 0.3))

    def blow():
        return f"attack {foe} " + random.choice(["", "", "", "20", "t19", "t8", "outcome=success", "outcome=failure"])

    choices = [[blow(), blow()]] * 5 + [[f"grapple {foe}"], ["escape", blow()]]
    if actor == "Odo":
        choices = [
            [f"cast fireball {blast}", "shaman cast counterspell"],
            [f"cast fireball {blast} vs {blast.split(',')[0]} resists"],
        ]
        choices += [[f"cast fireball {blast}"], [f'cast "magic missile" {foe},{up[-1]}']]
        choices += [[f'cast "scorching ray" {foe},{foe},{up[-1]}']]
    elif actor == "Shaman":
        choices = [[f"cast fireball {blast}", "odo cast counterspell"], [f"cast polymorph {foe} into=frog spends=none"]]
    elif actor == "Ilse":
        choices = [[f'cast "healing word" {friend}', blow()], [f'cast "hold person" {foe}'], [f"cast bless {friend}"]]
        choices += [[f"effect {blast} Burning ongoing=3 rounds=2 by=ilse"]]
    elif actor == "Korga":
        choices += [[f"grapple {friend} vs willing", "drag ft=10", f"release {friend}"]] * 2
    elif actor in FOES:
        choices += [["attack odo 10", "odo cast shield"]] * 2
    return random.choice(choices)


def _word(name):
    return name.replace(" ", "").lower()
