"""A player's ordinary Check."""

from gmkit.chance.cards import Deck
from gmkit.chance.notation import parse
from gmkit.chance.source import Source
from gmkit.errors import CannotActError, InputError
from gmkit.games.block import Side
from gmkit.games.contest import Contest, Odds, Result, Settle, pass_or_fail
from gmkit.games.flags import Flags
from gmkit.games.house_rules import HouseRules
from gmkit.games.mettle import fields
from gmkit.games.mettle.save import require_action
from gmkit.games.mettle.throwing import Throwing, own_dice
from gmkit.report import Row, Term
from gmkit.words import key, listing, quote


class Check(Contest):
    def __init__(self, player: Side, against: Side, flags: Flags, house: HouseRules) -> None:
        if player.block.kind == "npc":
            raise CannotActError(
                f"{player.name} is an NPC, and NPCs never throw. Let a player Save against it: "
                f"gmkit save PC --against {player.block.id}"
            )
        require_action(player)
        test = flags.test
        attribute = "concept" if key(test) == "calling" else key(test)
        base: Term | None
        if fields.is_pool(test):
            flags.refuse("pool", f"{test} is the pool")
            base = Term(parse(test).dice(), "pool")
        elif attribute in fields.ATTRIBUTES or (not test and player.block.sheetless):
            base = own_dice(player, attribute, flags)
        else:
            names = listing(name.upper() for name in fields.ATTRIBUTES)
            raise InputError(f"{quote(test)} is not a pool like 5D, nor {names}.")
        difficulty = flags.number("vs")
        if difficulty is None:
            raise InputError("A Check needs a Difficulty: add --vs N.")
        self.throwing = Throwing.first(player, base, [], difficulty, flags, house)
        self.throwing.allow_twist(flags)
        self.row = Row("Difficulty", difficulty)
        self.title = f"{player.name} checks {test.upper()}".strip()
        self.dice = self.throwing.size

    def play(self, source: Source) -> Result:
        thrown = self.throwing.play(source)
        facts = thrown.facts()
        report = pass_or_fail(thrown.success, self.title, [*thrown.rows, self.row], facts)
        return Result(report._replace(notes=thrown.notes), None, thrown.totals)

    def odds(self, deck: Deck) -> Odds:
        from gmkit.chance.weights import chance

        success = chance(self.throwing.cases(), lambda case: case[0])
        return Odds({"success": success}, [self.throwing.row(), self.row])


settle: Settle = Check
