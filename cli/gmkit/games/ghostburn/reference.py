"""Ghostburn's pages of the GM's screen."""

from gmkit.games.common.fields import HouseRules
from gmkit.games.common.reference import Entry, Topic
from gmkit.games.ghostburn import rules, schema, tables
from gmkit.games.ghostburn.display import MEANINGS
from gmkit.games.ghostburn.sheet import EFFECTS, LEVELS
from gmkit.words import listing, spaced

_WHO = {
    "typical": "vendors, beat police, gangers",
    "professional": "veterans, corporate security",
    "elite": "the best guards, assassins",
    "ultra": "all but unstoppable",
}
_ATTACKS = (
    Entry(
        "damage",
        "A weapon has a minimum/normal/maximum array. Cool deals the maximum; success and fade, "
        "normal; a burst fire fade, the minimum. A glitch misses.",
        "One number stands for all three places.",
    ),
    Entry("rated armor", "Moves damage a place down the array, but not below the minimum."),
    Entry("no weapon", ruling="The attack is an unarmed strike (blunt force) of unknown damage."),
    Entry("fire modes", "A gun may have an array for single shot, burst fire and full auto."),
    Entry("Recoil", "Each further attack with that weapon in one turn is another step harder."),
    Entry(
        "Spray",
        "Burst fire may take 2 targets and full auto 5. One roll's damage is divided evenly, with "
        "the remainder to the first.",
        "It is against the first target's DL, and each share is of what its own armor leaves.",
    ),
    Entry("Combat Opportunity", "The target may move or attack at once, for free."),
    Entry("weapon jam", "It takes 1 Action Point to clear."),
)
_TURNS = (
    Entry("turn order", "Round the table, then the GM.", "An NPC's copies share a turn."),
    Entry(
        "Action Points",
        f"A turn has {tables.ACTION_POINTS}, and an attack costs 1.",
        "An NPC has as many, and a further attack gets a note.",
    ),
)
_CONDITION_RULINGS = {
    "cover": "It ends with the scene.",
    "prone": "Shots at any range. It ends with the scene.",
    "stunned": "A roll is made anyway, with a note.",
    "shaken": "While turns run, a plain Easy check that succeeds ends it.",
}
_ENDS = {
    **dict.fromkeys(("suppressed", "inspired"), " It ends at the end of its next turn."),
    **dict.fromkeys(("distracted", "stunned"), " It ends at the start of its turn."),
    "shaken": " It ends on an Easy roll, or with the scene.",
}


def topics(house: HouseRules) -> list[Topic]:
    conditions = [
        Entry(
            name, f"{effect.capitalize()}.{_ENDS.get(name, '')}", _CONDITION_RULINGS.get(name, "")
        )
        for name, effect in EFFECTS.items()
    ]
    tiers = [
        Entry(tier, f"Threat {threats[0]:+} to {threats[-1]:+}: {_WHO[tier]}.")
        for tier, threats in tables.TIERS.items()
    ]
    armor = [
        Entry(spaced(name), f"Rated against {listing(map(spaced, groups), 'and')}.")
        for name, groups in tables.ARMOR.items()
    ]
    armor += [
        Entry(spaced(name), f"Counts as {spaced(like)}.")
        for name, like in tables.ARMOR_NAMES.items()
    ]
    types = [
        Entry(
            spaced(name),
            spaced(group).capitalize() + ("; Recoil." if name in tables.RECOIL else "."),
        )
        for name, group in tables.TYPES.items()
    ]
    return [
        Topic("conditions", conditions),
        Topic("ladder", _ladder(), ("dl", "dls", "difficulty")),
        Topic("outcomes", _outcomes(), ("checks", "rolls")),
        Topic("tiers", tiers + _traits(), ("threat", "traits")),
        Topic("health", _health(house), ("levels",)),
        Topic("tricks", [_trick(name, against) for name, against in tables.TRICKS.items()]),
        Topic("attacks", _ATTACKS, ("combat", "duel")),
        Topic("armor", armor),
        Topic("weapons", types, ("types",)),
        Topic("complications", list(map(_brings, tables.ATTACKS)), ("benefits",)),
        Topic("turns", _TURNS, ("order", "initiative")),
    ]


def _brings(trick: str) -> Entry:
    brought = ((outcome, rules.brings(trick, outcome)) for outcome in MEANINGS)
    return Entry(
        f"after {spaced(trick)}", " ".join(f"{o.title()}: {', '.join(b)}." for o, b in brought if b)
    )


def _ladder() -> list[Entry]:
    rungs = [
        Entry(name, f"DL {dl}. As Wits or Fort it adds {tables.TRAIT_BONUS[name]} to Threat.")
        for name, dl in tables.LADDER.items()
    ]
    steps = "A DL moves by whole steps. Past either end, you may call it trivial or impossible."
    return [*rungs, Entry("steps", steps, "Add all the steps up first.")]


def _outcomes() -> list[Entry]:
    totals = (
        f"DL + {rules.MARGIN} or more, or two 10s",
        f"DL to DL + {rules.MARGIN - 1}",
        f"DL - {rules.MARGIN} to DL - 1",
        "Anything lower",
    )
    pairs = zip(MEANINGS.items(), totals, strict=True)
    outcomes = [Entry(name, f"{made}: {meaning}.") for (name, meaning), made in pairs]
    return [Entry("roll", "2d10 + bonus. An NPC's bonus is always its Threat."), *outcomes]


def _traits() -> list[Entry]:
    return [
        Entry("Wits", "The DL for lies and manipulation."),
        Entry("Fort", "The DL for intimidation."),
        Entry("strong", "Each trait adds 1 more to a calculated Threat."),
        Entry(
            "attitude", "Social tricks are a step easier on the friendly, harder on the hostile."
        ),
        Entry("augments", "May move the DL of their owner's trick; never Wits, Fort or Threat."),
    ]


def _health(house: HouseRules) -> list[Entry]:
    return [
        Entry(
            "health array",
            f"{rules.HP_PER_THREAT} x Threat, then a half and a tenth of it, rounded up: "
            f"Threat +13 is {rules.health_array(rules.hit_points(13, 0))}.",
            f"Never under {house.of(schema.MINIMUM_HP)} hit points.",
        ),
        Entry("uninjured", "At the maximum."),
        Entry("fine", "Lower, but above the second number."),
        Entry("hurt", f"At the second number or less: {LEVELS['hurt']}.", "Wits and Fort stay."),
        Entry("defeated", f"At the third number or less: {LEVELS['defeated']}."),
        Entry(
            "wound levels",
            "A player's maximum is halved three times, as in 30/15/8/4: wounded, severely wounded "
            "and death's door (which is prone too), then dying at 0.",
            "From wounded on, every roll is a step harder."
            if house.of(schema.PLAYER_WOUNDS)
            else "Their effects are left to the player.",
        ),
    ]


def _trick(name: str, against: str) -> Entry:
    dl = f"{against.title()} ({tables.LADDER[against]})" if against in tables.LADDER else ""
    dl = dl or (f"The target's {against.title()}" if against in tables.TRAITS else "A DL you name")
    social = name in tables.SOCIAL_ON_WITS + tables.SOCIAL_ON_FORT
    kind = "; social" if social else "; an attack" if name in tables.ATTACKS else ""
    return Entry(spaced(name), dl + kind)
