"""METTLE's arithmetic: a character's numbers, a player's throw, and a blow that lands."""

from collections.abc import Mapping, Sequence
from enum import StrEnum, auto

from gmkit import limits
from gmkit.dice.chance import D6, Dealer
from gmkit.dice.expression import POOL_SCORES
from gmkit.dice.pools import Throw, pool_weights, read_pool, rethrow_edge
from gmkit.dice.weights import regroup
from gmkit.errors import InputError
from gmkit.games.common.block import Condition
from gmkit.games.common.fields import HouseRules
from gmkit.games.common.game import Health
from gmkit.games.common.terms import Term, Terms, nonzero, total
from gmkit.games.mettle import schema, tables
from gmkit.games.mettle.conditions import CONDITIONS, STAGGERED
from gmkit.games.mettle.schema import Character, SaveKind, Weapon
from gmkit.record import Record, replace

SAVES = {
    SaveKind.ATTACK: ("poise", "nature"),
    SaveKind.PARLEY: ("motive", "nature"),
    SaveKind.SNEAK: ("motive", "poise"),
    SaveKind.RATTLE: ("mettle", "nature"),
}
"""The Attribute that the player throws, and the NPC's that is the Difficulty."""

A_SAVE = "the Save"


class Level(StrEnum):
    UP = auto()
    STAGGERED = auto()
    FALLEN = auto()


def attributes(block: Character) -> dict[str, int]:
    stats = block.stats
    if stats.extra:
        return dict.fromkeys(schema.ATTRIBUTES, stats.extra.pool) | {"frame": stats.extra.frame}
    usual = 0 if block.sheetless else tables.AVERAGE
    given = stats.concept, stats.frame, stats.motive, stats.nature, stats.poise
    pairs = zip(schema.ATTRIBUTES, given, strict=True)
    return {name: usual if value is None else value for name, value in pairs}


def usual_mettle(block: Character) -> int:
    if block.stats.extra:
        return block.stats.extra.pool
    own = attributes(block)
    return max(own["motive"] + max(own.values()), 1)


def mettle(block: Character) -> int:
    return (block.max_hp or usual_mettle(block)) - block.wounds


def level(block: Character) -> Level:
    if mettle(block) > 0:
        return Level.UP
    if block.is_player and STAGGERED.is_on(block):
        return Level.STAGGERED
    return Level.FALLEN


def health(block: Character, house: HouseRules) -> Health:
    hp, now = mettle(block), level(block)
    staggered = now is Level.STAGGERED
    to_out = 1 if staggered else max(hp, 0)
    return Health(
        hp=hp,
        max_hp=hp + block.wounds,
        level=now,
        to_out=to_out,
        impaired=staggered,
        stops_at_zero=False,
    )


def afflict(block: Character, condition: Condition) -> Character:
    """Give a character a condition. A player pays its cost, unless it holds already."""
    holds_already = block.has(condition)
    can_stagger = block.is_player and level(block) is not Level.UP
    if condition.name == STAGGERED.name and not can_stagger:
        why = "is up" if block.is_player else "is an NPC"
        raise InputError(f"Only a fallen player can be staggered, and {block.name} {why}.")
    block = block.under(condition)
    if holds_already or not block.is_player:
        return block
    cost = sum(rule.cost for rule in CONDITIONS.on(block) if rule.name == condition.name)
    return replace(block, wounds=block.wounds + cost)


def rest(block: Character) -> Character:
    return replace(block, wounds=0) if level(block) is Level.UP else block


def attribute(block: Character, name: str) -> Term:
    """Return an Attribute as it now stands, or present Mettle."""
    if name == "mettle":
        return Term(max(mettle(block), 0), "present Mettle")
    if name == "poise":
        if level(block) is Level.FALLEN:
            return Term(0, "fallen: POISE")
        for rule in CONDITIONS.on(block):
            if rule.poise_is_zero:
                return Term(0, f"{rule.name}: POISE")
    return Term(attributes(block)[name], name.upper())


def acting_attribute(block: Character, kind: SaveKind, *, use_concept: bool) -> str:
    fits_a_fight = kind is SaveKind.ATTACK and block.stats.use_concept
    return "concept" if use_concept or fits_a_fight else SAVES[kind][1]


def hindrances(block: Character) -> Terms:
    """Return what a character's conditions add to the Difficulty of its own Actions."""
    return nonzero(Term(rule.difficulty, rule.name) for rule in CONDITIONS.on(block))


