"""A check against a TN: passive for a Minor NPC, flipped for anyone else."""

from gmkit.chance.cards import Deck
from gmkit.chance.source import Source
from gmkit.errors import InputError
from gmkit.games.block import Block, Side
from gmkit.games.contest import Contest, Odds, Result, Settle, pass_or_fail
from gmkit.games.flags import Flags
from gmkit.games.house_rules import HouseRules
from gmkit.games.voidmarked import character, effort, fields, rules
from gmkit.games.voidmarked.flipping import Values, flip_row
from gmkit.report import Caution, Row, Term
from gmkit.words import as_number, dashed, is_number, key, listing, plain, quote, spaced, suggest


class Check(Contest):
    def __init__(self, side: Side, against: Side, flags: Flags, house: HouseRules) -> None:
        name, written_tn = _split_test(flags.test)
        stat, value = _stat(side.block, name)
        tn = flags.number("vs") if "vs" in flags.given else written_tn
        if tn is None:
            raise InputError(f"A check needs a TN: add --tn 12, or write '{name}(tn12)'.")
        minor = character.read(side.block).minor
        terms = [Term(rules.modifier(value, house[fields.CHECK_STAT]), spaced(stat).title())]
        terms = [Term(rules.AVERAGE_FLIP, "passive"), *terms] if minor else terms
        self.effort = effort.from_flags(minor, terms, character.check_sources(side), flags, house)

        self.tn, self.name, self.values = tn, side.name, Values(house)
        self.title = f"{side.name} checks {spaced(fields.SHORT_NAMES.get(name, name)).title()}"
        self.drama_allowed = minor and rules.drama_allowed(self.effort.bonus, tn)
        self.drama = flags.on("drama")
        if self.drama and self.drama_allowed:
            modifiers = self.effort.working.removeprefix(f"passive {rules.AVERAGE_FLIP}")
            why = f"Drama Rule: in place of the {rules.AVERAGE_FLIP}"
            self.effort = effort.Effort(
                self.effort.bonus - rules.AVERAGE_FLIP, modifiers, 1, why=why
            )
        elif self.drama:
            reason = f"the margin is over {rules.DRAMA_MARGIN}" if minor else "it is for Minor NPCs"
            self.notes = [Caution(f"The Drama Rule does nothing: {reason}.")]
        self.cards = self.effort.cards

    def passes(self, total: int) -> bool:
        return total >= self.tn

    def play(self, source: Source) -> Result:
        source.skip(cards=self.drama and not self.drama_allowed)
        flip = self.values.flip(self.effort, source.flip("check", self.cards))
        passed = self.passes(flip.total)
        rows = [flip_row(self.name, self.effort, flip), Row("TN", self.tn)]
        facts = {"success": passed, **flip._asdict(), "tn": self.tn}
        report = pass_or_fail(
            passed, self.title, rows, facts | {"drama_allowed": self.drama_allowed}
        )
        notes = (
            ["A total equal to the TN passes (gmkit's ruling)."] if flip.total == self.tn else []
        )
        if self.drama_allowed and not self.drama:
            notes.append("Close enough for the Drama Rule: gmkit last --drama")
        return Result(report._replace(notes=notes), None, (flip.total, self.tn))

    def odds(self, deck: Deck) -> Odds:
        from gmkit.chance.weights import chance

        success = chance(self.values.totals(deck, self.effort), self.passes)
        return Odds({"success": success}, [self.effort.row(self.name), Row("TN", self.tn)])


def _split_test(test: str) -> tuple[str, int | None]:
    name, bracket, rest = plain(test).partition("(")
    if not bracket:
        return key(name), None
    tn = rest.lower().strip().removeprefix("tn").removesuffix(")").strip(" =:")
    if not is_number(tn):
        raise InputError(
            f"{quote(test)} has no TN that can be read. Write it as 'Resilience(tn12)'."
        )
    return key(name), as_number(tn)


def _stat(block: Block, name: str) -> tuple[str, int]:
    stat = fields.CHECKS.get(name) or fields.SHORT_NAMES.get(name, name)
    if stat in fields.STATS:
        return stat, block.stats.get(stat, 0)
    # The sixth stat goes by the GM's own name.
    own = {key(k): as_number(v) for k, v in block.stats.get("custom", {}).items() if is_number(v)}
    if stat in own:
        return stat, own[stat]
    tests = [dashed(test) for test in (*fields.CHECKS, *fields.STATS, *own)]
    raise InputError(
        f"{quote(name)} is not a Voidmarked check or a stat of {block.name}."
        + (suggest(dashed(name), tests) or f" Choose {listing(tests)}.")
    )


settle: Settle = Check
