"""The wording of Voidmarked's flips, characters, attacks and checks."""

from collections.abc import Sequence

from gmkit.dice.cards import RED_JOKER, Card
from gmkit.dice.notation import parse
from gmkit.dice.rolling import working
from gmkit.games.common.contest import Requirement, Term, Verdict, total
from gmkit.games.common.display import ScreenRow, Sheet, added, attack_title, decided, summed
from gmkit.games.common.fields import HouseRules
from gmkit.games.common.flags import Flags
from gmkit.games.voidmarked import rules, schema
from gmkit.games.voidmarked.contests import (
    AttackOutcome,
    AttackPlan,
    CheckOutcome,
    CheckPlan,
    high_damage,
    read_weapon,
)
from gmkit.games.voidmarked.rules import Effort, Way
from gmkit.games.voidmarked.schema import Character, Stats
from gmkit.report import Caution, Line, Part, Report, Row, Span, cards_line
from gmkit.words import spaced


def effort_row(label: str, effort: Effort) -> Row:
    """Show one side's number before any card is drawn."""
    if effort.card:
        return Row(label, f"{effort.bonus:+}", _working(effort, [Span(effort.card, "card")]))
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
    shown: list[Part] = [Span(kept, "card")]
    if spares:
        shown += [" (", *cards_line(spares), ")"]
    return Row(label, made, _working(effort, shown))


def stacking_ruling(*efforts: Effort) -> list[str]:
    stacked = any(abs(total(effort.sources)) > 1 for effort in efforts)
    return [schema.ADVANTAGE_STACKS.key] if stacked else []


def _working(effort: Effort, flip: list[Part]) -> Line:
    reasons = []
    for name, sign in (("Advantage", 1), ("Disadvantage", -1)):
        if found := [source.source for source in effort.sources if source.value * sign > 0]:
            reasons.append(name if found == [name] else f"{name}: {', '.join(found)}")
    if effort.way is Way.DRAMA:
        reasons = [f"Drama Rule: in place of the {rules.AVERAGE_FLIP}"]
    why = [Span(f"; {'; '.join(reasons)}", "dim")] if reasons else []
    return [*flip, added(effort.terms), *why]


def sheet(block: Character, target: Character, flags: Flags, house: HouseRules) -> Sheet:
    stats, minor = block.stats, block.stats.minor
    terms = rules.defence_terms(block, rules.defence(stats))
    base = [Term(rules.BASE_TN, "base")] if minor else []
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

    if openings := block.among(rules.EASY_TO_HIT):
        rows.append(Row("Attackers", "", f"have Advantage: {', '.join(openings)}"))
    if block.has("paralyzed"):
        rows.append(Row("Paralyzed", "", "cannot attack, and every attack on it hits"))
    if target.has("paralyzed"):
        rows.append(Row("Target", "", "paralyzed: every attack on it hits"))
    telegraphs = [
        Row("Telegraph", "", [Span(ability.name, "mixed"), f": {ability.telegraph}"])
        for ability in stats.abilities
        if ability.telegraph
    ]
    details = _details(stats)
    return Sheet(role, headline, summary, rows, details, facts, screen_row, rulings, telegraphs)


def _passive_checks(block: Character, house: HouseRules) -> dict[str, int]:
    base = rules.effort(True, (Term(rules.AVERAGE_FLIP),), rules.check_sources(block), house).bonus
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
    for ability in stats.abilities:
        text = f": {ability.text}" if ability.text else ""
        rows.append(Row("Ability", "", [Span(ability.name, "strong"), text]))
    return rows


def attack_preview(
    attacker: Character, target: Character, plan: AttackPlan, house: HouseRules
) -> Report:
    if plan.automatic:
        rows = [Row(target.name, "", "paralyzed: every attack hits, and no card is drawn")]
    else:
        rows = [effort_row(attacker.name, plan.attack), effort_row(target.name, plan.defence)]
    notes = []
    if plan.damage:
        rows.append(Row("Damage", "", plan.damage.text))
        notes = list(map(Caution, plan.damage.warnings))
    rulings = list(rules.health(attacker, house).rulings) if attacker.wounds else []
    if not plan.minor_attacker:
        rulings.append(schema.ATTACK_STAT.key)
    rulings += stacking_ruling(plan.attack, plan.defence)
    if not plan.minor_attacker and not plan.automatic:
        rulings.append(schema.CRITICAL.key)
    if plan.needs.cards:
        rulings.append(schema.CARD_VALUES.key)
    title = attack_title(attacker, target, plan.weapon.name)
    return Report("", title, rows, notes=notes, rulings=rulings)