def presented(npc: Character, terms: Terms) -> Terms:
    """Return an NPC's Difficulty, which its hindrances lower as far as 0."""
    for hindrance in hindrances(npc):
        lost = min(hindrance.value, max(total(terms), 0))
        terms = (*terms, Term(-lost, hindrance.source))
    return terms


def own_dice(player: Character) -> Terms:
    """Return the dice that a player's state takes from every Check, or adds to it."""
    terms = [Term(rule.dice, rule.label or rule.name) for rule in CONDITIONS.on(player)]
    if level(player) is Level.STAGGERED:
        terms.insert(0, Term(mettle(player), STAGGERED.name))
    return nonzero(terms)


def soak(block: Character) -> Terms:
    if block.stats.soak is not None:
        return (Term(block.stats.soak, "as printed"),)
    return attribute(block, "frame"), Term(block.stats.armor, "armor")


def shield(block: Character) -> Term:
    return Term(max((weapon.shield for weapon in block.stats.weapons_as_used), default=0), "Shield")


def parry(block: Character) -> Term:
    return Term(max((weapon.parry for weapon in block.stats.weapons_as_used), default=0), "Parry")


def guards(block: Character, against: Weapon) -> Terms:
    """Return what a character's shield and Parry add to POISE against this weapon."""
    terms = []
    if not against.wrap:
        terms.append(shield(block))
    if not against.ranged:
        terms.append(parry(block))
    return tuple(terms)


def resistance(action: str, target: Character) -> Term:
    """Return the Difficulty that one character sets for a player's Action."""
    if action == "rattle":
        return attribute(target, "mettle")
    if action == "aid":
        if level(target) is Level.UP:
            raise InputError(f"Aid is for the fallen or staggered, and {target.name} is up.")
        return Term(-mettle(target), "Mettle below 0")
    return attribute(target, "motive")


def shelter(block: Character) -> Terms:
    """Return what a character's conditions, such as cover, add to POISE against attacks."""
    return nonzero(Term(rule.poise, rule.name) for rule in CONDITIONS.on(block))


def area_shelter(block: Character) -> str:
    """Return the condition that halves an Area Attack on a character, if it has one."""
    return next((rule.name for rule in CONDITIONS.on(block) if rule.halves_area_attack), "")


def defend_bonus(block: Character, against: Weapon) -> Term:
    best = max((weapon.defend for weapon in block.stats.weapons_as_used), default=0)
    return Term(0 if against.ranged else best, "Defend bonus")


def full_dm(block: Character, weapon: Weapon) -> Terms:
    dm = Term(weapon.dm, "DM")
    return (dm,) if weapon.fixed else (attribute(block, "frame"), dm)


def flat_damage(npc: Character, weapon: Weapon) -> Terms:
    return attribute(npc, "nature"), *full_dm(npc, weapon)


def choose_weapon(block: Character, named: Weapon | None, ranged: bool | None) -> Weapon:
    """Take the one named, else the first that fits, else none."""
    if named:
        return named if ranged is None else replace(named, ranged=ranged)
    fitting = (weapon for weapon in block.stats.weapons_as_used if ranged in (None, weapon.ranged))
    return next(fitting, Weapon(ranged=bool(ranged)))


def split(terms: Terms, parts: int, house: HouseRules) -> list[int]:
    """Return the Difficulty of each part of an Action, larger parts first.

    The first term is the Attribute.
    """
    if parts == 1:
        return [total(terms)]
    by_pool = house.of(schema.SPLIT) == "pool"
    divided = terms[0].value if by_pool else total(terms)
    if divided < parts:
        what = "A pool" if by_pool else "A Difficulty"
        raise InputError(f"{what} of {divided} cannot split {parts} ways: no part may be 0.")
    share, extra = divmod(divided, parts)
    return [share + (part < extra) + total(terms) - divided for part in range(parts)]


def beats(score: int, difficulty: int, ties_succeed: bool) -> bool:
    return score >= difficulty if ties_succeed else score > difficulty


def recovered(success: bool, edge: int) -> int:
    """Return what a player's Defend adds to Soak, a Rally restores, or a Rattle adds."""
    return 2 + edge if success else 1


def npc_defend(bonus: int) -> int:
    return 1 + bonus


def can_throw(size: int, score: int, edge: int) -> bool:
    """Tell whether a pool can make this: each die that is not Edge scores 1 to 3."""
    return edge <= size and size - edge <= score <= 3 * (size - edge)


class Choices(Record, kw_only=True):
    """What the GM and the player bring to a throw."""

    pool: int | None = None
    """In place of the Attribute."""
    mod: int = 0
    announced: Throw | None = None
    twist: bool = False
    twist_announced: Throw | None = None
    edge_known: bool = True
    """False where only a Score was announced."""


