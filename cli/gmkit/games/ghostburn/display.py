"""The wording of Ghostburn's characters, attacks and checks."""

import re

from gmkit.games.common.block import Keys
from gmkit.games.common.contest import Requirement, Verdict, total
from gmkit.games.common.display import ScreenRow, Sheet, added, attack_title, decided
from gmkit.games.common.fields import HouseRules
from gmkit.games.common.flags import TOTAL, Flags
from gmkit.games.ghostburn import rules, schema, tables
from gmkit.games.ghostburn.contests import AttackOutcome, AttackPlan, CheckOutcome, CheckPlan
from gmkit.games.ghostburn.rules import Result, Roll, Trick
from gmkit.games.ghostburn.schema import Character, Stats
from gmkit.report import Caution, Report, Row, Span, Tone
from gmkit.words import key, listing, quote, spaced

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
MEANINGS = {
    Result.COOL: "success with a benefit",
    Result.SUCCESS: "success",
    Result.FADE: "success with a complication",
    Result.GLITCH: "failure with a complication",
}
_TONES: dict[Result, Tone] = dict(zip(Result, ("great", "good", "mixed", "bad"), strict=True))
_BRINGS = {
    "Combat Opportunity": "Combat Opportunity: the target may move or attack at once, for free.",
    "weapon jam": "Weapon jam: 1 Action Point to clear.",
    "suppressed": "The target is suppressed.",
}
_GUN_WORDS = "gun|pistol|revolver|rifle|carbine|smg|cannon|blaster"


def weapon_warning(weapon: Keys) -> str:
    says_what_it_is = weapon.keys() & {"type", "group", "trick", "burst", "auto", "range"}
    if says_what_it_is or re.search(_GUN_WORDS, key(weapon["name"])):
        return ""
    return (
        f"{quote(weapon['name'])} has no type, so it fires a single shot. "
        f"Give it a type: {listing(map(spaced, tables.TYPES))}."
    )


def sheet(block: Character, target: Character, flags: Flags, house: HouseRules) -> Sheet:
    stats, threat, health = block.stats, block.stats.total_threat, rules.health(block, house)
    facts: dict[str, object] = {"threat": threat, "tier": None, "health_array": None}
    facts["wits"], facts["fort"] = (tables.LADDER.get(r or "") for r in (stats.wits, stats.fort))
    if threat is None or health.max_hp is None:
        role, summary, rows = "player", f"Bonus {stats.bonus:+}", []
        facts |= {"bonus": stats.bonus, "wound_level": health.stage or None}
        if health.impaired and house.of(schema.PLAYER_WOUNDS):
            rows.append(Row(health.stage.capitalize(), "", LEVELS["hurt"]))
    else:
        tier = schema.tier_of(threat)
        facts |= {"tier": tier, "health_array": list(rules.health_array(health.max_hp))}
        traits = {name: rung for name, rung in (("Wits", stats.wits), ("Fort", stats.fort)) if rung}
        rows = [_trait_row(name, rung, stats.attitude) for name, rung in traits.items()]
        made = " + ".join(f"{tables.TRAIT_BONUS[rung]} {name}" for name, rung in traits.items())
        made += " + 2 strong" if stats.strong else ""
        rows.append(Row("Threat", f"{threat:+}", "assigned" if stats.threat else made))
        if health.level in LEVELS:
            rows.append(Row(health.level.title(), "", LEVELS[health.level]))
        numbers = [f"{name} {tables.LADDER[rung]}" for name, rung in traits.items()]
        role, summary = f"{tier} NPC", ", ".join([*numbers, f"Threat {threat:+}"])
    rows += [Row(name.title(), "", EFFECTS[name]) for name in block.among(EFFECTS)]
    details, screen_row = _details(stats), _screen_row(block)
    return Sheet(role, summary, summary, rows, details, facts, screen_row, depends_on_weapon=False)


