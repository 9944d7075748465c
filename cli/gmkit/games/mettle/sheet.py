"""The wording of a METTLE character's numbers."""

from gmkit.games.common.display import ScreenRow, Sheet, summed
from gmkit.games.common.fields import HouseRules
from gmkit.games.common.flags import Flags
from gmkit.games.common.terms import Term, Terms, total
from gmkit.games.mettle import rules, schema, tables
from gmkit.games.mettle.conditions import CONDITIONS
from gmkit.games.mettle.schema import Character, SaveKind, Weapon, read_weapon
from gmkit.report import Row
from gmkit.words import key, near_miss, quote, spaced


def weapon_warning(weapon: Weapon) -> str:
    name = key(weapon.name)
    if not weapon.is_name_alone or tables.published_weapon(name):
        return ""
    if "shield" in name.split("_"):
        return (
            f"{quote(weapon.name)} gives no bonus. "
            "Write large shield, medium shield or small shield, or give it shield=N."
        )
    if len(name) > 3 and (meant := near_miss(name, tables.WEAPONS)):
        return f"{quote(weapon.name)} has Hit 0 and DM 0. Did you mean {spaced(meant)}?"
    return ""


def sheet(block: Character, target: Character, flags: Flags, house: HouseRules) -> Sheet:
    weapon = rules.choose_weapon(block, read_weapon(block, flags), None)
    actions = _actions(block, weapon, use_concept=schema.USE_CONCEPT in flags)
    attack, attributes = actions[SaveKind.ATTACK], rules.attributes(block)
    damage = rules.full_dm(block, weapon) if block.is_player else rules.flat_damage(block, weapon)
    to_hit = rules.attribute(block, "poise"), rules.shield(block), *rules.shelter(block)
    defend = rules.npc_defend(rules.defend_bonus(block, Weapon()).value)
    soak = total(rules.soak(block))
    parts = rules.split(attack, flags.get(schema.PARTS) or 1, house)
    facts = {
        "tier": None,
        **attributes,
        "armor": block.stats.armor,
        **{f"{kind}_difficulty": total(terms) for kind, terms in actions.items()},
        "damage": total(damage),
        "soak": soak,
        "defend_soak": defend,
        "to_hit": total(to_hit),
        "split": parts,
    }

    damage_working, soak_working = summed(damage), summed(rules.soak(block))
    if block.is_player:
        attack_row, save_row = _pool_row("Attack", attack, block), _pool_row("Save", to_hit, block)
        rows = [attack_row, save_row]
        damage_working += ", plus Edge"
        headline = f"Attack {attack_row.number}"
        in_brief = f"Save {save_row.number}", str(attack_row.number)
    else:
        rows = [Row(kind.title(), total(terms), summed(terms)) for kind, terms in actions.items()]
        if len(parts) > 1:
            rows.insert(1, Row("Split", "", "/".join(map(str, parts))))
        damage_working += ", less the Save's Edge"
        soak_working += f"; Defend adds {defend}"
        headline = f"Difficulty {total(attack)}"
        in_brief = str(total(to_hit)), f"Diff {total(attack)}"
    if weapon.soft:
        damage_working += "; soft"
    rows += [
        Row("Damage", total(damage), damage_working),
        _to_hit_row(block, to_hit),
        Row("Soak", soak, soak_working),
    ]
    rows += [
        Row(rule.name.title(), "", rule.effect) for rule in CONDITIONS.on(block) if rule.effect
    ]
    listed = ", ".join(f"{name.upper()} {value}" for name, value in attributes.items())
    return Sheet(
        role=_role(block),
        headline=headline,
        summary=f"{headline}, damage {total(damage)}, Soak {soak}",
        numbers=rows,
        details=[Row("Attributes", "", listed)],
        facts=facts,
        screen_row=ScreenRow(*in_brief, str(total(damage)), str(soak)),
        rulings=[schema.SPLIT.key] if len(parts) > 1 else [],
    )


def _actions(block: Character, weapon: Weapon, *, use_concept: bool) -> dict[SaveKind, Terms]:
    """Return what a character brings to each kind of Action that a player could Save against."""
    actions = {}
    # A Rattle is at the Difficulty of a Parley, and needs no row of its own.
    for kind in (SaveKind.ATTACK, SaveKind.PARLEY, SaveKind.SNEAK):
        attribute = rules.acting_attribute(block, kind, use_concept=use_concept)
        terms: Terms = (rules.attribute(block, attribute),)
        if kind is SaveKind.ATTACK:
            terms += (Term(weapon.hit, weapon.name),)
        actions[kind] = terms if block.is_player else rules.presented(block, terms)
    return actions


def _pool_row(label: str, terms: Terms, player: Character) -> Row:
    pool = [*terms, *rules.own_dice(player)]
    return Row(label, f"{max(total(pool), 0)}D", summed(pool))


def _to_hit_row(block: Character, to_hit: Terms) -> Row:
    working = summed(to_hit)
    if parry := rules.parry(block).value:
        working += f"; {total(to_hit) + parry} hand to hand, with Parry"
    return Row("To hit it", total(to_hit), working)


def _role(block: Character) -> str:
    if block.is_player:
        return "player"
    if block.stats.extra:
        return f"Extra {block.stats.extra.written()}"
    return "detailed NPC"


def more_numbers(block: Character, house: HouseRules) -> list[Row]:
    rows = [Row("Armor", block.stats.armor, "added to FRAME for Soak")]
    if not block.max_hp:
        working = "its pool" if block.stats.extra else "MOTIVE + the highest Attribute"
        rows.append(Row("Maximum", rules.usual_mettle(block), working))
    for name in schema.ATTRIBUTES:
        term = rules.attribute(block, name)
        rows.append(
            Row(name.upper(), term.value, term.source.removesuffix(name.upper()).strip(": "))
        )
    return rows