class Thrown(Record):
    dice: Sequence[int]
    throw: Throw
    success: bool
    untwisted: "Thrown | None" = None
    """The throw before its Twist, if it had one."""


class Pool(Record, kw_only=True):
    """A player's dice against a Difficulty."""

    terms: Terms
    difficulty: int
    ties_succeed: bool
    choices: Choices
    may_twist: bool
    hindrances: Terms
    """What conditions added to the Difficulty."""

    @property
    def size(self) -> int:
        return 0 if self.choices.announced else max(total(self.terms), 0)

    def succeeds(self, throw: Throw) -> bool:
        return beats(throw.score, self.difficulty, self.ties_succeed)

    def can_twist(self, throw: Throw) -> bool:
        return self.may_twist and throw.edge > 0 and not self.succeeds(throw)

    def throw(self, dealer: Dealer, draw: str = "throw") -> Thrown:
        announced, twist = self.choices.announced, self.choices.twist
        dice = [] if announced else dealer.dice(draw).throw(self.size, D6)
        throw = announced or read_pool(dice)
        first = Thrown(dice, throw, self.succeeds(throw))
        if not twist or not self.can_twist(throw):
            dealer.skip(dice=twist)
            return first
        if called := self.choices.twist_announced:
            return Thrown([], called, self.succeeds(called), first)
        new = dealer.dice("twist").throw(throw.edge, D6)
        again = Throw(throw.score + read_pool(new).score, read_pool(new).edge)
        kept = [face for face in dice if face in POOL_SCORES]
        return Thrown(kept + new, again, self.succeeds(again), first)

    def cases(self) -> Mapping[tuple[bool, int], int]:
        """Return the weight of each success or failure, by its Edge."""
        throws = {self.choices.announced: 1} if self.choices.announced else pool_weights(self.size)
        if self.choices.twist:
            throws = rethrow_edge(throws, self.can_twist)
        return regroup(throws, lambda throw: (self.succeeds(throw), throw.edge))


def gather(
    player: Character,
    name: str,
    bonuses: Terms,
    difficulty: int,
    choices: Choices,
    house: HouseRules,
    *,
    may_twist: bool = False,
) -> Pool:
    """Make the pool for the Attribute of that name."""
    base = attribute(player, name) if choices.pool is None else Term(choices.pool, "pool")
    pool = Pool(
        terms=(base, *bonuses, Term(choices.mod, "mod"), *own_dice(player)),
        difficulty=difficulty + total(hindrances(player)),
        ties_succeed=house.of(schema.TIES_SUCCEED),
        choices=choices,
        may_twist=may_twist,
        hindrances=hindrances(player),
    )
    limits.POOL.check(pool.size, f"A pool of {pool.size:,}")
    return pool


class Landed(Record):
    edge: int
    guard: int
    """What a Defend added to Soak."""
    defend: Thrown | None
    loss: int | None


class Blow(Record, kw_only=True):
    """What happens once an attack lands: damage, Soak and the target's Defend."""

    damage: Terms | None
    """Before Edge, if it is known."""
    soak: Terms
    soft: bool
    defend: Pool | int | None
    """A player's throw, or what an NPC's Defend adds to Soak."""
    halved_by: str = ""
    """What halves it before Soak: cover against an Area Attack, or a Save."""

    def dealt(self, edge: int) -> int:
        """Return the damage before Soak.

        `edge` is negative if it is the target's, or an Area Attack's die.
        """
        damage = max(total(self.damage or ()) + edge, 0)
        if self.halved_by == A_SAVE:
            return damage // 2
        return -(-damage // 2) if self.halved_by else damage

    def loss(self, edge: int, guard: int) -> int:
        left = max(self.dealt(edge) - total(self.soak) - guard, 0)
        return -(-left // 2) if self.soft else left

    def land(self, edge: int, dealer: Dealer) -> Landed:
        if isinstance(self.defend, Pool):
            thrown = self.defend.throw(dealer, "defend")
            guard = recovered(thrown.success, thrown.throw.edge)
        else:
            thrown, guard = None, self.defend or 0
        return Landed(edge, guard, thrown, None if self.damage is None else self.loss(edge, guard))

    def guards(self) -> Mapping[int, int]:
        """Return the weight of each amount that a Defend can add to Soak."""
        if isinstance(self.defend, Pool):
            return regroup(self.defend.cases(), lambda case: recovered(*case))
        return {self.defend or 0: 1}
