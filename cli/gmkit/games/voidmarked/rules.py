"""Voidmarked's arithmetic: a character's numbers, and one side's flip."""

from collections.abc import Mapping, Sequence
from enum import Enum, auto

from gmkit import limits
from gmkit.dice.cards import BLACK_JOKER, RANKS, RED_JOKER, Card, Deck, Draw, Kept, rank_of
from gmkit.dice.weights import regroup
from gmkit.games.common.fields import HouseRules
from gmkit.games.common.game import Health, up_or_down
from gmkit.games.common.terms import Term, Terms, nonzero, total
from gmkit.games.voidmarked import schema
from gmkit.games.voidmarked.conditions import CONDITIONS
from gmkit.games.voidmarked.schema import Character, Stats, Weapon
from gmkit.games.voidmarked.tables import ADVANTAGE_STEP, AVERAGE_FLIP, BASE_TN, DRAMA_MARGIN
from gmkit.record import Record, replace


def defence(stats: Stats) -> int:
    if stats.defence_tn is not None:
        return stats.defence_tn - BASE_TN
    return (stats.physique + stats.dexterity) // 2


def health(block: Character, house: HouseRules) -> Health:
    stats = block.stats
    if block.max_hp:
        return up_or_down(block.max_hp, block.wounds)
    usual = schema.MINOR_BASE_HEALTH if stats.minor else schema.NAMED_BASE_HEALTH
    if stats.base_health is None:
        base, rulings = house.of(usual), [usual.key]
    else:
        base, rulings = stats.base_health, []
    return up_or_down(max(base + 2 * stats.physique, 1), block.wounds, tuple(rulings))


def modifier(stat: int, share: str = "half") -> int:
    return stat if share == "full" else stat // 2


def choose_weapon(stats: Stats, named: Weapon | None, ranged: bool | None) -> Weapon:
    """Take the one named, else the first that fits, else none and the better stat."""
    if named:
        return named if ranged is None else replace(named, ranged=ranged)
    if ranged is None and not stats.weapons:
        ranged = stats.dexterity > stats.strength
    fitting = (weapon for weapon in stats.weapons if ranged in (None, weapon.ranged))
    return next(fitting, Weapon(ranged=bool(ranged)))


def attack_modifier(stats: Stats, ranged: bool, house: HouseRules) -> Term:
    stat, name = (stats.dexterity, "Dexterity") if ranged else (stats.strength, "Strength")
    return Term(modifier(stat, "half" if stats.minor else house.of(schema.ATTACK_STAT)), name)


def attack_terms(stats: Stats, weapon: Weapon, house: HouseRules) -> Terms:
    hit = Term(weapon.hit, weapon.name)
    if stats.attack_value is not None:
        return Term(stats.attack_value, "Attack Value"), hit
    base = [Term(AVERAGE_FLIP, "base")] if stats.minor else []
    return *base, attack_modifier(stats, weapon.ranged, house), hit


