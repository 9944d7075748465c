"""A Ghostburn character's numbers, after conditions."""

from gmkit.games.common.block import Block
from gmkit.games.common.display import ScreenRow, Sheet
from gmkit.games.common.fields import HouseRules
from gmkit.games.common.flags import Flags
from gmkit.games.common.terms import total
from gmkit.games.ghostburn import character, rules, schema, tables, trick
from gmkit.games.ghostburn.character import Character
from gmkit.report import Row, Span
from gmkit.words import key, listing, spaced

EFFECTS = {
    "cover": "attacks on it are a step harder, and their damage moves a place down",
    "prone": "strikes at it are a step easier, and shots a step harder",
    "suppressed": "its attacks are a step harder",
    "concealed": "attacks on it are a step harder",
    "off guard": "attacks on it are a step easier",
    "distracted": "tricks used on it, attacks included, are a step easier",
    "shaken": "tricks used on it are a step easier, and its own a step harder",
    "inspired": "its tricks are a step easier",
    "stunned": "it cannot act",
    "bleeding": "it loses 1 at the end of each of its turns",
    "burning": "it loses 3 at the end of each of its turns",
}
LEVELS = {"hurt": "the DLs of its own rolls rise a step", "defeated": "it cannot roll"}


def sheet(block: Block, target: Block, flags: Flags, house: HouseRules) -> Sheet:
    who, health = character.read(block), character.health(block, house)
    effects = [Row(name.title(), "", EFFECTS[name]) for name in block.among(EFFECTS)]
    facts: dict[str, object] = {"threat": who.threat, "tier": None, "health_array": None}
    facts |= {"wits": tables.LADDER.get(who.wits or ""), "fort": tables.LADDER.get(who.fort or "")}
    if who.threat is None or health.max_hp is None:
        bonus = f"Bonus {who.bonus:+}"
        facts |= {"bonus": who.bonus, "wound_level": health.stage or None}
        if health.impaired and house.of(schema.PLAYER_WOUNDS):
            effects.insert(0, Row(health.stage.capitalize(), "", LEVELS["hurt"]))
        return Sheet(
            "player", bonus, bonus, effects, _details(who), facts, glance=_glance(block, who)
        )

    tier = schema.tier_of(who.threat)
    facts |= {"tier": tier, "health_array": list(rules.health_array(health.max_hp))}
    traits = {name: rung for name, rung in (("Wits", who.wits), ("Fort", who.fort)) if rung}
    rows = [_trait_row(name, rung, who.attitude) for name, rung in traits.items()]
    made = " + ".join(f"{tables.TRAIT_BONUS[rung]} {name}" for name, rung in traits.items())
    made += " + 2 strong" if block.keys.get("strong") else ""
    rows.append(Row("Threat", f"{who.threat:+}", "assigned" if "threat" in block.keys else made))
    if health.level in LEVELS:
        rows.append(Row(health.level.title(), "", LEVELS[health.level]))
    numbers = [f"{name} {tables.LADDER[rung]}" for name, rung in traits.items()]
    summary = ", ".join([*numbers, f"Threat {who.threat:+}"])
    return Sheet(
        f"{tier} NPC",
        summary,
        summary,
        rows + effects,
        _details(who),
        facts,
        glance=_glance(block, who),
    )


def _glance(block: Block, who: Character) -> ScreenRow:
    """The DL is that of a single shot at it."""
    steps = total(trick.target_steps("single_shot", block))
    dl = tables.LADDER[rules.shifted(tables.TRICKS["single_shot"], steps)[0]]
    weapon = who.weapon(None, None)
    armor = ", ".join(name.lower().removesuffix(" armor") for name in who.armors())
    return ScreenRow(
        f"DL {dl}", f"{who.bonus:+}", str(weapon.arrays().get(key(weapon.trick), "")), armor
    )


def _trait_row(name: str, rung: str, attitude: str) -> Row:
    social = tables.LADDER[rules.shifted(rung, tables.ATTITUDES[attitude])[0]]
    moved = f"; {social} for social tricks ({attitude})" if attitude != "neutral" else ""
    return Row(name, tables.LADDER[rung], rung.title() + moved)


def _details(who: Character) -> list[Row]:
    rows = []
    if who.attitude != "neutral":
        rows.append(Row("Attitude", "", who.attitude))
    for armor, groups in who.armors().items():
        rated = f"against {listing(map(spaced, groups), 'and')}" if groups else "not applied"
        rows.append(Row("Armor", "", f"{armor} ({rated})"))
    if who.tricks:
        rows.append(Row("Tricks", "", ", ".join(who.tricks)))
    for augment in who.augments:
        shift = f" ({augment.trick} DL {augment.shift:+} step)" if augment.trick else ""
        text = f": {augment.text}" if augment.text else ""
        rows.append(Row("Augment", "", [Span(augment.name, "strong"), shift, text]))
    return rows
