"""The wording of a Voidmarked character's numbers and flips."""

from gmkit.games.common.display import ScreenRow, Sheet, added, summed
from gmkit.games.common.fields import HouseRules
from gmkit.games.common.flags import Flags
from gmkit.games.common.terms import Term, total
from gmkit.games.voidmarked import rules, schema, tables
from gmkit.games.voidmarked.conditions import CONDITIONS
from gmkit.games.voidmarked.rules import Effort, Flip, Way
from gmkit.games.voidmarked.schema import Character, Stats, Weapon, read_weapon
from gmkit.report import Line, Part, Row, Span, Style, cards_line
from gmkit.words import spaced

_CHECKS_SHOWN = ("resilience", "mental_defence", "intimidation")


def effort_row(label: str, effort: Effort) -> Row:
    """Show one side's number before any card is drawn."""
    if effort.card:
        return Row(label, f"{effort.bonus:+}", _working(effort, [Span(effort.card, Style.CARD)]))
    if not effort.cards:
        shown = "announced" if effort.way is Way.ANNOUNCED else summed(effort.terms)
        return Row(label, effort.bonus, shown)
    keeps = "best" if effort.best else "worst"
    flip = f"{keeps} of {effort.cards} cards" if effort.cards > 1 else "flip"
    return Row(label, f"{effort.bonus:+}", _working(effort, [flip]))


def flip_row(label: str, effort: Effort, flip: Flip) -> Row:
    cards, kept, made = flip.cards, flip.kept, flip.total
    if kept is None:
        return effort_row(label, effort)
    spares = list(cards or [kept])
    spares.remove(kept)
    shown: list[Part] = [Span(kept, Style.CARD)]
    if spares:
        shown += [" (", *cards_line(spares), ")"]
    return Row(label, made, _working(effort, shown))


def modifiers_line(effort: Effort, made: int) -> Line:
    """Show how a total was made from a card, if anything was added or chosen."""
    is_bare = not (added(effort.terms) or effort.sources)
    return "" if is_bare else _working(effort, [f"card {made - effort.bonus}"])


def stacking_ruling(*efforts: Effort) -> list[str]:
    stacked = any(abs(total(effort.sources)) > 1 for effort in efforts)
    return [schema.ADVANTAGE_STACKS.key] if stacked else []


def _working(effort: Effort, flip: list[Part]) -> Line:
    reasons = []
    for name, sign in (("Advantage", 1), ("Disadvantage", -1)):
        if found := [source.source for source in effort.sources if source.value * sign > 0]:
            reasons.append(name if found == [name] else f"{name}: {', '.join(found)}")
    if effort.way is Way.DRAMA:
        reasons = [f"Drama Rule: in place of the {tables.AVERAGE_FLIP}"]
    why = [Span(f"; {'; '.join(reasons)}", Style.DIM)] if reasons else []
    return [*flip, added(effort.terms), *why]


def sheet(block: Character, target: Character, flags: Flags, house: HouseRules) -> Sheet:
    stats, named = block.stats, read_weapon(block, flags)
    defence_terms = rules.defence_terms(block, rules.defence(stats))
    base = [Term(tables.BASE_TN, "base")] if stats.minor else []
    defence = rules.effort(
        stats.minor, (*base, *defence_terms), rules.defence_sources(block), house
    )

    def attack_with(weapon: Weapon) -> Effort:
        terms, sources = (
            rules.attack_terms(stats, weapon, house),
            rules.attack_sources(block, target),
        )
        return rules.effort(stats.minor, terms, sources, house)

    usual_weapon = rules.choose_weapon(stats, named, None)
    usual = attack_with(usual_weapon)
    melee = attack_with(_weapon_for(stats, named, ranged=False))
    ranged = attack_with(_weapon_for(stats, named, ranged=True))
    damage = "" if usual_weapon.damage is None else str(usual_weapon.damage)

    facts: dict[str, object] = {
        "tier": stats.tier,
        **stats.by_name(),
        "defence": total(defence_terms),
    }
    rows = [effort_row("Defence TN" if stats.minor else "Defence", defence)]
    for reach, attack in (("melee", melee), ("ranged", ranged)):
        rows.append(effort_row(f"{reach.title()} attack", attack))
        facts[f"{reach}_mod"] = rules.attack_modifier(stats, reach == "ranged", house).value
        if stats.minor:
            facts[f"{reach}_attack"] = attack.bonus

    if stats.minor:
        checks = _passive_checks(block, house)
        facts |= {"defence_tn": defence.bonus, "checks": checks}
        shown = [f"{spaced(check).title()} {checks[check]}" for check in _CHECKS_SHOWN]
        rows.append(Row("Checks", "", ", ".join(shown)))
        role, headline = "Minor NPC", f"Defence TN {defence.bonus}"
        summary = f"{headline}, Attack Value {melee.bonus} melee / {ranged.bonus} ranged"
        rulings = [*stacking_ruling(usual), schema.CHECK_STAT.key]
        screen_row = ScreenRow(f"TN {defence.bonus}", f"AV {usual.bonus}", damage)
    else:
        role = "player" if block.is_player else "Named NPC"
        headline = f"Defence {defence.bonus}"
        summary = f"{headline}, attack {melee.bonus:+} melee / {ranged.bonus:+} ranged"
        rulings = [schema.ATTACK_STAT.key, *stacking_ruling(usual)]
        screen_row = ScreenRow(f"Def {defence.bonus}", f"{usual.bonus:+}", damage)
    return Sheet(
        role=role,
        headline=headline,
        summary=summary,
        numbers=[*rows, *_condition_rows(block, target)],
        details=_details(stats),
        facts=facts,
        screen_row=screen_row,
        rulings=rulings,
    )