def attack_result(
    preview: Report,
    attacker: Character,
    target: Character,
    plan: AttackPlan,
    outcome: AttackOutcome,
) -> Report:
    hit, critical = outcome.verdict is not Verdict.MISS, outcome.verdict is Verdict.CRITICAL
    sides = {"attack": outcome.attack._asdict(), "defence": outcome.defence._asdict()}
    if plan.automatic:
        rows, totals = [preview.rows[0]], None
        sides = {name: side | {"total": None} for name, side in sides.items()}
    else:
        rows = [
            flip_row(attacker.name, plan.attack, *outcome.attack),
            flip_row(target.name, plan.defence, *outcome.defence),
        ]
        totals = outcome.attack.total, outcome.defence.total
    if hit and plan.damage and outcome.loss is not None:
        rows.append(Row("Damage", outcome.loss, _damage_working(plan.damage.text, outcome)))
    facts = {"hit": hit, "critical": critical, "automatic": plan.automatic}
    report = preview._replace(
        rows=rows,
        facts={**facts, "damage": outcome.loss, "loss": outcome.loss, **sides},
        notes=[*_explain(plan, outcome), *preview.notes],
    )
    report = decided(report, outcome.verdict.upper(), hit, totals)
    return report._replace(tone="great", warnings=_less_than_high(plan)) if critical else report


def _less_than_high(plan: AttackPlan) -> list[str]:
    """Warn of a plain number, given in place of the weapon's dice, that a critical would pass."""
    if plan.damage is None or plan.weapon.damage is None or not isinstance(plan.damage.root, int):
        return []
    high = high_damage(parse(str(plan.weapon.damage)))
    if high <= plan.damage.root:
        return []
    return [
        f"A critical deals High damage, which is {high} with {plan.weapon.name}, but "
        f"{plan.damage.root} was given. To change it: gmkit last --damage {high}"
    ]


def _damage_working(dice: str, outcome: AttackOutcome) -> Line:
    if outcome.rolled is None:
        return f"High: the most that {dice} deals"
    return [f"{dice}: ", *working(outcome.rolled.result)] if outcome.rolled.dice else ""


def _explain(plan: AttackPlan, outcome: AttackOutcome) -> list[str]:
    if outcome.verdict is Verdict.CRITICAL:
        if outcome.attack.kept == RED_JOKER:
            return ["The Red Joker: High damage, and resistances do not count."]
        bare = plan.critical_rule == "defence"
        doubled = f"Defence {plan.bare_defence}" if bare else outcome.defence.total
        return [f"At least twice {doubled} ({schema.CRITICAL.key}): resistances do not count."]
    if outcome.attack.total == outcome.defence.total and not plan.automatic:
        return ["A tie avoids a Minor NPC's attack." if plan.avoidable else "A tie hits."]
    return []


def requirement(attacker: Character, target: Character, plan: AttackPlan) -> Requirement:
    ours, theirs, top = plan.attack, plan.defence, max(plan.values.worth.values())
    if plan.automatic:
        text = f"{target.name} is paralyzed: it hits"
    elif ours.cards and theirs.cards:
        text = f"{attacker.name} flips {ours.bonus:+}{_advantage(ours)}"
        text += f" against {target.name}'s flip {theirs.bonus:+}{_advantage(theirs)}"
    elif ours.cards:
        card = theirs.bonus - ours.bonus
        text = f"{attacker.name} needs {theirs.bonus} (card {card}+){_advantage(ours)}"
    elif theirs.cards:
        card = ours.bonus - theirs.bonus
        text = f"{target.name} needs {ours.bonus} to avoid (card {card}+){_advantage(theirs)}"
    else:
        text = f"{ours.bonus} against {theirs.bonus}"
    best = (schema.TOTAL, top + ours.bonus), (schema.TARGET_TOTAL, top + theirs.bonus)
    return Requirement(text, best)


def _advantage(effort: Effort) -> str:
    if effort.cards == 1:
        return ""
    name = "Advantage" if effort.best else "Disadvantage"
    return f", {name}" if effort.cards == 2 else f", {name} x{effort.cards - 1}"


def attempt(plan: CheckPlan) -> str:
    return f"checks {spaced(plan.options.name).title()}"


def check_preview(block: Character, _: Character, plan: CheckPlan, house: HouseRules) -> Report:
    notes = []
    if plan.options.drama and not plan.drama_allowed:
        why = f"the margin is over {rules.DRAMA_MARGIN}" if plan.minor else "it is for Minor NPCs"
        notes.append(Caution(f"The Drama Rule does nothing: {why}."))
    rulings = [schema.CHECK_STAT.key, *stacking_ruling(plan.effort)]
    if plan.needs.cards:
        rulings.append(schema.CARD_VALUES.key)
    rows = [effort_row(block.name, plan.effort), Row("TN", plan.options.tn)]
    return Report("", f"{block.name} {attempt(plan)}", rows, notes=notes, rulings=rulings)


def check_result(
    preview: Report, block: Character, _: Character, plan: CheckPlan, outcome: CheckOutcome
) -> Report:
    flip, tn, passed, notes = outcome.flip, plan.options.tn, outcome.verdict is Verdict.PASS, []
    if flip.total == tn:
        notes.append("A total equal to the TN passes (gmkit's ruling).")
    if plan.drama_allowed and not plan.options.drama:
        notes.append("Close enough for the Drama Rule: gmkit last --drama")
    report = preview._replace(
        rows=[flip_row(block.name, plan.effort, *flip), Row("TN", tn)],
        facts={"success": passed, **flip._asdict(), "tn": tn, "drama_allowed": plan.drama_allowed},
        notes=[*notes, *preview.notes],
    )
    report = decided(report, outcome.verdict.upper(), passed, (flip.total, tn))
    return plan.options.forced.add_to(report, outcome.rolled, passed)
