"""A Voidmarked character's numbers, after conditions."""

from gmkit.games.block import Block, Side
from gmkit.games.flags import Flags
from gmkit.games.game import Sheet
from gmkit.games.house_rules import HouseRules
from gmkit.games.voidmarked import character, effort, fields, rules
from gmkit.games.voidmarked.character import Character
from gmkit.games.weapons import named_weapon
from gmkit.report import Row, Span, Term, total
from gmkit.words import spaced


def sheet(side: Side, target: Side, flags: Flags, house: HouseRules) -> Sheet:
    who = character.read(side.block)
    settle = effort.fixed if who.minor else effort.flipped
    terms = character.defence_terms(side, who.defence)
    base = [Term(rules.BASE_TN, "base")] if who.minor else []
    defence = settle([*base, *terms], character.defence_sources(side), house)
    facts: dict[str, object] = {"tier": side.block.stats.get("tier"), **who.stats}
    facts["defence"] = total(terms)

    rows = [defence.row("Defence TN" if who.minor else "Defence")]
    named, attacks = named_weapon(side.block, flags), []
    for kind, ranged in (("melee", False), ("ranged", True)):
        weapon = who.weapon(
            named if named and named.get("ranged", False) == ranged else None, ranged
        )
        attack = settle(
            who.attack_terms(weapon, house), character.attack_sources(side, target), house
        )
        rows.append(attack.row(f"{kind.title()} attack"))
        attacks.append(attack.bonus)
        facts[f"{kind}_mod"] = who.attack_modifier(ranged, house).value
        if who.minor:
            facts[f"{kind}_attack"] = attack.bonus

    if who.minor:
        checks = _passive_checks(who, side, house)
        facts |= {"defence_tn": defence.bonus, "checks": checks}
        shown = ("resilience", "mental_defence", "intimidation")
        rows.append(Row("Checks", "", ", ".join(f"{spaced(c).title()} {checks[c]}" for c in shown)))
        role, headline = "Minor NPC", f"Defence TN {defence.bonus}"
        summary = f"{headline}, Attack Value {attacks[0]} melee / {attacks[1]} ranged"
    else:
        role = "Named NPC" if side.block.kind == "npc" else "player"
        headline = f"Defence {defence.bonus}"
        summary = f"{headline}, attack {attacks[0]:+} melee / {attacks[1]:+} ranged"
    if openings := side.among(rules.EASY_TO_HIT):
        rows.append(Row("Attackers", "", f"have Advantage: {', '.join(openings)}"))
    if side.has("paralyzed"):
        rows.append(Row("Paralyzed", "", "cannot attack, and every attack on it hits"))
    if target.has("paralyzed"):
        rows.append(Row("Target", "", "paralyzed: every attack on it hits"))
    return Sheet(
        role, headline, summary, rows, _details(side.block, who), facts, _telegraphs(side.block)
    )


def _passive_checks(who: Character, side: Side, house: HouseRules) -> dict[str, int]:
    base = effort.fixed([Term(rules.AVERAGE_FLIP)], character.check_sources(side), house).bonus
    share = house[fields.CHECK_STAT]
    passive = {stat: base + rules.modifier(value, share) for stat, value in who.stats.items()}
    return {check: passive[stat] for check, stat in fields.CHECKS.items()} | passive


def _details(block: Block, who: Character) -> list[Row]:
    given = block.stats
    stats = ", ".join(f"{stat.title()} {value}" for stat, value in who.stats.items() if value)
    rows = [Row("Stats", "", stats or "all 0")]
    if "keywords" in given:
        rows.append(Row("Keywords", "", ", ".join(given["keywords"])))
    if "hand_size" in given:
        rows.append(
            Row("Hand size", given["hand_size"], "secret" if given.get("secret_hand") else "open")
        )
    for ability in given.get("abilities", ()):
        text = f": {ability['text']}" if ability.get("text") else ""
        rows.append(Row("Ability", "", [Span(ability["name"], "strong"), text]))
    return rows


def _telegraphs(block: Block) -> list[Row]:
    return [
        Row("Telegraph", "", [Span(ability["name"], "mixed"), f": {ability['telegraph']}"])
        for ability in block.stats.get("abilities", ())
        if ability.get("telegraph")
    ]
