"""METTLE's attacks, Saves and Checks: from flags to options, to a plan, to an outcome or odds."""

from enum import Enum, auto
from typing import NamedTuple, cast

from gmkit.dice.cards import Deck
from gmkit.dice.chance import D6, Dealer
from gmkit.dice.notation import parse
from gmkit.dice.pools import Throw
from gmkit.dice.rolling import Rolled
from gmkit.dice.weights import branch, regroup
from gmkit.errors import CannotActError, InputError
from gmkit.games.common.contest import (
    Case,
    Effect,
    Healing,
    Loss,
    Needs,
    Odds,
    Role,
    Situation,
    SpendAction,
    Term,
    Terms,
    Verdict,
    total,
)
from gmkit.games.common.fields import HouseRules
from gmkit.games.common.flags import (
    AGAINST,
    DICE,
    FORCED_DAMAGE,
    HALF,
    MELEE,
    RANGED,
    TARGET_WITH,
    VS,
    WEAPON,
    WITH,
    CommandName,
    Flag,
    Flags,
    Request,
    at_range,
)
from gmkit.games.common.forced import Forced, read_forced
from gmkit.games.mettle import rules, schema
from gmkit.games.mettle.rules import Blow, Choices, Landed, Level, Pool, Thrown
from gmkit.games.mettle.schema import (
    DEFEND,
    EDGE,
    POOL,
    SCORE,
    TWIST,
    Character,
    SaveKind,
    Weapon,
    read_weapon,
)
from gmkit.words import key, listing, plural, quote

_DEFEND_RESULT = SCORE.after(DEFEND.key), EDGE.after(DEFEND.key)
_TWIST_RESULT = SCORE.after(TWIST.key), EDGE.after(TWIST.key)
_OF_DAMAGE = WEAPON, MELEE, RANGED, schema.DAMAGE, schema.SOAK


def _read_choices(flags: Flags, player: Character, mod: Flag[int] = schema.MOD) -> Choices:
    announced, pool = _read_throw(flags, SCORE, EDGE), flags.get(POOL)
    if announced:
        flags.refuse(mod, "an announced Score already includes every modifier")
    _require_dice(player, pool, announced)
    twist = _read_throw(flags, *_TWIST_RESULT)
    return Choices(pool, flags.get(mod) or 0, announced, TWIST in flags, twist, EDGE in flags)


def _read_throw(flags: Flags, score: Flag[int], edge: Flag[int]) -> Throw | None:
    """Return what the player called out."""
    if (called := flags.get(score)) is not None:
        return Throw(called, flags.get(edge) or 0)
    if edge in flags:
        raise InputError("--edge goes with --score.")
    return None


def _require_dice(player: Character, pool: int | None, announced: Throw | None) -> None:
    if player.sheetless and pool is None and announced is None:
        raise InputError("A player with no sheet needs --pool N, or --score N --edge N.")


def _require_standing(actor: Character) -> None:
    if rules.level(actor) is Level.FALLEN:
        hint = f" To stay up: gmkit condition add {actor.id} staggered" if actor.is_player else ""
        raise CannotActError(f"{actor.name} is fallen and has no Action.{hint}")


class AttackOptions(NamedTuple):
    kind: SaveKind = SaveKind.ATTACK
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


class Thrower(Enum):
    ATTACKER = auto()
    TARGET = auto()
    NOBODY = auto()


class Difficulty(NamedTuple):
    """What an NPC's Action presents to this target."""

    value: int
    terms: Terms
    parts: tuple[int, ...]


class AttackPlan(NamedTuple):
    """An attack or a Save. Who throws, if anyone does, depends on which side is a player."""

    thrower: Thrower
    options: AttackOptions
    weapon: Weapon
    pool: Pool | None
    difficulty: Difficulty | None
    to_beat: Terms
    """The target's number, unless it is the target who throws."""
    ties_succeed: bool
    blow: Blow | None
    no_action: list[str]
    """The conditions in spite of which the attacker acts."""

    @property
    def needs(self) -> Needs:
        known = self.blow is None or self.blow.damage is not None
        dice = self.pool.size if self.pool else int(self.options.area)
        return Needs(0, dice, known, inflicts=self.weapon.inflicts)


class AttackOutcome(NamedTuple):
    thrown: Thrown | None
    verdict: Verdict
    landed: Landed | None
    effects: list[Effect]

    def latest_choice(self) -> str:
        defend = self.landed and self.landed.defend
        # A number can be misheard only where it was announced.
        if defend and not (defend.dice and self.thrown and not self.thrown.dice):
            return DEFEND.key
        return TWIST.key if self.thrown and self.thrown.untwisted else ""


