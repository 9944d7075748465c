"""METTLE's flags, read once into the typed options of an attack, a Save or a Check."""

from enum import Enum, auto

from gmkit.dice.notation import parse
from gmkit.dice.pools import Throw
from gmkit.errors import InputError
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
from gmkit.games.mettle import schema
from gmkit.games.mettle.rules import Choices
from gmkit.games.mettle.schema import (
    DEFEND,
    EDGE,
    POOL,
    RALLY,
    SCORE,
    TWIST,
    Character,
    SaveKind,
    Weapon,
    read_weapon,
)
from gmkit.record import Record
from gmkit.words import key, listing, plural, quote

_DEFEND_RESULT = SCORE.after(DEFEND.key), EDGE.after(DEFEND.key)
_TWIST_RESULT = SCORE.after(TWIST.key), EDGE.after(TWIST.key)
_OF_DAMAGE = WEAPON, MELEE, RANGED, schema.DAMAGE, schema.SOAK


class Thrower(Enum):
    """Who throws for an attack. Only players ever do."""

    ATTACKER = auto()
    TARGET = auto()
    NOBODY = auto()


class AttackOptions(Record, kw_only=True):
    thrower: Thrower
    choices: Choices
    """For the player who throws."""
    kind: SaveKind
    """What an NPC's Action is, when a player Saves against it."""
    attacker_mod: int
    target_mod: int
    """These two are for a side that does not throw."""
    vs: int | None
    weapon: Weapon | None
    ranged: bool | None
    use_concept: bool
    split: int | None
    part: int
    """Which part of a Split Action falls on this target."""
    damage: int | None
    soak: int | None
    defend: Choices | None
    """For the target's Defend, if it makes one."""
    area: bool
    tested: str
    """The Attribute that an ability's test names for the Save, if it is one."""
    forced: Forced
    """That ability's damage, which is rolled once for all."""
    half: bool


class CheckOptions(Record, kw_only=True):
    name: str
    attribute: str
    difficulty: int | None
    """None where it comes from the character's own Mettle, or from the target."""
    choices: Choices
    action: str
    """A Rally, one of the Actions on others, or empty for an ordinary Check."""
    forced: Forced
    is_further_target: bool


def read_attack(
    request: Request, attacker: Character, target: Character
) -> tuple[AttackOptions, set[str]]:
    flags = request.flags
    attacker_mod, target_mod = schema.MOD, schema.TARGET_MOD
    if request.command is CommandName.SAVE:
        _verify_save(attacker, target)
        # Plain flags belong to whoever the command names first.
        attacker_mod, target_mod = target_mod, attacker_mod
    thrower, choices = _thrower(flags, attacker, target), Choices()
    if thrower is Thrower.ATTACKER:
        why = "it divides an NPC's Action. For a player's, give --pool each part"
        flags.refuse(schema.PARTS, why)
        flags.only_one(POOL, schema.USE_CONCEPT)
        choices = _read_choices(flags, attacker, attacker_mod)
    elif thrower is Thrower.TARGET:
        if DEFEND not in flags:
            flags.refuse(TWIST, "a Save allows no Twist")
        choices = _read_choices(flags.without([TWIST.key]), target, target_mod)
    tested, difficulty = schema.split_test(request.test) if request.test else ("", None)
    split = flags.get(schema.PARTS)
    if split and request.place >= split:
        raise InputError(f"--split {split} reaches only {plural(split, 'target')}.")
    options = AttackOptions(
        thrower=thrower,
        choices=choices,
        kind=flags.get(schema.KIND) or SaveKind.ATTACK,
        attacker_mod=flags.get(attacker_mod) or 0,
        target_mod=flags.get(target_mod) or 0,
        vs=flags.get(VS) if VS in flags else difficulty,
        defend=_read_defend(flags, attacker, target, choices),
        weapon=read_weapon(attacker, flags),
        ranged=at_range(flags),
        use_concept=schema.USE_CONCEPT in flags,
        split=split,
        part=request.place if split else 0,
        damage=None if tested else flags.get(schema.DAMAGE),
        soak=flags.get(schema.SOAK),
        area=schema.AREA in flags,
        tested=tested,
        forced=read_forced(flags) if tested else Forced(),
        half=HALF in flags,
    )
    return options, _unused_in_attack(flags, options, target)


def _verify_save(attacker: Character, target: Character) -> None:
    if attacker.is_player:
        raise InputError(f"{attacker.name} is a player. A Save is against an NPC: try gmkit duel.")
    if not target.is_player:
        raise InputError(f"{target.name} is an NPC, and NPCs never throw. Try --against.")


def _thrower(flags: Flags, attacker: Character, target: Character) -> Thrower:
    if schema.AREA in flags:
        return Thrower.NOBODY
    if attacker.is_player:
        return Thrower.ATTACKER
    return Thrower.TARGET if target.is_player else Thrower.NOBODY


