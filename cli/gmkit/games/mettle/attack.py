"""An attack or a Save. Who throws, if anyone does, depends on which side is a player."""

from typing import Literal, NamedTuple

from gmkit.dice.cards import Deck
from gmkit.dice.chance import D6, Dealer
from gmkit.dice.pools import Throw
from gmkit.dice.weights import branch, regroup
from gmkit.errors import CannotActError
from gmkit.games.common.block import Block
from gmkit.games.common.contest import Case, Effects, Needs, Odds, Situation
from gmkit.games.common.fields import HouseRules
from gmkit.games.common.terms import Term, Terms, total
from gmkit.games.mettle import character, rules, schema, throwing
from gmkit.games.mettle.blow import Blow, Landed, guards, land
from gmkit.games.mettle.character import Character, Weapon
from gmkit.games.mettle.throwing import Choices, Pool, Thrown


class Options(NamedTuple):
    kind: str = "attack"
    """What an NPC's Action is, when a player Saves against it."""
    choices: Choices = Choices()
    """For the player who throws."""
    npc_mod: int = 0
    target_mod: int = 0
    vs: int | None = None
    weapon: Weapon | None = None
    ranged: bool | None = None
    use_concept: bool = False
    split: int | None = None
    part: int = 0
    damage: int | None = None
    soak: int | None = None
    defend: bool = False
    defend_announced: Throw | None = None
    defend_edge_known: bool = True
    area: bool = False


class Difficulty(NamedTuple):
    """What an NPC's Action presents to this target."""

    value: int
    terms: Terms
    parts: tuple[int, ...]


class Plan(NamedTuple):
    thrower: Literal["attacker", "target", "nobody"]
    options: Options
    weapon: Weapon
    pool: Pool | None
    difficulty: Difficulty | None
    to_beat: Terms
    """The target's number, unless it is the target who throws."""
    ties_succeed: bool
    blow: Blow | None
    no_action: tuple[str, ...] = ()
    """The conditions in spite of which the attacker acts."""

    @property
    def needs(self) -> Needs:
        known = self.blow is None or self.blow.damage is not None
        return Needs(0, self.pool.size if self.pool else int(self.options.area), known)


class Outcome(NamedTuple):
    thrown: Thrown | None
    hit: bool
    landed: Landed | None
    effects: Effects

    @property
    def loss(self) -> int | None:
        return self.landed.loss if self.landed else 0

    @property
    def late_throw(self) -> tuple[str, ...]:
        defend = self.landed and self.landed.defend
        # A number can be misheard only where it was announced.
        if defend and not (defend.dice and self.thrown and not self.thrown.dice):
            return ("defend",)
        return ("twist",) if self.thrown and self.thrown.untwisted else ()


def plan(
    attacker: Block, target: Block, options: Options, house: HouseRules, situation: Situation
) -> Plan:
    ours, theirs = character.read(attacker), character.read(target)
    if ours.level == "fallen":
        raise CannotActError("fallen")
    attacking = options.kind == "attack"
    weapon = ours.weapon(options.weapon, options.ranged) if attacking else Weapon()
    saved_with, acts_with = rules.SAVES[options.kind]
    acts_with = "concept" if options.use_concept else acts_with
    hit = Term(weapon.hit, weapon.name)
    acting: Terms = ours.attribute(acts_with), hit
    to_beat: Terms = ()
    pool = difficulty = None

    thrower: Literal["attacker", "target", "nobody"]
    if options.area:
        thrower = "nobody"
    elif attacker.kind == "pc":
        thrower, to_beat = "attacker", _to_beat(theirs, options)
        pool = throwing.gather(
            ours, acts_with, (hit,), total(to_beat), options.choices, house, True
        )
    elif target.kind == "pc":
        thrower = "target"
        difficulty = _difficulty(
            ours, acting if options.vs is None else (Term(options.vs),), options, house
        )
        bonuses = (theirs.cover(), theirs.shield()) if attacking else ()
        pool = throwing.gather(
            theirs, saved_with, bonuses, difficulty.value, options.choices, house
        )
    else:
        thrower, to_beat = "nobody", _to_beat(theirs, options)
        difficulty = _difficulty(ours, acting, options, house)
    blow = _blow(attacker, target, weapon, options, house) if attacking else None
    ties_succeed = house.of(schema.TIES_SUCCEED)
    return Plan(
        thrower,
        options,
        weapon,
        pool,
        difficulty,
        to_beat,
        ties_succeed,
        blow,
        tuple(attacker.among(schema.METTLE.no_action)),
    )