def read_attack(
    request: Request, attacker: Character, target: Character
) -> tuple[AttackOptions, set[str]]:
    if request.command is CommandName.SAVE:
        if attacker.is_player:
            raise InputError(
                f"{attacker.name} is a player. A Save is against an NPC: try gmkit duel."
            )
        if not target.is_player:
            raise InputError(f"{target.name} is an NPC, and NPCs never throw. Try --against.")
    flags, (options, unused) = request.flags, _read_throwing(request, attacker, target)
    if not target.is_player:
        unused |= flags.among(*_DEFEND_RESULT)
    split = flags.get(schema.PARTS)
    if split and request.place >= split:
        raise InputError(f"--split {split} reaches only {plural(split, 'target')}.")
    defend = _read_throw(flags, *_DEFEND_RESULT)
    if DEFEND in flags and not attacker.is_player:
        _require_dice(target, flags.get(POOL), defend)
    options = options._replace(
        vs=flags.get(VS),
        weapon=read_weapon(attacker, flags),
        ranged=at_range(flags),
        use_concept=schema.USE_CONCEPT in flags,
        split=split,
        part=request.place if split else 0,
        damage=flags.get(schema.DAMAGE),
        soak=flags.get(schema.SOAK),
        defend=DEFEND in flags,
        defend_announced=defend,
        defend_edge_known=EDGE.after(DEFEND.key) in flags,
    )
    return options, unused


def _read_throwing(
    request: Request, attacker: Character, target: Character
) -> tuple[AttackOptions, set[str]]:
    """Read the options that depend on who throws."""
    flags = request.flags
    mod, target_mod = flags.get(schema.MOD) or 0, flags.get(schema.TARGET_MOD) or 0
    if schema.AREA in flags:
        used = flags.among(schema.AREA, *_OF_DAMAGE, WITH, TARGET_WITH, DICE)
        return AttackOptions(area=True), flags.typed.keys() - used
    if attacker.is_player:
        why = "it divides an NPC's Action. For a player's, give --pool each part"
        flags.refuse(schema.PARTS, why)
        flags.only_one(POOL, schema.USE_CONCEPT)
        return AttackOptions(choices=_read_choices(flags, attacker), target_mod=target_mod), set()
    if not target.is_player:
        unused = flags.among(POOL, SCORE, EDGE, TWIST, *_TWIST_RESULT)
        return AttackOptions(npc_mod=mod, target_mod=target_mod), unused
    flags.refuse(TWIST, "a Save allows no Twist")
    kind = flags.get(schema.KIND) or SaveKind.ATTACK
    unused = flags.among(schema.USE_CONCEPT) if VS in flags else set()
    if kind is not SaveKind.ATTACK:
        unused |= flags.among(*_OF_DAMAGE, DEFEND, *_DEFEND_RESULT)
    # Plain flags belong to whoever the command names first.
    if request.command is CommandName.SAVE:
        return AttackOptions(kind, _read_choices(flags, target), npc_mod=target_mod), unused
    return AttackOptions(kind, _read_choices(flags, target, schema.TARGET_MOD), npc_mod=mod), unused


def plan_attack(
    attacker: Character, target: Character, options: AttackOptions, house: HouseRules, _: Situation
) -> AttackPlan:
    _require_standing(attacker)
    attacking = options.kind is SaveKind.ATTACK
    weapon = (
        rules.choose_weapon(attacker, options.weapon, options.ranged) if attacking else Weapon()
    )
    saved_with, acts_with = rules.SAVES[options.kind]
    acts_with = "concept" if options.use_concept else acts_with
    hit, choices = Term(weapon.hit, weapon.name), options.choices
    acting: Terms = rules.attribute(attacker, acts_with), hit
    to_beat: Terms = ()
    pool = difficulty = None
    if options.area:
        thrower = Thrower.NOBODY
    elif attacker.is_player:
        thrower, to_beat = Thrower.ATTACKER, _to_beat(target, weapon, options)
        pool = rules.gather(attacker, acts_with, (hit,), total(to_beat), choices, house, True)
    elif target.is_player:
        thrower, acting = Thrower.TARGET, acting if options.vs is None else (Term(options.vs),)
        difficulty = _difficulty(attacker, acting, options, house)
        bonuses = (*rules.shelter(target), *rules.guards(target, weapon)) if attacking else ()
        pool = rules.gather(target, saved_with, bonuses, difficulty.value, choices, house)
    else:
        thrower, to_beat = Thrower.NOBODY, _to_beat(target, weapon, options)
        difficulty = _difficulty(attacker, acting, options, house)
    blow = _blow(attacker, target, weapon, options, house) if attacking else None
    ties, no_action = house.of(schema.TIES_SUCCEED), schema.SCHEMA.stopping(attacker)
    return AttackPlan(thrower, options, weapon, pool, difficulty, to_beat, ties, blow, no_action)