def _read_defend(
    flags: Flags, attacker: Character, target: Character, choices: Choices
) -> Choices | None:
    announced = _read_throw(flags, *_DEFEND_RESULT)
    if DEFEND not in flags:
        return None
    if not attacker.is_player:
        _require_dice(target, flags.get(POOL), announced)
    return Choices(
        # A pool that is given belongs to the player who threw first.
        pool=None if attacker.is_player else choices.pool,
        announced=announced,
        edge_known=EDGE.after(DEFEND.key) in flags,
        # Where both are players, a Twist is the attacker's.
        twist=TWIST in flags and not attacker.is_player,
        twist_announced=_read_throw(flags, *_TWIST_RESULT),
    )


def _unused_in_attack(flags: Flags, options: AttackOptions, target: Character) -> set[str]:
    if options.area:
        return flags.typed.keys() - flags.among(schema.AREA, *_OF_DAMAGE, WITH, TARGET_WITH, DICE)
    unused: set[str] = set()
    if not target.is_player:
        unused |= flags.among(*_DEFEND_RESULT)
    if options.thrower is Thrower.NOBODY:
        unused |= flags.among(POOL, SCORE, EDGE, TWIST, *_TWIST_RESULT)
    if options.thrower is Thrower.TARGET and VS in flags:
        unused |= flags.among(schema.USE_CONCEPT)
    if options.kind is not SaveKind.ATTACK or (options.tested and not options.forced.damage):
        unused |= flags.among(*_OF_DAMAGE, DEFEND, *_DEFEND_RESULT, HALF)
    if options.tested:
        unused |= flags.among(WEAPON, MELEE, schema.KIND)
    return unused


def is_action(request: Request) -> bool:
    return key(request.test) in (RALLY, *schema.ACTIONS)


def is_group(request: Request) -> bool:
    return key(request.test) in schema.ACTIONS and AGAINST in request.flags


def read_check(request: Request, player: Character, _: Character) -> tuple[CheckOptions, set[str]]:
    flags, (name, _difficulty) = request.flags, schema.split_test(request.test)
    if name == RALLY:
        unused = flags.among(*_DEFEND_RESULT, FORCED_DAMAGE, HALF, AGAINST)
        return _read_action(request, name, player), unused
    if name in schema.ACTIONS:
        unused = flags.among(*_DEFEND_RESULT, FORCED_DAMAGE, HALF)
        return _read_action(request, name, player), unused
    unused = flags.among(*_DEFEND_RESULT, AGAINST, schema.USE_CONCEPT)
    return _read_ordinary_check(request, player), unused


def _read_ordinary_check(request: Request, player: Character) -> CheckOptions:
    flags, test = request.flags, request.test
    attribute, written_difficulty = schema.split_test(test)
    if schema.is_pool(test):
        flags.refuse(POOL, f"{test} is the pool")
        flags |= {POOL.key: parse(test).dice()}
    elif attribute not in schema.ATTRIBUTES and (test or not player.sheetless):
        names = listing([*(name.upper() for name in schema.ATTRIBUTES), *schema.SCHEMA.more_tests])
        raise InputError(f"{quote(test)} is not a pool like 5D, nor {names}.")
    difficulty = flags.get(VS) if VS in flags else written_difficulty
    if difficulty is None and player.is_player:
        raise InputError("A Check needs a Difficulty: add --vs N.")
    return CheckOptions(
        name=(test if written_difficulty is None else attribute).upper(),
        # With a pool given or a Score announced, which Attribute it is makes no difference.
        attribute=attribute if attribute in schema.ATTRIBUTES else "concept",
        difficulty=difficulty or 0,
        choices=_read_choices(flags, player, schema.MOD),
        action="",
        forced=read_forced(flags),
        is_further_target=False,
    )


def _read_action(request: Request, action: str, player: Character) -> CheckOptions:
    flags, difficulty = request.flags, request.flags.get(VS)
    if difficulty is None and action == RALLY and player.sheetless:
        raise InputError("A Rally is against present Mettle: name the player, or give --vs N.")
    if difficulty is None and action != RALLY and player.is_player and AGAINST not in flags:
        raise InputError(
            f"{action.title()} needs its target or its Difficulty: add --against or --vs."
        )
    usual_attribute = schema.ACTIONS.get(action, "motive")
    return CheckOptions(
        name=action.upper(),
        attribute="concept" if schema.USE_CONCEPT in flags else usual_attribute,
        difficulty=difficulty,
        choices=_read_choices(flags, player, schema.MOD),
        action=action,
        forced=Forced(),
        is_further_target=request.place > 0,
    )


def _read_choices(flags: Flags, player: Character, mod: Flag[int]) -> Choices:
    announced, pool = _read_throw(flags, SCORE, EDGE), flags.get(POOL)
    if announced:
        flags.refuse(mod, "an announced Score already includes every modifier")
    _require_dice(player, pool, announced)
    return Choices(
        pool=pool,
        mod=flags.get(mod) or 0,
        announced=announced,
        twist=TWIST in flags,
        twist_announced=_read_throw(flags, *_TWIST_RESULT),
        edge_known=EDGE in flags,
    )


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
