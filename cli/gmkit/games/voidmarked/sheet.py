"""The wording of a Voidmarked character's numbers and flips."""

from collections.abc import Sequence

from gmkit.dice.cards import Card
from gmkit.games.common.contest import Term, total
from gmkit.games.common.display import ScreenRow, Sheet, added, summed
from gmkit.games.common.fields import HouseRules
from gmkit.games.common.flags import Flags
from gmkit.games.voidmarked import rules, schema, tables
from gmkit.games.voidmarked.conditions import CONDITIONS
from gmkit.games.voidmarked.rules import Effort, Way
from gmkit.games.voidmarked.schema import Character, Stats, read_weapon
from gmkit.report import Line, Part, Row, Span, Style, cards_line
from gmkit.words import spaced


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


def flip_row(
    label: str, effort: Effort, cards: Sequence[Card], kept: Card | None, made: int
) -> Row:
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
    stats, minor = block.stats, block.stats.minor
    terms = rules.defence_terms(block, rules.defence(stats))
    base = [Term(tables.BASE_TN, "base")] if minor else []
    defence = rules.effort(minor, (*base, *terms), rules.defence_sources(block), house)
    facts: dict[str, object] = {"tier": stats.tier, **stats.by_name(), "defence": total(terms)}
    rows = [effort_row("Defence TN" if minor else "Defence", defence)]

    named, sources, bonuses = read_weapon(block, flags), rules.attack_sources(block, target), []
    for reach, ranged in (("melee", False), ("ranged", True)):
        fitting = named if named and named.ranged == ranged else None
        weapon = rules.choose_weapon(stats, fitting, ranged)
        attack = rules.effort(minor, rules.attack_terms(stats, weapon, house), sources, house)
        rows.append(effort_row(f"{reach.title()} attack", attack))
        bonuses.append(attack.bonus)
        facts[f"{reach}_mod"] = rules.attack_modifier(stats, ranged, house).value
        if minor:
            facts[f"{reach}_attack"] = attack.bonus

    usual = rules.choose_weapon(stats, named, None)
    attack = rules.effort(minor, rules.attack_terms(stats, usual, house), sources, house)
    damage = "" if usual.damage is None else str(usual.damage)
    if minor:
        checks = _passive_checks(block, house)
        facts |= {"defence_tn": defence.bonus, "checks": checks}
        shown = ("resilience", "mental_defence", "intimidation")
        rows.append(Row("Checks", "", ", ".join(f"{spaced(c).title()} {checks[c]}" for c in shown)))
        role, headline = "Minor NPC", f"Defence TN {defence.bonus}"
        summary = f"{headline}, Attack Value {bonuses[0]} melee / {bonuses[1]} ranged"
        rulings = [*stacking_ruling(attack), schema.CHECK_STAT.key]
        screen_row = ScreenRow(f"TN {defence.bonus}", f"AV {attack.bonus}", damage)
    else:
        role, headline = "player" if block.is_player else "Named NPC", f"Defence {defence.bonus}"
        summary = f"{headline}, attack {bonuses[0]:+} melee / {bonuses[1]:+} ranged"
        rulings = [schema.ATTACK_STAT.key, *stacking_ruling(attack)]
        screen_row = ScreenRow(f"Def {defence.bonus}", f"{attack.bonus:+}", damage)

    rows += _condition_rows(block, target)
    return Sheet(role, headline, summary, rows, _details(stats), facts, screen_row, rulings)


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