def _weapon_for(stats: Stats, named: Weapon | None, *, ranged: bool) -> Weapon:
    """Return the named weapon if it has this reach, and otherwise the first that does."""
    if named and named.ranged == ranged:
        return named
    return rules.choose_weapon(stats, None, ranged)


def _condition_rows(block: Character, target: Character) -> list[Row]:
    """Say what conditions do that the character's own numbers do not show."""
    rows = []
    for edge, sign in (("Advantage", 1), ("Disadvantage", -1)):
        if names := [rule.name for rule in CONDITIONS.on(block) if rule.attackers * sign > 0]:
            rows.append(Row("Attackers", "", f"have {edge}: {', '.join(names)}"))
    if state := rules.helplessness(block):
        rows.append(Row(state.title(), "", "cannot attack, and every attack on it hits"))
    if state := rules.helplessness(target):
        rows.append(Row("Target", "", f"{state}: every attack on it hits"))
    return rows


def _passive_checks(block: Character, house: HouseRules) -> dict[str, int]:
    base = rules.effort(True, (Term(tables.AVERAGE_FLIP),), rules.check_sources(block), house).bonus
    share, stats = house.of(schema.CHECK_STAT), block.stats.by_name()
    passive = {stat: base + rules.modifier(value, share) for stat, value in stats.items()}
    return {check: passive[stat] for check, stat in schema.CHECKS.items()} | passive


def _details(stats: Stats) -> list[Row]:
    given = ", ".join(f"{stat.title()} {value}" for stat, value in stats.by_name().items() if value)
    rows = [Row("Stats", "", given or "all 0")]
    if stats.keywords:
        rows.append(Row("Keywords", "", ", ".join(stats.keywords)))
    if stats.hand_size is not None:
        rows.append(Row("Hand size", stats.hand_size, "secret" if stats.secret_hand else "open"))
    return rows


def more_numbers(block: Character, house: HouseRules) -> list[Row]:
    stats, share = block.stats.by_name(), house.of(schema.CHECK_STAT)
    rows = []
    if not block.max_hp:
        most, doubled = rules.health(block, house).max_hp or 0, 2 * stats["physique"]
        rows.append(Row("Maximum", most, f"base {most - doubled} {doubled:+} twice Physique"))
    for stat, value in stats.items():
        rows.append(Row(stat.title(), value, f"{rules.modifier(value, share):+} to its checks"))
    for check, stat in schema.CHECKS.items():
        terms = [Term(tables.AVERAGE_FLIP, "passive")] if block.stats.minor else []
        terms.append(Term(rules.modifier(stats[stat], share), stat.title()))
        effort = rules.effort(block.stats.minor, tuple(terms), rules.check_sources(block), house)
        rows.append(effort_row(spaced(check).title(), effort))
    for weapon in block.stats.weapons:
        damage = "" if weapon.damage is None else weapon.damage
        rows.append(
            Row(f"{weapon.name.capitalize()} damage", damage, "" if damage != "" else "unknown")
        )
    return rows
