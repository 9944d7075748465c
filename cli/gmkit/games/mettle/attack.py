"""An attack. Who throws, if anyone does, depends on which side is a player."""

from gmkit.chance.cards import Deck
from gmkit.chance.source import Source
from gmkit.games.block import Side
from gmkit.games.contest import Contest, Odds, Result, attack_title, hit_or_miss
from gmkit.games.flags import Flags
from gmkit.games.house_rules import HouseRules
from gmkit.games.mettle import character, fields, rules
from gmkit.games.mettle.blow import Blow
from gmkit.games.mettle.save import Save, acting_terms, difficulty_row, require_action
from gmkit.games.mettle.throwing import Throwing, own_dice, tie_note
from gmkit.report import Row, Term, summed, total


def settle(attacker: Side, target: Side, flags: Flags, house: HouseRules) -> Contest:
    if attacker.block.kind == "pc":
        return PlayerAttack(attacker, target, flags, house)
    if target.block.kind == "pc":
        return Save(attacker, target, flags, house, npc_first=True)
    return NpcAttack(attacker, target, flags, house)


def _to_beat(target: Side, flags: Flags) -> tuple[int, Row]:
    who, vs = character.read(target), flags.number("vs")
    terms = [who.attribute("poise"), who.shield()] if vs is None else [Term(vs)]
    terms += [character.cover(target), Term(flags.amount("target_mod"), "mod")]
    return total(terms), Row(target.name, total(terms), summed(terms))


class PlayerAttack(Contest):
    def __init__(self, player: Side, target: Side, flags: Flags, house: HouseRules) -> None:
        require_action(player)
        flags.refuse("split", "it divides an NPC's Action. For a player's, give --pool each part")
        flags.either("pool", "use_concept")
        weapon = character.choose_weapon(player, flags)
        difficulty, self.target_row = _to_beat(target, flags)
        base = own_dice(player, "concept" if flags.on("use_concept") else "nature", flags)
        bonuses = [Term(weapon.hit, weapon.name)]
        self.throwing = Throwing.first(player, base, bonuses, difficulty, flags, house)
        self.throwing.allow_twist(flags)
        self.blow = Blow(
            player, target, weapon, character.read(player).full_dm(weapon), flags, house
        )
        self.title, self.dice = attack_title(player, target, weapon.name), self.throwing.size
        self.damage_known = True

    def play(self, source: Source) -> Result:
        thrown = self.throwing.play(source)
        rows, notes = [*thrown.rows, self.target_row], thrown.notes
        facts, loss = self.blow.play(source, thrown.success, thrown.throw.edge, rows, notes)
        report = hit_or_miss(thrown.success, self.title, rows, facts | thrown.facts())
        return Result(report._replace(notes=notes), loss, thrown.totals)

    def odds(self, deck: Deck) -> Odds:
        from gmkit.chance.weights import chance, regroup

        cases = self.throwing.cases()
        hit = chance(cases, lambda case: case[0])
        edges = regroup(cases, lambda case: case[1] if case[0] else None)
        rows = [self.throwing.row(), self.target_row, *self.blow.rows()]
        return Odds({"hit": hit, "success": hit}, rows, self.blow.losses(edges))


class NpcAttack(Contest):
    """Between two NPCs nobody throws."""

    def __init__(self, npc: Side, target: Side, flags: Flags, house: HouseRules) -> None:
        require_action(npc)
        weapon = character.choose_weapon(npc, flags)
        terms = [*acting_terms(npc, "nature", weapon, flags), Term(flags.amount("mod"), "mod")]
        self.difficulty, row = difficulty_row(terms, flags, house)
        self.to_beat, target_row = _to_beat(target, flags)
        self.rows = [row._replace(label=npc.name), target_row]
        self.hit = rules.beats(self.difficulty, self.to_beat, house[fields.TIES_SUCCEED])
        self.notes = [tie_note(self.hit)] if self.difficulty == self.to_beat else []
        self.blow = Blow(npc, target, weapon, character.read(npc).flat_damage(weapon), flags, house)
        self.title, self.damage_known = attack_title(npc, target, weapon.name), True

    def play(self, source: Source) -> Result:
        rows, notes = list(self.rows), list[str]()
        facts, loss = self.blow.play(source, self.hit, 0, rows, notes)
        report = hit_or_miss(self.hit, self.title, rows, facts | {"difficulty": self.difficulty})
        return Result(report._replace(notes=notes), loss, (self.difficulty, self.to_beat))

    def odds(self, deck: Deck) -> Odds:
        from fractions import Fraction

        losses = self.blow.losses({0 if self.hit else None: 1})
        return Odds({"hit": Fraction(self.hit)}, self.rows + self.blow.rows(), losses)