def _to_beat(target: Character, options: Options) -> Terms:
    own = (
        (target.attribute("poise"), target.shield()) if options.vs is None else (Term(options.vs),)
    )
    return *own, target.cover(), Term(options.target_mod, "mod")


def _difficulty(npc: Character, acting: Terms, options: Options, house: HouseRules) -> Difficulty:
    terms = npc.presented((*acting, Term(options.npc_mod, "mod")))
    parts = character.split(terms, options.split or 1, house)
    return Difficulty(parts[options.part], terms, tuple(parts))


def _blow(
    attacker: Block, target: Block, weapon: Weapon, options: Options, house: HouseRules
) -> Blow:
    ours, theirs = character.read(attacker), character.read(target)
    damage: Terms | None = None
    if options.damage is not None:
        damage = (Term(options.damage),)
    elif attacker.kind == "pc" or options.area:
        damage = ours.full_dm(weapon)
    elif not attacker.sheetless:
        damage = ours.flat_damage(weapon)
    soak = theirs.soak() if options.soak is None else (Term(options.soak),)

    if not options.defend or theirs.level == "fallen":
        return Blow(damage, soak, weapon.soft, None, options.area and target.has("cover"))
    bonus = theirs.defend_bonus(weapon)
    if target.kind == "npc":
        return Blow(damage, soak, weapon.soft, rules.npc_defend(bonus.value))
    # A pool that is given belongs to the player who threw first.
    nature, pool = ours.attributes["nature"], options.choices.pool
    if attacker.kind == "pc":
        nature, pool = nature if pool is None else pool, None
    elif attacker.sheetless:
        nature = options.vs or 0
    choices = Choices(
        pool, announced=options.defend_announced, edge_known=options.defend_edge_known
    )
    defend = throwing.gather(theirs, "poise", (bonus,), nature, choices, house)
    return Blow(damage, soak, weapon.soft, defend)


def judge(plan: Plan, success: bool, edge: int) -> tuple[bool, int]:
    """Whether the attack lands, and the Edge that it gains or loses, given the player's throw."""
    if plan.thrower == "attacker":
        return success, edge
    if plan.thrower == "target":
        return not success, -edge
    if plan.difficulty is None:
        return True, edge
    return rules.beats(plan.difficulty.value, total(plan.to_beat), plan.ties_succeed), 0


def resolve(plan: Plan, dealer: Dealer) -> Outcome:
    thrown = throwing.throw_pool(plan.pool, dealer) if plan.pool else None
    area = sum(dealer.dice("area").throw(1, D6)) if plan.options.area else 0
    hit, edge = (
        judge(plan, thrown.success, thrown.throw.edge) if thrown else judge(plan, False, area)
    )
    landed = land(plan.blow, edge, dealer) if hit and plan.blow else None
    dealer.skip(dice=plan.options.defend and not (landed and landed.defend))
    defended = landed is not None and plan.blow is not None and plan.blow.defend is not None
    return Outcome(thrown, hit, landed, Effects(spends_action=defended))


def odds(plan: Plan, deck: Deck) -> Odds:
    blow = plan.blow
    defends = guards(blow) if blow else {}

    def losses(throw: tuple[bool, int]) -> dict[Case, int]:
        hit, edge = judge(plan, *throw)
        happens = (*(["hit"] if hit else []), *(["success"] if throw[0] else []))
        if not plan.needs.damage_known:
            return {Case(happens): 1}
        if not hit or not blow:
            return {Case(happens, 0): 1}
        return regroup(defends, lambda guard: Case(happens, blow.loss(edge, guard)))

    names = {"attacker": ("hit", "success"), "target": ("success", "hit"), "nobody": ("hit",)}
    unthrown = {(False, face): 1 for face in (D6 if plan.options.area else [0])}
    throws = throwing.cases(plan.pool) if plan.pool else unthrown
    return Odds(names[plan.thrower], branch(throws, losses))