def _screen_row(block: Character) -> ScreenRow:
    """Give the DL of a single shot at it, and its usual attack."""
    stats, steps = block.stats, total(rules.target_steps("single_shot", block))
    dl = tables.LADDER[rules.shifted(tables.TRICKS["single_shot"], steps)[0]]
    weapon = rules.choose_weapon(stats, None, None)
    damage = str(weapon.arrays().get(key(weapon.trick), ""))
    armor = ", ".join(name.lower().removesuffix(" armor") for name in rules.armors(stats))
    return ScreenRow(f"DL {dl}", f"{stats.total_threat or stats.bonus:+}", damage, armor)


def _trait_row(name: str, rung: str, attitude: str) -> Row:
    social = tables.LADDER[rules.shifted(rung, tables.ATTITUDES[attitude])[0]]
    moved = f"; {social} for social tricks ({attitude})" if attitude != "neutral" else ""
    return Row(name, tables.LADDER[rung], rung.title() + moved)


def _details(stats: Stats) -> list[Row]:
    rows = [Row("Attitude", "", stats.attitude)] if stats.attitude != "neutral" else []
    for armor, groups in rules.armors(stats).items():
        rated = f"against {listing(map(spaced, groups), 'and')}" if groups else "not applied"
        rows.append(Row("Armor", "", f"{armor} ({rated})"))
    if stats.tricks:
        rows.append(Row("Tricks", "", ", ".join(stats.tricks)))
    for augment in stats.augments:
        shift = f" ({augment.trick} DL {augment.shift:+} step)" if augment.trick else ""
        text = f": {augment.text}" if augment.text else ""
        rows.append(Row("Augment", "", [Span(augment.name, "strong"), shift, text]))
    return rows


def _trick_preview(
    title: str, actor: Character, trick: Trick, more_notes: list[str], house: HouseRules
) -> Report:
    if trick.announced is None:
        row = Row(actor.name, f"{total(trick.bonus):+}", "2d10" + added(trick.bonus))
    else:
        row = Row(actor.name, trick.announced, "announced")
    reached, beyond = rules.shifted(trick.rung, total(trick.steps))
    call = "impossible" if beyond > 0 else "trivial"
    notes = [f"The ladder ends at {reached.title()}: you may call it {call}."] if beyond else []
    notes += more_notes
    if trick.stunned:
        notes.append(Caution(f"{actor.name} is stunned and cannot act, but the roll is made."))
    health = rules.health(actor, house)
    rulings = health.rulings if actor.wounds else ()
    if health.stage and health.impaired:
        rulings = (schema.PLAYER_WOUNDS.key,)
    return Report("", title, [row, _dl_row(trick)], notes=notes, rulings=rulings)


def _trick_result(
    preview: Report, actor: Character, trick: Trick, roll: Roll, verdict: str
) -> Report:
    dice, made, result = roll
    working = f"[{dice[0]} {dice[1]}]{added(trick.bonus)}" if dice else "announced"
    facts = {"outcome": result, "success": result is not Result.GLITCH, "dice": dice}
    tens = "Two 10s: " if result is not rules.result_of(made, trick.dl) else ""
    notes = [] if result is Result.SUCCESS else [(tens + MEANINGS[result]).capitalize() + "."]
    report = preview._replace(
        rows=[Row(actor.name, made, working), _dl_row(trick)],
        facts=facts | {"total": made, "dl": trick.dl},
        notes=[*notes, *preview.notes],
    )
    return decided(report, verdict, True, (made, trick.dl))._replace(tone=_TONES[result])


def _dl_row(trick: Trick) -> Row:
    working = f"{spaced(trick.name)}: {trick.rung.title()}" if trick.name else trick.rung.title()
    if steps := added(trick.steps):
        working += f"{steps} = {rules.shifted(trick.rung, total(trick.steps))[0].title()}"
    return Row("DL", trick.dl, working)


