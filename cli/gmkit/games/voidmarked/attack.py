"""An attack in any direction: against a TN, against an Attack Value, or a Duel Flip."""

from gmkit.chance.cards import RED_JOKER, Card, Deck
from gmkit.chance.notation import parse
from gmkit.chance.rolling import roll
from gmkit.chance.source import Source
from gmkit.errors import CannotActError
from gmkit.games.block import Side
from gmkit.games.contest import Contest, Odds, Result, Settle, attack_title, hit_or_miss
from gmkit.games.flags import Flags
from gmkit.games.house_rules import HouseRules
from gmkit.games.voidmarked import character, effort, fields, rules
from gmkit.games.voidmarked.flipping import NO_FLIP, Flip, Values, flip_row
from gmkit.games.weapons import named_weapon
from gmkit.report import Caution, Row, Term, total


class Attack(Contest):
    def __init__(self, attacker: Side, target: Side, flags: Flags, house: HouseRules) -> None:
        if attacker.block.wounds and character.health(attacker.block, house).level == "down":
            raise CannotActError(f"{attacker.name} is down and cannot attack.")
        if attacker.has("paralyzed"):
            raise CannotActError(f"{attacker.name} is paralyzed and cannot attack.")
        ours, theirs = character.read(attacker.block), character.read(target.block)
        if (attack_value := flags.number("attack_value")) is not None:
            ours = ours._replace(minor=True, attack_value=attack_value)
        flags.either("vs", "defence")
        if (tn := flags.number("vs")) is not None:
            theirs = theirs._replace(minor=True, defence_tn=tn)
        if (defence := flags.number("defence")) is not None:
            theirs = theirs._replace(defence_tn=rules.BASE_TN + defence)

        weapon = ours.weapon(named_weapon(attacker.block, flags), flags.ranged())
        terms = ours.attack_terms(weapon, house)
        sources = character.attack_sources(attacker, target)
        self.attack = effort.from_flags(ours.minor, terms, sources, flags, house)

        terms = character.defence_terms(target, theirs.defence)
        self.bare_defence = total(terms)
        terms = [Term(rules.BASE_TN, "base TN"), *terms] if theirs.minor else terms
        sources = character.defence_sources(target)
        self.defence = effort.from_flags(theirs.minor, terms, sources, flags, house, "target_")

        self.automatic = target.has("paralyzed")
        if self.automatic:
            self.attack = self.defence = NO_FLIP
        self.avoidable = ours.minor and not theirs.minor
        self.critical = None if ours.minor or self.automatic else house[fields.CRITICAL]
        self.values = Values(house)
        damage = flags.read("damage", fields.read_damage)
        damage = weapon.damage if damage is None else damage
        self.damage = None if damage is None else parse(str(damage))

        self.notes = [Caution(text) for text in self.damage.warnings] if self.damage else []

        self.names = attacker.name, target.name
        self.title = attack_title(attacker, target, weapon.name)
        self.cards = self.attack.cards + self.defence.cards
        self.spends = ("distracted",)
        self.damage_known = self.damage is not None

    def judge(self, kept: tuple[Card | None, Card | None]) -> tuple[bool, bool]:
        """Whether these kept cards hit, and whether critically."""
        if self.automatic or kept[0] == RED_JOKER:
            return True, not self.automatic
        attack = self.values.total(self.attack, kept[0])
        defence = self.values.total(self.defence, kept[1])
        if not rules.hits(attack, defence, avoidable=self.avoidable):
            return False, False
        return True, rules.doubles(attack, defence, self.bare_defence, self.critical or "joker")

    def play(self, source: Source) -> Result:
        cards = source.flip("duel", self.cards)
        source.skip(cards=self.automatic)
        attack = self.values.flip(self.attack, cards[: self.attack.cards])
        defence = self.values.flip(self.defence, cards[self.attack.cards :])
        hit, critical = self.judge((attack.kept, defence.kept))
        rows = self._rows(attack, defence)
        damage = self._damage(source, hit, critical, rows)
        sides = {"attack": attack._asdict(), "defence": defence._asdict()}
        if self.automatic:
            sides = {name: side | {"total": None} for name, side in sides.items()}
        facts = {"hit": hit, "critical": critical, "automatic": self.automatic}
        report = hit_or_miss(
            hit, self.title, rows, facts | {"damage": damage, "loss": damage} | sides
        )
        if critical:
            report = report._replace(verdict="CRITICAL", tone="great")
        totals = None if self.automatic else (attack.total, defence.total)
        return Result(report._replace(notes=self._why(attack, defence, critical)), damage, totals)

    def _rows(self, attack: Flip | None = None, defence: Flip | None = None) -> list[Row]:
        if self.automatic:
            return [Row(self.names[1], "", "paralyzed: every attack hits, and no card is drawn")]
        sides = zip(self.names, (self.attack, self.defence), (attack, defence), strict=True)
        return [flip_row(name, e, flip) if flip else e.row(name) for name, e, flip in sides]

    def _damage(self, source: Source, hit: bool, critical: bool, rows: list[Row]) -> int | None:
        source.skip(dice=self.damage is not None and (critical or not hit))
        if not hit or self.damage is None:
            return None if hit else 0
        if critical:
            high = max(self.damage.maximum(), 0)
            rows.append(Row("Damage", high, f"High: the most that {self.damage.text} deals"))
            return high
        rolled = roll(self.damage, source.dice("damage"))
        working = [f"{self.damage.text}: ", *rolled.working] if rolled.dice else ""
        rows.append(Row("Damage", max(rolled.total, 0), working))
        return max(rolled.total, 0)

    def _why(self, attack: Flip, defence: Flip, critical: bool) -> list[str]:
        if critical and attack.kept == RED_JOKER:
            return ["The Red Joker: High damage, and resistances do not count."]
        if critical:
            doubled = (
                f"Defence {self.bare_defence}" if self.critical == "defence" else defence.total
            )
            return [f"At least twice {doubled} ({fields.CRITICAL.key}): resistances do not count."]
        if attack.total == defence.total and not self.automatic:
            return ["A tie avoids a Minor NPC's attack." if self.avoidable else "A tie hits."]
        return []

    def odds(self, deck: Deck) -> Odds:
        from gmkit.chance.dice_odds import distribution
        from gmkit.chance.weights import branch, chance, regroup

        cases = regroup(self.values.cases(deck, self.attack, self.defence), self.judge)
        chances = {
            "hit": chance(cases, lambda case: case[0]),
            "critical": chance(cases, lambda case: case[1]),
        }
        if self.damage is None:
            return Odds(chances, self._rows())
        losses = {
            (False, False): {0: 1},
            (True, False): regroup(distribution(self.damage), lambda dealt: max(dealt, 0)),
            (True, True): {max(self.damage.maximum(), 0): 1},
        }
        rows = [*self._rows(), Row("Damage", "", self.damage.text)]
        return Odds(chances, rows, branch(cases, losses.__getitem__))


settle: Settle = Attack
