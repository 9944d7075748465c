"""From METTLE's flags and TESTs to the options of its rules."""

from gmkit.dice.notation import parse
from gmkit.dice.pools import Throw
from gmkit.errors import InputError
from gmkit.games.common.block import Block
from gmkit.games.common.flags import Flags, Request, at_range, only_one, read_flags, refuse
from gmkit.games.mettle import attack, character, check, schema
from gmkit.games.mettle.throwing import Choices
from gmkit.words import key, listing, plural, quote

_LATE_RESULTS = [
    flag._replace(key=f"{choice}_{flag.key}")
    for flag in (schema.SCORE, schema.EDGE)
    for choice in flag.result_of
]
_OF_A_BLOW = {
    "weapon",
    "melee",
    "ranged",
    "damage",
    "soak",
    "defend",
    "defend_score",
    "defend_edge",
}
_OF_AN_AREA = {"area", "weapon", "melee", "ranged", "damage", "soak", "with", "target_with", "dice"}
_OF_A_THROW = {"pool", "score", "edge", "twist", "twist_score", "twist_edge"}


def read_options(
    request: Request, actor: Block, other: Block
) -> tuple[attack.Options | check.Options, set[str]]:
    flags = read_flags([*schema.METTLE.flags[request.command], *_LATE_RESULTS], request.flags)
    unused = request.flags.keys() - flags.keys()
    if request.command == "check":
        return _check(request.test, flags, actor), unused | (flags.keys() & _OF_A_BLOW)
    if request.command == "save":
        _require_save(actor, other)
    if "area" in flags:
        options = attack.Options(area=True)
        unused |= flags.keys() - _OF_AN_AREA
    elif actor.kind == "pc":
        refuse(flags, "split", "it divides an NPC's Action. For a player's, give --pool each part")
        only_one(flags, "pool", "use_concept")
        options = attack.Options(
            choices=_choices(flags, actor), target_mod=flags.get("target_mod", 0)
        )
    elif other.kind == "pc":
        refuse(flags, "twist", "a Save allows no Twist")
        # Plain flags belong to whoever the command names first.
        ours, theirs = ("mod", "target_mod") if request.command == "duel" else ("target_mod", "mod")
        kind = flags.get("kind", "attack")
        options = attack.Options(kind, _choices(flags, other, theirs), npc_mod=flags.get(ours, 0))
        if "vs" in flags:
            unused |= flags.keys() & {"use_concept"}
        if kind != "attack":
            unused |= flags.keys() & _OF_A_BLOW
    else:
        options = attack.Options(npc_mod=flags.get("mod", 0), target_mod=flags.get("target_mod", 0))
        unused |= flags.keys() & _OF_A_THROW
    if other.kind == "npc":
        unused |= flags.keys() & {"defend_score", "defend_edge"}
    return _with_blow(options, flags, request.place, actor, other), unused


def _require_save(npc: Block, player: Block) -> None:
    if npc.kind != "npc":
        raise InputError(f"{npc.name} is a player. A Save is against an NPC: try gmkit duel.")
    if player.kind != "pc":
        raise InputError(f"{player.name} is an NPC, and NPCs never throw. Try --against.")


def _with_blow(
    options: attack.Options, flags: Flags, place: int, attacker: Block, target: Block
) -> attack.Options:
    split = flags.get("split")
    if split and place >= split:
        raise InputError(f"--split {split} reaches only {plural(split, 'target')}.")
    defend = _announced(flags, "defend_")
    if "defend" in flags and attacker.kind == "npc":
        _require_dice(target, flags.get("pool"), defend)
    return options._replace(
        vs=flags.get("vs"),
        weapon=character.weapon_called(attacker, flags.get("weapon")),
        ranged=at_range(flags),
        use_concept="use_concept" in flags,
        split=split,
        part=place if split else 0,
        damage=flags.get("damage"),
        soak=flags.get("soak"),
        defend="defend" in flags,
        defend_announced=defend,
        defend_edge_known="defend_edge" in flags,
    )


def _check(test: str, flags: Flags, player: Block) -> check.Options:
    attribute = "concept" if key(test) == "calling" else key(test)
    if attribute == "rally":
        if player.sheetless and "vs" not in flags:
            raise InputError("A Rally is against present Mettle: name the player, or give --vs N.")
        return check.Options(
            "RALLY", "motive", flags.get("vs"), _choices(flags, player), rally=True
        )
    if schema.is_pool(test):
        refuse(flags, "pool", f"{test} is the pool")
        flags = {**flags, "pool": parse(test).dice()}
    elif attribute not in schema.ATTRIBUTES and (test or not player.sheetless):
        names = listing(name.upper() for name in schema.ATTRIBUTES)
        raise InputError(f"{quote(test)} is not a pool like 5D, nor rally, {names}.")
    if "vs" not in flags and player.kind == "pc":
        raise InputError("A Check needs a Difficulty: add --vs N.")
    # With a pool given or a Score announced, which Attribute it is makes no difference.
    attribute = attribute if attribute in schema.ATTRIBUTES else "concept"
    return check.Options(test.upper(), attribute, flags.get("vs", 0), _choices(flags, player))


def _choices(flags: Flags, player: Block, mod: str = "mod") -> Choices:
    announced = _announced(flags)
    if announced:
        refuse(flags, mod, "an announced Score already includes every modifier")
    _require_dice(player, flags.get("pool"), announced)
    twist = _announced(flags, "twist_")
    return Choices(
        flags.get("pool"), flags.get(mod, 0), announced, "twist" in flags, twist, "edge" in flags
    )


def _announced(flags: Flags, step: str = "") -> Throw | None:
    """What the player called out. A later step's flags have its name in front."""
    if f"{step}score" in flags:
        return Throw(flags[f"{step}score"], flags.get(f"{step}edge", 0))
    if f"{step}edge" in flags:
        raise InputError("--edge goes with --score.")
    return None


def _require_dice(player: Block, pool: int | None, announced: Throw | None) -> None:
    if player.sheetless and pool is None and announced is None:
        raise InputError("A player with no sheet needs --pool N, or --score N --edge N.")
