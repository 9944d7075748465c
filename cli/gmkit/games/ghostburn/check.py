"""A roll against a DL, named outright or by a trick."""

from gmkit.chance.cards import Deck
from gmkit.chance.source import Source
from gmkit.errors import InputError
from gmkit.games.block import Side
from gmkit.games.contest import Contest, Odds, Result, Settle
from gmkit.games.flags import Flags, about
from gmkit.games.ghostburn import character, fields
from gmkit.games.ghostburn.trick import Trick
from gmkit.games.house_rules import HouseRules
from gmkit.words import dashed, key, near_miss, quote, spaced, suggest


class Check(Contest):
    def __init__(self, side: Side, against: Side, flags: Flags, house: HouseRules) -> None:
        test = flags.test
        rung = flags.read("vs", fields.read_dl)
        if fields.GHOSTBURN.owns_test(test) or (rung and not test):
            name = ""
            try:
                rung = rung or fields.read_dl(test)
            except InputError as error:
                raise InputError(about("A DL", error)) from None
            self.title = f"{side.name} rolls"
        else:
            name = key(test)
            _refuse_unknown(name, side, has_dl=bool(rung))
            rung = rung or _rung(name, against)
            self.title = f"{side.name} tries {spaced(name)}"
            self.title += f" against {against.name}" if flags.on("against") else ""
        self.trick = Trick(name, rung, side, against, flags, house)
        self.notes, self.dice = self.trick.notes, self.trick.dice

    def play(self, source: Source) -> Result:
        return self.trick.play(self.title, source)[1]

    def odds(self, deck: Deck) -> Odds:
        return Odds(self.trick.chances(), self.trick.rows())


def _refuse_unknown(trick: str, side: Side, has_dl: bool) -> None:
    known = [*fields.GHOSTBURN.tests, *map(key, character.read(side.block).tricks)]
    # A player's own tricks are on no sheet of gmkit's.
    own = side.block.kind == "pc" and has_dl and not near_miss(trick, known)
    if trick not in known and not own:
        raise InputError(
            f"{quote(spaced(trick))} is not a DL, a core trick or one of {side.name}'s."
            + (suggest(dashed(trick), list(map(dashed, known))) or " See 'gmkit rules tricks'.")
        )


def _rung(trick: str, target: Side) -> str:
    against = trick if trick in fields.TRAITS else fields.TRICKS.get(trick, fields.NAMED_BY_GM)
    if against == fields.NAMED_BY_GM:
        raise InputError(f"The GM names the DL of {spaced(trick)}: add --dl, such as --dl hard.")
    if against not in fields.TRAITS:
        return against
    who = character.read(target.block)
    if rung := who.wits if against == "wits" else who.fort:
        return rung
    lack = "Add --against NPC" if target.block.sheetless else f"{target.name} has none. Set it"
    raise InputError(f"{spaced(trick)} is rolled against {against.title()}. {lack}, or give --dl.")


settle: Settle = Check
