"""A Voidmarked character's numbers, after conditions."""

from gmkit.games.common.block import Block
from gmkit.games.common.display import ScreenRow, Sheet
from gmkit.games.common.fields import HouseRules
from gmkit.games.common.flags import Flags
from gmkit.games.common.terms import Term, total
from gmkit.games.common.weapons import named_weapon
from gmkit.games.voidmarked import character, rules, schema
from gmkit.games.voidmarked.character import Character, Weapon
from gmkit.games.voidmarked.effort import effort
from gmkit.games.voidmarked.effort_report import effort_row, stacking_ruling
from gmkit.report import Row, Span
from gmkit.words import spaced


def sheet(block: Block, target: Block, flags: Flags, house: HouseRules) -> Sheet:
    who = character.read(block)
    terms = character.defence_terms(block, who.defence)
    base = [Term(rules.BASE_TN, "base")] if who.minor else []
    defence = effort(who.minor, (*base, *terms), character.defence_sources(block), house)
    facts: dict[str, object] = {"tier": block.keys.get("tier"), **who.stats}
    facts["defence"] = total(terms)

    rows = [effort_row("Defence TN" if who.minor else "Defence", defence)]
    entry = named_weapon(block, flags.get("weapon"), schema.WEAPONS)
    named, attacks = Weapon(**entry) if entry else None, []
    sources = character.attack_sources(block, target)
    for kind, ranged in (("melee", False), ("ranged", True)):
        weapon = who.weapon(named if named and named.ranged == ranged else None, ranged)
        attack = effort(who.minor, who.attack_terms(weapon, house), sources, house)
        rows.append(effort_row(f"{kind.title()} attack", attack))
        attacks.append(attack.bonus)
        facts[f"{kind}_mod"] = who.attack_modifier(ranged, house).value
        if who.minor:
            facts[f"{kind}_attack"] = attack.bonus

    if who.minor:
        checks = _passive_checks(who, block, house)
        facts |= {"defence_tn": defence.bonus, "checks": checks}
        shown = ("resilience", "mental_defence", "intimidation")
        rows.append(Row("Checks", "", ", ".join(f"{spaced(c).title()} {checks[c]}" for c in shown)))
        role, headline = "Minor NPC", f"Defence TN {defence.bonus}"
        summary = f"{headline}, Attack Value {attacks[0]} melee / {attacks[1]} ranged"
        rulings = [*stacking_ruling(attack), schema.CHECK_STAT.key]
    else:
        role = "Named NPC" if block.kind == "npc" else "player"
        headline = f"Defence {defence.bonus}"
        summary = f"{headline}, attack {attacks[0]:+} melee / {attacks[1]:+} ranged"
        rulings = [schema.ATTACK_STAT.key, *stacking_ruling(attack)]
    if openings := block.among(rules.EASY_TO_HIT):
        rows.append(Row("Attackers", "", f"have Advantage: {', '.join(openings)}"))
    if block.has("paralyzed"):
        rows.append(Row("Paralyzed", "", "cannot attack, and every attack on it hits"))
    if target.has("paralyzed"):
        rows.append(Row("Target", "", "paralyzed: every attack on it hits"))
    details = _details(block, who)
    usual = who.weapon(named, None)
    attack = effort(who.minor, who.attack_terms(usual, house), sources, house)
    glance = ScreenRow(
        f"TN {defence.bonus}" if who.minor else f"Def {defence.bonus}",
        f"AV {attack.bonus}" if who.minor else f"{attack.bonus:+}",
        "" if usual.damage is None else str(usual.damage),
    )
    return Sheet(role, headline, summary, rows, details, facts, _telegraphs(block), rulings, glance)


def _passive_checks(who: Character, block: Block, house: HouseRules) -> dict[str, int]:
    base = effort(True, (Term(rules.AVERAGE_FLIP),), character.check_sources(block), house).bonus
    share = house.of(schema.CHECK_STAT)
    passive = {stat: base + rules.modifier(value, share) for stat, value in who.stats.items()}
    return {check: passive[stat] for check, stat in schema.CHECKS.items()} | passive


def _details(block: Block, who: Character) -> list[Row]:
    given = block.keys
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
        for ability in block.keys.get("abilities", ())
        if ability.get("telegraph")
    ]
