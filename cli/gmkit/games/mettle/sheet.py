"""The wording of a METTLE character's numbers."""

from gmkit.games.common.block import Keys
from gmkit.games.common.contest import Term, Terms, total
from gmkit.games.common.display import ScreenRow, Sheet, summed
from gmkit.games.common.fields import HouseRules
from gmkit.games.common.flags import Flags
from gmkit.games.mettle import rules, schema, tables
from gmkit.games.mettle.conditions import CONDITIONS
from gmkit.games.mettle.schema import Character, SaveKind, Weapon, read_weapon
from gmkit.report import Row
from gmkit.words import key, near_miss, quote, spaced


def weapon_warning(weapon: Keys) -> str:
    name = key(weapon["name"])
    if len(weapon) > 1 or name in tables.WEAPONS:
        return ""
    if "shield" in name.split("_"):
        return (
            f"{quote(weapon['name'])} gives no bonus. "
            "Write large shield, medium shield or small shield, or give it shield=N."
        )
    if len(name) > 3 and (meant := near_miss(name, tables.WEAPONS)):
        return f"{quote(weapon['name'])} has Hit 0 and DM 0. Did you mean {spaced(meant)}?"
    return ""


def sheet(block: Character, target: Character, flags: Flags, house: HouseRules) -> Sheet:
    weapon, is_npc = (
        rules.choose_weapon(block, read_weapon(block, flags), None),
        not block.is_player,
    )
    actions: dict[SaveKind, Terms] = {
        kind: (rules.attribute(block, "concept" if schema.USE_CONCEPT in flags else attribute),)
        for kind, (_, attribute) in rules.SAVES.items()
    }
    actions[SaveKind.ATTACK] += (Term(weapon.hit, weapon.name),)
    if is_npc:
        actions = {kind: rules.presented(block, terms) for kind, terms in actions.items()}
    attack, attributes = actions[SaveKind.ATTACK], rules.attributes(block)
    damage = rules.flat_damage(block, weapon) if is_npc else rules.full_dm(block, weapon)
    to_hit = rules.attribute(block, "poise"), rules.shield(block), *rules.shelter(block)
    defend = rules.npc_defend(rules.defend_bonus(block, Weapon()).value)
    soak, parts = total(rules.soak(block)), rules.split(attack, flags.get(schema.PARTS) or 1, house)

    facts: dict[str, object] = {"tier": None, **attributes, "armor": block.stats.armor}
    facts |= {f"{kind}_difficulty": total(terms) for kind, terms in actions.items()}
    facts |= {"damage": total(damage), "soak": soak, "defend_soak": defend}
    facts |= {"to_hit": total(to_hit), "split": parts}

    soft = "; soft" if weapon.soft else ""
    if is_npc:
        rows = [Row(kind.title(), total(terms), summed(terms)) for kind, terms in actions.items()]
        if len(parts) > 1:
            rows.insert(1, Row("Split", "", "/".join(map(str, parts))))
        rows.append(Row("Damage", total(damage), f"{summed(damage)}, less the Save's Edge{soft}"))
        role = "Extra {}D+{}".format(*block.stats.extra) if block.stats.extra else "detailed NPC"
        headline = f"Difficulty {total(attack)}"
        brief = str(total(to_hit)), f"Diff {total(attack)}"
    else:
        pool, save = ([*terms, *rules.own_dice(block)] for terms in (attack, to_hit))
        rows = [
            Row("Attack", f"{max(total(pool), 0)}D", summed(pool)),
            Row("Save", f"{max(total(save), 0)}D", summed(save)),
            Row("Damage", total(damage), f"{summed(damage)}, plus Edge{soft}"),
        ]
        role, headline = "player", f"Attack {rows[0].number}"
        brief = f"Save {rows[1].number}", str(rows[0].number)
    parry = rules.parry(block).value
    hand_to_hand = f"; {total(to_hit) + parry} hand to hand, with Parry" if parry else ""
    rows.append(Row("To hit it", total(to_hit), summed(to_hit) + hand_to_hand))
    defending = f"; Defend adds {defend}" if is_npc else ""
    rows.append(Row("Soak", soak, summed(rules.soak(block)) + defending))
    rows += [
        Row(rule.name.title(), "", rule.effect) for rule in CONDITIONS.on(block) if rule.effect
    ]

    listed = ", ".join(f"{name.upper()} {value}" for name, value in attributes.items())
    summary = f"{headline}, damage {total(damage)}, Soak {soak}"
    details, rulings = [Row("Attributes", "", listed)], [schema.SPLIT.key] if parts[1:] else []
    screen_row = ScreenRow(*brief, str(total(damage)), str(soak))
    return Sheet(role, headline, summary, rows, details, facts, screen_row, rulings)