def _to_beat(target: Character, weapon: Weapon, options: AttackOptions) -> Terms:
    own: Terms = rules.attribute(target, "poise"), *rules.guards(target, weapon)
    base = own if options.vs is None else (Term(options.vs),)
    return *base, *rules.shelter(target), Term(options.target_mod, "mod")


def _difficulty(
    npc: Character, acting: Terms, options: AttackOptions, house: HouseRules
) -> Difficulty:
    terms = rules.presented(npc, (*acting, Term(options.npc_mod, "mod")))
    parts = rules.split(terms, options.split or 1, house)
    return Difficulty(parts[options.part], terms, tuple(parts))


def _blow(
    attacker: Character,
    target: Character,
    weapon: Weapon,
    options: AttackOptions,
    house: HouseRules,
) -> Blow:
    damage: Terms | None = None
    if options.damage is not None:
        damage = (Term(options.damage),)
    elif attacker.is_player or options.area:
        damage = rules.full_dm(attacker, weapon)
    elif not attacker.sheetless:
        damage = rules.flat_damage(attacker, weapon)
    soak = rules.soak(target) if options.soak is None else (Term(options.soak),)
    if not options.defend or rules.level(target) is Level.FALLEN:
        return Blow(
            damage, soak, weapon.soft, None, rules.area_shelter(target) if options.area else ""
        )
    bonus = rules.defend_bonus(target, weapon)
    if not target.is_player:
        return Blow(damage, soak, weapon.soft, rules.npc_defend(bonus.value))
    # A pool that is given belongs to the player who threw first.
    nature, pool = rules.attributes(attacker)["nature"], options.choices.pool
    if attacker.is_player:
        nature, pool = nature if pool is None else pool, None
    elif attacker.sheetless:
        nature = options.vs or 0
    choices = Choices(pool, 0, options.defend_announced, edge_known=options.defend_edge_known)
    defend = rules.gather(target, "poise", (bonus,), nature, choices, house)
    return Blow(damage, soak, weapon.soft, defend)


def _judge(plan: AttackPlan, success: bool, edge: int) -> tuple[bool, int]:
    """From the player's throw, tell whether the attack lands, and the Edge it gains or loses."""
    if plan.thrower is Thrower.ATTACKER:
        return success, edge
    if plan.thrower is Thrower.TARGET:
        return not success, -edge
    if plan.difficulty is None:
        return True, edge
    return rules.beats(plan.difficulty.value, total(plan.to_beat), plan.ties_succeed), 0


def resolve_attack(plan: AttackPlan, dealer: Dealer) -> AttackOutcome:
    thrown = plan.pool.throw(dealer) if plan.pool else None
    area = sum(dealer.dice("area").throw(1, D6)) if plan.options.area else 0
    success, edge = (thrown.success, thrown.throw.edge) if thrown else (False, area)
    hit, edge = _judge(plan, success, edge)
    landed = plan.blow.land(edge, dealer) if hit and plan.blow else None
    dealer.skip(dice=plan.options.defend and not (landed and landed.defend))
    loss = landed.loss if landed else 0
    effects: list[Effect] = [] if loss is None else [Loss(loss)]
    if landed and plan.blow and plan.blow.defend is not None:
        effects.append(SpendAction())
    return AttackOutcome(thrown, Verdict.HIT if hit else Verdict.MISS, landed, effects)


def attack_odds(plan: AttackPlan, deck: Deck) -> Odds:
    blow, guards = plan.blow, plan.blow.guards() if plan.blow else {}

    def losses(throw: tuple[bool, int]) -> dict[Case, int]:
        hit, edge = _judge(plan, *throw)
        happens = (*(["hit"] if hit else []), *(["success"] if throw[0] else []))
        if not plan.needs.damage_known:
            return {Case(happens): 1}
        if not hit or not blow:
            return {Case(happens, 0): 1}
        return regroup(guards, lambda guard: Case(happens, blow.loss(edge, guard)))

    names = {Thrower.ATTACKER: ("hit", "success"), Thrower.TARGET: ("success", "hit")}
    unthrown = {(False, face): 1 for face in (D6 if plan.options.area else [0])}
    throws = plan.pool.cases() if plan.pool else unthrown
    return Odds(names.get(plan.thrower, ("hit",)), branch(throws, losses))


class CheckOptions(NamedTuple):
    name: str
    attribute: str
    difficulty: int | None
    """None where it comes from the character's own Mettle, or from the target."""
    choices: Choices
    action: str = ""
    """`rally`, or one of the Actions on others."""
    forced: Forced = Forced()
    place: int = 0


class CheckPlan(NamedTuple):
    """A player's ordinary Check, a Rally, or an Action on others."""

    options: CheckOptions
    pool: Pool
    source: str
    """Where the Difficulty comes from."""
    no_action: list[str]

    @property
    def needs(self) -> Needs:
        if self.options.action in schema.ACTIONS:
            return Needs(0, 0 if self.options.place else self.pool.size, shared=("throw", "twist"))
        if self.options.action:
            return Needs(0, self.pool.size, damage_known=True)
        return self.options.forced.needs(0, self.pool.size)


