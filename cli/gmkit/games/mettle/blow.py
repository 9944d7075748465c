"""What happens once an attack lands: damage, Soak and the target's Defend."""

from collections.abc import Mapping, Sequence

from gmkit.chance.source import Source
from gmkit.errors import InputError
from gmkit.games.block import Side
from gmkit.games.flags import Flags
from gmkit.games.house_rules import HouseRules
from gmkit.games.mettle import character, rules
from gmkit.games.mettle.character import Weapon
from gmkit.games.mettle.throwing import Throwing, announced, own_dice
from gmkit.report import Caution, Row, Term, added, summed, total
from gmkit.words import as_number, is_number, quote


class Blow:
    def __init__(
        self,
        attacker: Side,
        target: Side,
        weapon: Weapon,
        damage: Sequence[Term] | None,
        flags: Flags,
        house: HouseRules,
    ) -> None:
        """`damage` is what the attacker deals before Edge, if that is known."""
        who = character.read(target)
        given, soak = flags.read("damage", _read_damage), flags.number("soak")
        self.damage = damage if given is None else [Term(given)]
        self.soak = who.soak() if soak is None else [Term(soak)]
        self.soft = weapon.soft
        self.defends = flags.on("defend")
        self.guard = Term(0)
        self.throwing: Throwing | None = None
        self.notes: list[str] = []
        if self.defends and who.level == "fallen":
            self.notes.append(Caution(f"Defend does nothing: {target.name} is fallen."))
        elif self.defends and target.block.kind == "npc":
            self.guard = Term(rules.npc_defend(who.defend_bonus(weapon).value), "Defend")
        elif self.defends:
            self.throwing = self._defend(attacker, target, weapon, flags, house)

    def _defend(
        self, attacker: Side, target: Side, weapon: Weapon, flags: Flags, house: HouseRules
    ) -> Throwing:
        who = character.read(target)
        nature = character.read(attacker).attributes["nature"]
        if attacker.block.kind == "npc":
            base = own_dice(target, "poise", flags)
            if attacker.block.sheetless:
                nature = flags.amount("vs")
                self.notes.append("The attacker's NATURE is not known, so Defend is against --vs.")
        else:
            # Between players, --pool is the attacker's.
            base = who.attribute("poise")
            nature = flags.amount("pool") if "pool" in flags.given else nature
        called = announced(flags, "defend_")
        return Throwing("defend", target, base, [who.defend_bonus(weapon)], nature, called, house)

    def dealt(self, edge: int) -> int:
        """`edge` is negative when it is the target's."""
        return max(total(self.damage or ()) + edge, 0)

    def loss(self, damage: int, guard: int) -> int:
        return rules.loss(damage, total(self.soak) + guard, self.soft)

    def play(
        self, source: Source, hit: bool, edge: int, rows: list[Row], notes: list[str]
    ) -> tuple[dict[str, object], int | None]:
        """Adds its working to `rows` and `notes`; gives the facts and the loss."""
        source.skip(dice=self.defends and not (hit and self.throwing))
        if not hit:
            notes += [Caution("Defend does nothing: the attack missed.")] * self.defends
            return {"hit": False, "damage": 0, "loss": 0}, 0
        facts: dict[str, object] = {"hit": True, "damage": None, "loss": None}
        notes += self.notes
        guard, damage = self.guard, self.dealt(edge)
        if self.damage is not None:
            rows.append(Row("Damage", damage, summed([*self.damage, Term(edge, "Edge")])))
        if self.throwing:
            thrown = self.throwing.play(source)
            guard = Term(rules.player_defend(thrown.success, thrown.throw.edge), "Defend")
            verb = "beats" if thrown.success else "fails against"
            row = thrown.rows[0]
            rows.append(
                row._replace(working=[f"{verb} {self.throwing.difficulty}: ", *row.working])
            )
            notes += thrown.notes
            facts["defend"] = thrown.facts()
        if self.damage is None:
            return facts, None
        loss, soak = self.loss(damage, guard.value), total(self.soak) + guard.value
        if soak or self.soft:
            rows.append(self._soak_row(guard))
            rows.append(Row("Loss", loss, f"{damage} - {soak}" + ", halved: soft" * self.soft))
        return facts | {"damage": damage, "loss": loss, "soak": soak}, loss

    def _soak_row(self, guard: Term) -> Row:
        own = summed(self.soak) if self.soak[0].source or guard.value else ""
        return Row("Soak", total(self.soak) + guard.value, own + added([guard]))

    def losses(self, edges: Mapping[int | None, int]) -> Mapping[int, int] | None:
        """From the weight of each Edge that lands; None is a miss."""
        from gmkit.chance.weights import branch, regroup

        if self.damage is None:
            return None
        guards = {self.guard.value: 1}
        if self.throwing:
            guards = regroup(self.throwing.cases(), lambda case: rules.player_defend(*case))

        def after(edge: int | None) -> Mapping[int, int]:
            if edge is None:
                return {0: 1}
            return regroup(guards, lambda guard: self.loss(self.dealt(edge), guard))

        return branch(edges, after)

    def rows(self) -> list[Row]:
        """Before any die is thrown."""
        if self.damage is None:
            return []
        damage = Row("Damage", total(self.damage), "before Edge" + "; soft" * self.soft)
        return [
            damage,
            self._soak_row(self.guard),
            *([self.throwing.row()] if self.throwing else []),
        ]


def _read_damage(value: object) -> int:
    if not is_number(value):
        raise InputError(
            f"must be one number in mettle, the damage before Edge, not {quote(value)}"
        )
    return as_number(value, 0)
