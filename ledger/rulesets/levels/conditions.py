"""What being grappled, dominated or restrained does to attacks and saves."""

from ledger.engine.play import Play
from ledger.engine.ruleset import Terms
from ledger.model.contest import Edge
from ledger.model.creature import Creature
from ledger.rulesets.levels import restraint
from ledger.rulesets.levels.pairs import level

STRUGGLED = "room to act"


def attack_terms(play: Play, actor: Creature, target: Creature) -> Terms:
    play.require(level(play, actor) < 3, f"{actor.name} is restrained, and cannot attack.", "levels.restrained")
    if play.declaration.verb == "attack":
        spend_struggle(play, actor)
    terms: Terms = []
    if level(play, actor) > 1:
        terms.append(Edge(False, "dominated", "levels.dominated"))
    if level(play, target) > 1:
        terms.append(Edge(True, "dominated target", "levels.dominated"))
    if restraint.undefended(play, target):
        terms.append(Edge(True, "undefended", "levels.undefended"))
    else:
        restraint.defends(play, target, actor)
    return terms


def weapon_limit(play: Play, actor: Creature) -> tuple[tuple[str, ...], str, str] | None:
    if level(play, actor):
        return ("unarmed", "natural", "dagger", "light"), "is in a grapple", "levels.grappled"
    return None


def save_terms(play: Play, actor: Creature, ability: str, saving: bool) -> Terms | tuple[str, str]:
    if restraint.undefended(play, actor):
        play.require(ability == "dex", "Only a Dex save can be undefended.", "levels.undefended")
        return "undefended", "levels.undefended"
    if ability == "dex" and level(play, actor) == 3:
        return "restrained", "levels.restrained"
    if ability == "dex" and saving and level(play, actor) == 2:
        return [Edge(False, "dominated", "levels.dominated")]
    return []


def spend_struggle(play: Play, actor: Creature) -> None:
    """Where every action in a grapple needs a check, use up the one that it has won."""
    if level(play, actor) in (1, 2) and not play.declaration.reaction:
        if play.option("all_actions_need_check") == "no":
            return
        play.require(
            play.state.mark(actor.id, STRUGGLED),
            f"{actor.name} is in a grapple, and must first win a struggle.",
            "levels.struggle",
        )
        end_struggle(play, actor)


def end_struggle(play: Play, creature: Creature) -> None:
    play.mark(creature, STRUGGLED, 0, "levels.struggle")