class CheckOutcome(NamedTuple):
    thrown: Thrown
    effects: list[Effect]
    heals: int | None = None
    rolled: Rolled | None = None

    @property
    def verdict(self) -> Verdict:
        return Verdict.PASS if self.thrown.success else Verdict.FAIL

    def latest_choice(self) -> str:
        return TWIST.key if self.thrown.untwisted else ""


def is_group(request: Request) -> bool:
    return key(request.test) in schema.ACTIONS and AGAINST in request.flags


def read_check(request: Request, player: Character, _: Character) -> tuple[CheckOptions, set[str]]:
    flags, test, vs = request.flags, request.test, request.flags.get(VS)
    attribute, written = schema.split_test(test)
    unused = flags.among(*_DEFEND_RESULT)
    if attribute == "rally" or attribute in schema.ACTIONS:
        options, unused = _read_action(request, player), unused | flags.among(FORCED_DAMAGE, HALF)
        return options, unused | (flags.among(AGAINST) if attribute == "rally" else set())
    if schema.is_pool(test):
        flags.refuse(POOL, f"{test} is the pool")
        flags |= {POOL.key: parse(test).dice()}
    elif attribute not in schema.ATTRIBUTES and (test or not player.sheetless):
        names = listing([*(name.upper() for name in schema.ATTRIBUTES), *schema.SCHEMA.more_tests])
        raise InputError(f"{quote(test)} is not a pool like 5D, nor {names}.")
    vs = written if vs is None else vs
    if vs is None and player.is_player:
        raise InputError("A Check needs a Difficulty: add --vs N.")
    name = (test if written is None else attribute).upper()
    # With a pool given or a Score announced, which Attribute it is makes no difference.
    attribute = attribute if attribute in schema.ATTRIBUTES else "concept"
    choices, unused = (
        _read_choices(flags, player),
        unused | flags.among(AGAINST, schema.USE_CONCEPT),
    )
    return CheckOptions(name, attribute, vs or 0, choices, forced=read_forced(flags)), unused


def _read_action(request: Request, player: Character) -> CheckOptions:
    flags, action, vs = request.flags, schema.split_test(request.test)[0], request.flags.get(VS)
    if action == "rally" and player.sheetless and vs is None:
        raise InputError("A Rally is against present Mettle: name the player, or give --vs N.")
    if action != "rally" and player.is_player and vs is None and AGAINST not in flags:
        raise InputError(
            f"{action.title()} needs its target or its Difficulty: add --against or --vs."
        )
    attribute = "concept" if schema.USE_CONCEPT in flags else schema.ACTIONS.get(action, "motive")
    choices = _read_choices(flags, player)
    return CheckOptions(action.upper(), attribute, vs, choices, action, place=request.place)


def plan_check(
    player: Character,
    against: Character,
    options: CheckOptions,
    house: HouseRules,
    situation: Situation,
) -> CheckPlan:
    if not player.is_player:
        kind = f" --kind {options.action}" if options.action in tuple(SaveKind) else ""
        raise CannotActError(
            f"{player.name} is an NPC, and NPCs never throw. Let a player Save against it: "
            f"gmkit save PC --against {player.id}{kind}"
        )
    _require_standing(player)
    if options.action == "rally" and rules.level(player) is Level.STAGGERED:
        raise CannotActError(f"{player.name} is staggered, and cannot Rally.")
    if options.difficulty is not None:
        difficulty, source = options.difficulty, ""
    elif options.action == "rally":
        difficulty, source = rules.mettle(player), "present Mettle"
    else:
        lead = cast(Character, situation.lead or against)
        difficulty, source = rules.resistance(options.action, lead)
        source = f"{lead.name}'s {source}"
    pool = rules.gather(player, options.attribute, (), difficulty, options.choices, house, True)
    return CheckPlan(options, pool, source, schema.SCHEMA.stopping(player))


def resolve_check(plan: CheckPlan, dealer: Dealer) -> CheckOutcome:
    rolled = plan.options.forced.roll(dealer)
    thrown = plan.pool.throw(dealer)
    if plan.options.action != "rally":
        return CheckOutcome(
            thrown, plan.options.forced.effects(rolled, thrown.success), None, rolled
        )
    heals = rules.recovered(thrown.success, thrown.throw.edge)
    return CheckOutcome(thrown, [Healing(heals, Role.ACTOR)], heals)


def check_odds(plan: CheckPlan, deck: Deck) -> Odds:
    results = regroup(plan.pool.cases(), lambda case: ("success",) if case[0] else ())
    return Odds(("success",), branch(results, plan.options.forced.cases))