def attack_preview(
    attacker: Character, target: Character, plan: AttackPlan, house: HouseRules
) -> Report:
    title = attack_title(attacker, target, plan.weapon.name)
    report = _trick_preview(title, attacker, plan.trick, _attack_cautions(attacker, plan), house)
    damage = [Row("Damage", "", _array(plan))] if plan.damage else []
    return report._replace(rows=[*report.rows, *damage])


def attack_result(
    preview: Report, attacker: Character, _: Character, plan: AttackPlan, outcome: AttackOutcome
) -> Report:
    brings = rules.brings(plan.trick.name, outcome.roll.result)
    notes = [_BRINGS.get(each, f"{each.capitalize()}.") for each in brings]
    if "suppressed" in brings and not outcome.inflicts:
        notes.append("Turns are not running, so add that condition yourself.")
    preview = preview._replace(notes=[*notes, *preview.notes])
    verdict = f"{outcome.verdict.upper()} ({outcome.roll.result})"
    report = _trick_result(preview, attacker, plan.trick, outcome.roll, verdict)
    rows = list(report.rows)
    if outcome.place is not None and outcome.loss is not None:
        place = schema.DamageArray._fields[outcome.place]
        rows.append(Row("Damage", outcome.loss, f"{place} of {_array(plan)}"))
    facts = {"hit": outcome.verdict is Verdict.HIT, "damage": outcome.damage, "loss": outcome.loss}
    return report._replace(rows=rows, facts={**facts, **report.facts, "brings": brings})


def _array(plan: AttackPlan) -> str:
    text = str(plan.damage)
    if plan.shelter:
        text += f", a place down for {listing(plan.shelter, 'and one for')}"
    return f"{text}, shared by {plan.spray[1]}" if plan.spray else text


def _attack_cautions(attacker: Character, plan: AttackPlan) -> list[str]:
    notes = []
    for armor, groups in plan.armors.items():
        if not groups:
            notes.append(f"{quote(armor)} has no ratings, so it was not applied.")
        elif not plan.weapon.group:
            notes.append(f"With no weapon group, {armor} was not applied: add --group.")
    if plan.borrowed_from:
        weapon, trick, source = (
            plan.weapon.name,
            spaced(plan.trick.name),
            spaced(plan.borrowed_from),
        )
        notes.append(f"{weapon} has no array for {trick}, so it borrows that of {source}.")
    if (made := len(plan.situation.weapons) + 1) > tables.ACTION_POINTS:
        points = f"{tables.ACTION_POINTS} Action Points"
        notes.append(f"That is attack {made} of {attacker.name}'s turn, which has {points}.")
    return list(map(Caution, notes))


def requirement(attacker: Character, target: Character, plan: AttackPlan) -> Requirement:
    dl, steps = plan.trick.dl, added(plan.trick.steps)
    text = f"{attacker.name} needs {dl} (fade {dl - rules.MARGIN}, cool {dl + rules.MARGIN})"
    best = 20 + total(plan.trick.bonus)
    return Requirement(f"{text},{steps}" if steps else text, [(TOTAL, best)])


def attempt(plan: CheckPlan) -> str:
    return f"tries {spaced(plan.trick.name)}" if plan.trick.name else "rolls"


def check_preview(actor: Character, other: Character, plan: CheckPlan, house: HouseRules) -> Report:
    title = f"{actor.name} {attempt(plan)}"
    if plan.trick.name and (other.is_player or not other.sheetless):
        title += f" against {other.name}"
    return _trick_preview(title, actor, plan.trick, [], house)


def check_result(
    preview: Report, actor: Character, _: Character, plan: CheckPlan, outcome: CheckOutcome
) -> Report:
    report = _trick_result(preview, actor, plan.trick, outcome.roll, outcome.verdict.upper())
    return plan.forced.add_to(report, outcome.rolled, outcome.verdict is not Result.GLITCH)
