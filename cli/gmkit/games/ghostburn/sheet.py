"""The wording of a Ghostburn character's numbers."""

import re

from gmkit.games.common.display import ScreenRow, Sheet, added
from gmkit.games.common.fields import HouseRules
from gmkit.games.common.flags import Flags
from gmkit.games.common.terms import total
from gmkit.games.ghostburn import rules, schema, tables
from gmkit.games.ghostburn.conditions import CONDITIONS
from gmkit.games.ghostburn.keywords import Keyword
from gmkit.games.ghostburn.schema import Character, Stats
from gmkit.games.ghostburn.tricks import SINGLE_SHOT
from gmkit.games.ghostburn.weapons import Weapon, as_used
from gmkit.report import Row, Span, Style
from gmkit.words import key, listing, quote, spaced

LEVELS = {"hurt": "the DLs of its own rolls rise a step", "defeated": "it cannot roll"}
_GUN_WORDS = "gun|cannon|blaster"

_OF_A_SHOT = rules.keywords_of(SINGLE_SHOT, rules.Modifiers())


def weapon_warning(weapon: Weapon) -> str:
    """Warn of a weapon of which neither its fields nor its name say what it is."""
    types = listing(map(spaced, tables.TYPES))
    is_described = bool(weapon.written().keys() - {"name", "damage", "inflicts"})
    if is_described or as_used(weapon).group or re.search(_GUN_WORDS, key(weapon.name)):
        return ""
    return (
        f"{quote(weapon.name)} is no weapon that gmkit knows, so it fires a single shot. "
        f"Give it a type, as in '{weapon.name} 4/7/11 blunt': {types}."
    )


def sheet(block: Character, target: Character, flags: Flags, house: HouseRules) -> Sheet:
    stats, threat, health = block.stats, block.stats.total_threat, rules.health(block, house)
    facts: dict[str, object] = {
        "threat": threat,
        "tier": None,
        "health_array": None,
        "wits": tables.LADDER.get(stats.wits or ""),
        "fort": tables.LADDER.get(stats.fort or ""),
    }
    rows = []
    if threat is None or health.max_hp is None:
        role, summary = "player", f"Bonus {stats.bonus:+}"
        facts |= {"bonus": stats.bonus, "wound_level": health.stage or None}
        if health.impaired and house.of(schema.PLAYER_WOUNDS):
            rows.append(Row(health.stage.capitalize(), "", LEVELS["hurt"]))
    else:
        tier = schema.tier_of(threat)
        facts |= {"tier": tier, "health_array": list(rules.health_array(health.max_hp))}
        rows += [_trait_row(name, rung, block) for name, rung in _traits(stats).items()]
        rows.append(Row("Threat", f"{threat:+}", _threat_working(stats)))
        role, summary = f"{tier} NPC", ", ".join(f"{row.label} {row.number}" for row in rows)
        if health.level in LEVELS:
            rows.append(Row(health.level.title(), "", LEVELS[health.level]))
    rows += [Row(rule.name.title(), "", rule.effect) for rule in CONDITIONS.on(block)]
    if stats.jammed:
        rows.append(Row("Jammed", "", ", ".join(stats.jammed)))
    return Sheet(
        role=role,
        headline=summary,
        summary=summary,
        numbers=rows,
        details=_details(stats),
        facts=facts,
        screen_row=_screen_row(block, house),
        depends_on_weapon=False,
    )


def _traits(stats: Stats) -> dict[str, str]:
    return {name: rung for name, rung in (("Wits", stats.wits), ("Fort", stats.fort)) if rung}


def _threat_working(stats: Stats) -> str:
    if stats.threat:
        return "assigned"
    terms = [f"{tables.TRAIT_BONUS[rung]} {name}" for name, rung in _traits(stats).items()]
    if stats.strong:
        terms.append("2 strong")
    return " + ".join(terms)


def _screen_row(block: Character, house: HouseRules) -> ScreenRow:
    """Give the DL of a single shot at it, and its usual attack."""
    stats, steps = block.stats, total(rules.target_steps(_OF_A_SHOT, block))
    dl = tables.LADDER[rules.shifted(SINGLE_SHOT.against, steps)[0]]
    weapon = rules.choose_weapon(stats).wielded_with(rules.strength(stats, house))
    damage = str(weapon.arrays().get(key(weapon.trick), ""))
    armor = ", ".join(name.lower().removesuffix(" armor") for name in rules.armors(stats))
    attitude = [stats.attitude] if stats.attitude != "neutral" else []
    notes = ", ".join([*attitude, *(f"{name} jammed" for name in stats.jammed)])
    return ScreenRow(f"DL {dl}", f"{stats.total_threat or stats.bonus:+}", damage, armor, notes)


def _trait_row(name: str, rung: str, block: Character) -> Row:
    steps = rules.target_steps({Keyword.SOCIAL}, block)
    social = tables.LADDER[rules.shifted(rung, total(steps))[0]]
    why = ", ".join(step.source.removeprefix("target ") for step in steps if step.value)
    moved = f"; {social} for social tricks ({why})" if why else ""
    return Row(name, tables.LADDER[rung], rung.title() + moved)


def _details(stats: Stats) -> list[Row]:
    rows = [Row("Attitude", "", stats.attitude)] if stats.attitude != "neutral" else []
    for armor, groups in rules.armors(stats).items():
        rated = f"against {listing(map(spaced, groups), 'and')}" if groups else "not applied"
        rows.append(Row("Armor", "", f"{armor} ({rated})"))
    if stats.strength is not None:
        rows.append(Row("Strength", stats.strength))
    if stats.tricks:
        rows.append(Row("Tricks", "", ", ".join(stats.tricks)))
    for augment in stats.augments:
        shift = f" ({augment.trick} DL {augment.shift:+} step)" if augment.trick else ""
        text = f": {augment.text}" if augment.text else ""
        rows.append(Row("Augment", "", [Span(augment.name, Style.STRONG), shift, text]))
    return rows


def more_numbers(block: Character, house: HouseRules) -> list[Row]:
    stats, steps = block.stats, rules.target_steps(_OF_A_SHOT, block)
    dl = tables.LADDER[rules.shifted(SINGLE_SHOT.against, total(steps))[0]]
    rows = [Row("To hit", dl, f"single shot: {SINGLE_SHOT.against.title()}{added(steps)}")]
    if block.is_player:
        rows.append(Row("Bonus", f"{stats.bonus:+}", "added to 2d10"))
    else:
        rows.append(Row("Attitude", "", stats.attitude))
    if stats.total_threat and not block.max_hp:
        working = f"{rules.HP_PER_THREAT} x Threat, and at least {house.of(schema.MINIMUM_HP)}"
        rows.append(Row("Maximum", rules.health(block, house).max_hp or 0, working))
    for weapon in map(as_used, stats.weapons):
        arrays = weapon.wielded_with(rules.strength(stats, house)).arrays()
        shown = ", ".join(f"{spaced(trick)} {array}" for trick, array in arrays.items())
        rows.append(Row(f"{weapon.name.capitalize()} damage", "", shown or "unknown"))
    return [*rows, Row("Armor", "", "none")]
