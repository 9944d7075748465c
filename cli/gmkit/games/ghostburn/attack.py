"""An attack: a trick whose outcome picks a place in the weapon's damage array."""

from gmkit.chance.cards import Deck
from gmkit.chance.source import Source
from gmkit.games.block import Side
from gmkit.games.contest import Contest, Odds, Result, Settle, attack_title
from gmkit.games.flags import Flags
from gmkit.games.ghostburn import character, fields, rules
from gmkit.games.ghostburn.character import Weapon
from gmkit.games.ghostburn.trick import Trick
from gmkit.games.house_rules import HouseRules
from gmkit.games.weapons import named_weapon
from gmkit.report import Caution, Row
from gmkit.words import key, listing, quote


class Attack(Contest):
    def __init__(self, attacker: Side, target: Side, flags: Flags, house: HouseRules) -> None:
        weapon = _weapon(attacker, flags)
        self.trick_name = key(weapon.trick)
        rung = flags.read("vs", fields.read_dl) or fields.TRICKS[self.trick_name]
        self.trick = Trick(self.trick_name, rung, attacker, target, flags, house)
        self.array = flags.read("damage", fields.damage_array)
        if self.array is None and weapon.damage is not None:
            self.array = fields.damage_array(weapon.damage)

        self.notes = notes = list(self.trick.notes)
        self.shelter = target.among(["cover"])
        armor = character.read(target.block).armor
        group = flags.read("group", fields.read_group) or weapon.group
        if armor and key(armor) not in fields.ARMOR:
            notes.append(Caution(f"{quote(armor)} has no ratings, so it was not applied."))
        elif armor and not group:
            notes.append(Caution(f"With no weapon group, {armor} was not applied: add --group."))
        elif armor and key(group) in fields.ARMOR[key(armor)]:
            self.shelter.insert(0, armor)

        self.title = attack_title(attacker, target, weapon.name)
        self.dice = self.trick.dice
        self.damage_known = self.array is not None

    def blow(self, outcome: str) -> tuple[int, int]:
        """The damage, and the loss after armor and cover."""
        place = rules.damage_place(outcome, self.trick_name)
        if place is None or self.array is None:
            return 0, 0
        return self.array[place], self.array[max(place - len(self.shelter), 0)]

    def play(self, source: Source) -> Result:
        outcome, (report, _, totals) = self.trick.play(self.title, source)
        place = rules.damage_place(outcome, self.trick_name)
        hit = place is not None
        damage, loss = self.blow(outcome) if self.array or not hit else (None, None)
        rows = list(report.rows)
        if place is not None and self.array and loss is not None:
            rows.append(Row("Damage", loss, f"{self.array._fields[place]} of {self._damage()}"))
        return Result(
            report._replace(
                verdict=f"{'HIT' if hit else 'MISS'} ({outcome})",
                rows=rows,
                facts={"hit": hit, "damage": damage, "loss": loss, **report.facts},
            ),
            loss,
            totals,
        )

    def _damage(self) -> str:
        moved = f", a place down for {listing(self.shelter, 'and one for')}" if self.shelter else ""
        return f"{self.array}{moved}"

    def odds(self, deck: Deck) -> Odds:
        from gmkit.chance.weights import regroup

        chances = self.trick.chances()
        chances = {"hit": chances["success"], **chances}
        if self.array is None:
            return Odds(chances, self.trick.rows())
        losses = regroup(self.trick.cases(), lambda outcome: self.blow(outcome)[1])
        return Odds(chances, [*self.trick.rows(), Row("Damage", "", self._damage())], losses)


def _weapon(attacker: Side, flags: Flags) -> Weapon:
    flags.either("trick", "melee", "ranged")
    trick, ranged = flags.read("trick", fields.read_attack), flags.ranged()
    named = named_weapon(attacker.block, flags, [{"name": "unarmed", **_UNARMED}])
    if named is None:
        weapon = character.read(attacker.block).weapon(trick and key(trick), ranged)
    else:
        weapon = Weapon(**named)
        if ranged == (key(weapon.trick) in fields.STRIKES):
            trick = "single shot" if ranged else "melee strike"
    return weapon._replace(trick=trick) if trick else weapon


_UNARMED = {"trick": character.UNARMED.trick, "group": character.UNARMED.group}

settle: Settle = Attack
