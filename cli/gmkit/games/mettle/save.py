"""An NPC acts, and a player throws the Save."""

from collections.abc import Sequence

from gmkit.chance.cards import Deck
from gmkit.chance.source import Source
from gmkit.errors import CannotActError, InputError
from gmkit.games.block import Side
from gmkit.games.contest import Contest, Odds, Result, Settle
from gmkit.games.flags import Flags
from gmkit.games.house_rules import HouseRules
from gmkit.games.mettle import character, rules
from gmkit.games.mettle.blow import Blow
from gmkit.games.mettle.character import Weapon
from gmkit.games.mettle.throwing import Throwing, own_dice
from gmkit.report import Report, Row, Term, summed
from gmkit.words import plural


def require_action(side: Side) -> None:
    if character.read(side).level == "fallen":
        stagger = f" To stay up: gmkit condition add {side.block.id} staggered"
        raise CannotActError(
            f"{side.name} is fallen and has no Action.{stagger * (side.block.kind == 'pc')}"
        )


def acting_terms(side: Side, attribute: str, weapon: Weapon, flags: Flags) -> list[Term]:
    attribute = "concept" if flags.on("use_concept") else attribute
    return [character.read(side).attribute(attribute), Term(weapon.hit, weapon.name)]


def difficulty_row(terms: Sequence[Term], flags: Flags, house: HouseRules) -> tuple[int, Row]:
    """This target's part of the NPC's Action."""
    parts = character.split(terms, flags.amount("split") or 1, house)
    part, working = 0, summed(terms) if terms[0].source or any(t.value for t in terms[1:]) else ""
    if "split" in flags.given:
        part = flags.turn
        if part >= len(parts):
            raise InputError(f"--split {len(parts)} reaches only {plural(len(parts), 'target')}.")
        working = f"{summed(terms)}, split {'/'.join(map(str, parts))}"
    return parts[part], Row("Difficulty", parts[part], working)


class Save(Contest):
    def __init__(
        self, npc: Side, player: Side, flags: Flags, house: HouseRules, npc_first: bool = False
    ) -> None:
        """Plain flags belong to whoever the command names first."""
        if npc.block.kind != "npc":
            raise InputError(f"{npc.name} is a player. A Save is against an NPC: try gmkit duel.")
        if player.block.kind != "pc":
            raise InputError(f"{player.name} is an NPC, and NPCs never throw. Try --against.")
        require_action(npc)
        flags.refuse("twist", "a Save allows no Twist")
        npc_mod, player_mod = ("mod", "target_mod") if npc_first else ("target_mod", "mod")
        kind = flags.text("kind") or "attack"
        thrown_with, set_by = rules.SAVES[kind]
        weapon = character.choose_weapon(npc, flags) if kind == "attack" else Weapon()

        vs = flags.number("vs")
        terms = acting_terms(npc, set_by, weapon, flags) if vs is None else [Term(vs)]
        terms.append(Term(flags.amount(npc_mod), "mod"))
        difficulty, self.difficulty_row = difficulty_row(terms, flags, house)

        self.blow, bonuses = None, []
        if kind == "attack":
            damage = None if npc.block.sheetless else character.read(npc).flat_damage(weapon)
            self.blow = Blow(npc, player, weapon, damage, flags, house)
            bonuses = [character.cover(player), character.read(player).shield()]
        base = own_dice(player, thrown_with, flags)
        self.throwing = Throwing.first(player, base, bonuses, difficulty, flags, house, player_mod)

        action = weapon.name or kind
        action = f"{npc.name}'s {action}" if not npc.block.sheetless else f"the {action}"
        self.title = f"{player.name}'s Save against {action}"
        self.dice = self.throwing.size
        self.damage_known = self.blow is None or self.blow.damage is not None

    def play(self, source: Source) -> Result:
        thrown = self.throwing.play(source)
        rows, notes, hit = [*thrown.rows, self.difficulty_row], thrown.notes, not thrown.success
        facts: dict[str, object] = {"hit": hit, "damage": 0, "loss": 0}
        loss: int | None = 0
        if self.blow:
            facts, loss = self.blow.play(source, hit, -thrown.throw.edge, rows, notes)
        verdict = "SAVED" if thrown.success else "HIT" if self.blow else "FAILED"
        facts |= thrown.facts()
        return Result(
            Report(verdict, self.title, rows, facts, "bad" if hit else "good", notes),
            loss,
            thrown.totals,
        )

    def odds(self, deck: Deck) -> Odds:
        from gmkit.chance.weights import chance, regroup

        cases = self.throwing.cases()
        saved = chance(cases, lambda case: case[0])
        chances, rows = (
            {"success": saved, "hit": 1 - saved},
            [self.throwing.row(), self.difficulty_row],
        )
        if self.blow is None:
            return Odds(chances, rows, {0: 1})
        edges = regroup(cases, lambda case: None if case[0] else -case[1])
        return Odds(chances, rows + self.blow.rows(), self.blow.losses(edges))


settle: Settle = Save