def defence_terms(block: Character, defence: int) -> Terms:
    terms = [Term(defence, "Defence")]
    for rule in CONDITIONS.on(block):
        # Halving must not help a Defence that is below 0.
        if rule.halves_defence and total(terms) > 0:
            terms.append(Term(total(terms) // 2 - total(terms), rule.name))
    return tuple(terms)


def attack_sources(attacker: Character, target: Character) -> Terms:
    """Count each source of Advantage as +1, and each of Disadvantage as -1."""
    theirs = [Term(rule.attackers, f"target {rule.name}") for rule in CONDITIONS.on(target)]
    ours = [Term(rule.attacks, rule.name) for rule in CONDITIONS.on(attacker)]
    return nonzero([*theirs, *ours])


def defence_sources(block: Character) -> Terms:
    return nonzero(Term(rule.defends, rule.name) for rule in CONDITIONS.on(block))


def check_sources(block: Character) -> Terms:
    return nonzero(Term(rule.checks, rule.name) for rule in CONDITIONS.on(block))


def helplessness(block: Character) -> str:
    """Return the condition that leaves a character helpless, if it has one."""
    return next((rule.name for rule in CONDITIONS.on(block) if rule.is_helpless), "")


def hits(attack: int, defence: int, *, avoidable: bool) -> bool:
    """Tell whether an attack hits. It wins a tie, unless a player is avoiding a Minor NPC's."""
    return attack > defence if avoidable else attack >= defence


def doubles(attack: int, defence_total: int, bare_defence: int, ruling: str) -> bool:
    """Tell whether a hit is critical by its size."""
    doubled = bare_defence if ruling == "defence" else defence_total
    return ruling != "joker" and attack >= 2 * doubled


def drama_allowed(total: int, tn: int) -> bool:
    return abs(total - tn) <= DRAMA_MARGIN


class Modifiers(Record, kw_only=True):
    """What the GM adds to one side."""

    mod: int = 0
    sources: Terms = ()
    announced: int | Card | None = None
    """A total, or the Red Joker."""


class Way(Enum):
    FIXED = auto()
    FLIPPED = auto()
    ANNOUNCED = auto()
    DRAMA = auto()


class Effort(Record):
    """One side's number: a flip and its modifiers, a Minor NPC's fixed one, or one announced."""

    way: Way = Way.FIXED
    terms: Terms = ()
    sources: Terms = ()
    """The sources of Advantage and Disadvantage."""
    cards: int = 0
    best: bool = True
    card: Card | None = None
    """A card that is announced, and not drawn."""

    @property
    def bonus(self) -> int:
        return total(self.terms)


NO_FLIP = Effort()
UNMODIFIED = Modifiers()


def effort(
    minor: bool, terms: Terms, sources: Terms, house: HouseRules, given: Modifiers = UNMODIFIED
) -> Effort:
    if isinstance(given.announced, Card):
        return Effort(Way.ANNOUNCED, terms, card=given.announced)
    if given.announced is not None:
        return Effort(Way.ANNOUNCED, (Term(given.announced),))
    terms, sources = (*terms, Term(given.mod, "mod")), (*sources, *given.sources)
    net = total(sources) if house.of(schema.ADVANTAGE_STACKS) else max(-1, min(total(sources), 1))
    if minor:
        steps = (Term(source.value * ADVANTAGE_STEP, source.source) for source in sources)
        excess = Term((net - total(sources)) * ADVANTAGE_STEP, "(Advantage does not stack)")
        return Effort(Way.FIXED, (*terms, *steps, excess), sources)
    cards = 1 + abs(net)
    limits.FLIP.check(cards, f"A flip of {cards} cards")
    return Effort(Way.FLIPPED, terms, sources, cards, best=net >= 0)


class Flip(Record):
    cards: Sequence[Card]
    kept: Card | None
    total: int


class CardValues(Record):
    worth: Mapping[str, int]
    order: tuple[str, ...]
    """Worst to best. The jokers keep the two ends, whatever they are worth."""

    def total(self, effort: Effort, kept: Card | None) -> int:
        return effort.bonus + (self.worth[rank_of(kept)] if kept else 0)

    def flip(self, effort: Effort, cards: Sequence[Card]) -> Flip:
        keep = max if effort.best else min
        kept = keep(cards, key=lambda card: self.order.index(rank_of(card)), default=effort.card)
        return Flip(cards, kept, self.total(effort, kept))

    def cases(self, deck: Deck, first: Effort, second: Effort = NO_FLIP) -> Mapping[Kept, int]:
        from gmkit.dice.card_odds import kept_weights

        draws = (Draw(effort.cards, effort.best) for effort in (first, second))
        kept: Mapping[Kept, int] = {(None, None): 1}
        if first.cards + second.cards:
            kept = kept_weights(deck, self.order, *draws)
        return regroup(kept, lambda cards: (first.card or cards[0], second.card or cards[1]))

    def totals(self, deck: Deck, effort: Effort) -> dict[int, int]:
        totals = regroup(self.cases(deck, effort), lambda kept: self.total(effort, kept[0]))
        return dict(sorted(totals.items()))


def card_values(house: HouseRules) -> CardValues:
    worth = {rank: int(rank) for rank in RANKS if rank.isdigit()} | house.of(schema.CARD_VALUES)
    return CardValues(worth, (BLACK_JOKER, *sorted(RANKS, key=worth.__getitem__), RED_JOKER))
