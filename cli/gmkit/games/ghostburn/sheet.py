"""A Ghostburn character's numbers, after conditions."""

from gmkit.games.common.block import Block
from gmkit.games.common.flags import Flags
from gmkit.games.common.house_rules import HouseRules
from gmkit.games.common.wording import Sheet
from gmkit.games.ghostburn import character, fields, rules
from gmkit.games.ghostburn.character import Character
from gmkit.report import Row, Span
from gmkit.words import key, listing, spaced

EFFECTS = {
    "cover": "attacks on it are a step harder, and their damage moves a place down",
    "prone": "strikes at it are a step easier, and shots a step harder",
    "suppressed": "its attacks are a step harder",
}
LEVELS = {"hurt": "the DLs of its own rolls rise a step", "defeated": "it cannot roll"}


def sheet(block: Block, target: Block, flags: Flags, house: HouseRules) -> Sheet:
    who, health = character.read(block), character.health(block, house)
    effects = [Row(name.title(), "", EFFECTS[name]) for name in block.among(EFFECTS)]
    facts: dict[str, object] = {"threat": who.threat, "tier": None, "health_array": None}
    facts |= {"wits": fields.LADDER.get(who.wits or ""), "fort": fields.LADDER.get(who.fort or "")}
    if who.threat is None or health.max_hp is None:
        bonus = f"Bonus {who.bonus:+}"
        return Sheet("player", bonus, bonus, effects, _details(who), facts | {"bonus": who.bonus})

    tier = fields.tier_of(who.threat)
    facts |= {"tier": tier, "health_array": list(rules.health_array(health.max_hp))}
    traits = {name: rung for name, rung in (("Wits", who.wits), ("Fort", who.fort)) if rung}
    rows = [_trait_row(name, rung, who.attitude) for name, rung in traits.items()]
    made = " + ".join(f"{fields.TRAIT_BONUS[rung]} {name}" for name, rung in traits.items())
    made += " + 2 strong" if block.stats.get("strong") else ""
    rows.append(Row("Threat", f"{who.threat:+}", "assigned" if "threat" in block.stats else made))
    if health.level in LEVELS:
        rows.append(Row(health.level.title(), "", LEVELS[health.level]))
    numbers = [f"{name} {fields.LADDER[rung]}" for name, rung in traits.items()]
    summary = ", ".join([*numbers, f"Threat {who.threat:+}"])
    return Sheet(f"{tier} NPC", summary, summary, rows + effects, _details(who), facts)


def _trait_row(name: str, rung: str, attitude: str) -> Row:
    social = fields.LADDER[rules.shifted(rung, fields.ATTITUDES[attitude])[0]]
    moved = f"; {social} for social tricks ({attitude})" if attitude != "neutral" else ""
    return Row(name, fields.LADDER[rung], rung.title() + moved)


def _details(who: Character) -> list[Row]:
    rows = []
    if who.attitude != "neutral":
        rows.append(Row("Attitude", "", who.attitude))
    if who.armor:
        rated = listing(map(spaced, fields.ARMOR.get(key(who.armor), ())), "and")
        rows.append(
            Row("Armor", "", f"{who.armor} ({'against ' + rated if rated else 'not applied'})")
        )
    if who.tricks:
        rows.append(Row("Tricks", "", ", ".join(who.tricks)))
    for augment in who.augments:
        shift = f" ({augment.trick} DL {augment.shift:+} step)" if augment.trick else ""
        text = f": {augment.text}" if augment.text else ""
        rows.append(Row("Augment", "", [Span(augment.name, "strong"), shift, text]))
    return rows
