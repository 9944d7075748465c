"""A METTLE character's numbers, after conditions."""

from gmkit.games.common.block import Block
from gmkit.games.common.display import ScreenRow, Sheet, summed
from gmkit.games.common.fields import HouseRules
from gmkit.games.common.flags import Flags, read_flags
from gmkit.games.common.terms import Term, Terms, total
from gmkit.games.mettle import character, rules, schema
from gmkit.games.mettle.character import Weapon
from gmkit.report import Row

EFFECTS = {
    "incapacitated": "POISE is 0, and it has no Action",
    "surprised": "it has no Action, until the Round ends",
    "blinded": f"its Checks and Saves face +{rules.BLINDED} Difficulty",
}


def sheet(block: Block, target: Block, flags: Flags, house: HouseRules) -> Sheet:
    who, asked = character.read(block), read_flags(schema.METTLE.flags["tn"], flags)
    weapon = who.weapon(character.weapon_called(block, flags.get("weapon")), None)
    is_npc = block.kind == "npc"
    actions: dict[str, Terms] = {
        kind: (who.attribute("concept" if "use_concept" in asked else attribute),)
        for kind, (_, attribute) in rules.SAVES.items()
    }
    actions["attack"] += (Term(weapon.hit, weapon.name),)
    if is_npc:
        actions = {kind: who.presented(terms) for kind, terms in actions.items()}
    damage = who.flat_damage(weapon) if is_npc else who.full_dm(weapon)
    to_hit = who.attribute("poise"), who.shield(), who.cover()
    defend = rules.npc_defend(who.defend_bonus(Weapon()).value)
    soak, attack = total(who.soak()), total(actions["attack"])

    facts: dict[str, object] = {"tier": None, **who.attributes, "armor": who.armor}
    facts |= {f"{kind}_difficulty": total(terms) for kind, terms in actions.items()}
    facts |= {"damage": total(damage), "soak": soak, "defend_soak": defend, "to_hit": total(to_hit)}
    facts["split"] = parts = character.split(actions["attack"], asked.get("split", 1), house)

    soft = "; soft" if weapon.soft else ""
    if is_npc:
        rows = [Row(kind.title(), total(terms), summed(terms)) for kind, terms in actions.items()]
        if len(parts) > 1:
            rows.insert(1, Row("Split", "", "/".join(map(str, parts))))
        rows.append(Row("Damage", total(damage), f"{summed(damage)}, less the Save's Edge{soft}"))
        role = f"Extra {block.keys['extra']}" if "extra" in block.keys else "NPC"
        headline = f"Difficulty {attack}"
        glance = ScreenRow(str(total(to_hit)), f"Diff {attack}", str(total(damage)), str(soak))
    else:
        pool, save = ([*terms, who.lost_dice()] for terms in (actions["attack"], to_hit))
        rows = [
            Row("Attack", f"{max(total(pool), 0)}D", summed(pool)),
            Row("Save", f"{max(total(save), 0)}D", summed(save)),
            Row("Damage", total(damage), f"{summed(damage)}, plus Edge{soft}"),
        ]
        role, headline = "player", f"Attack {max(total(pool), 0)}D"
        glance = ScreenRow(
            f"Save {rows[1].number}", str(rows[0].number), str(total(damage)), str(soak)
        )
    rows.append(Row("To hit it", total(to_hit), summed(to_hit)))
    rows.append(
        Row("Soak", soak, summed(who.soak()) + (f"; Defend adds {defend}" if is_npc else ""))
    )
    rows += [Row(name.title(), "", EFFECTS[name]) for name in block.among(EFFECTS)]
    attributes = ", ".join(f"{name.upper()} {value}" for name, value in who.attributes.items())
    summary = f"{headline}, damage {total(damage)}, Soak {soak}"
    details, rulings = [Row("Attributes", "", attributes)], [schema.SPLIT.key] if parts[1:] else []
    return Sheet(role, headline, summary, rows, details, facts, rulings=rulings, glance=glance)
