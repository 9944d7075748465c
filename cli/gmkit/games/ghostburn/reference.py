"""Ghostburn's pages of the GM's screen."""

from collections.abc import Callable

from gmkit.games.common.fields import HouseRules
from gmkit.games.common.reference import SIDES_ENTRY, WAITING_ENTRY, Entry, Topic, conditions_topic
from gmkit.games.ghostburn import rules, schema, tables, tricks
from gmkit.games.ghostburn.conditions import CONDITIONS
from gmkit.games.ghostburn.display import MEANINGS, in_full
from gmkit.games.ghostburn.outcomes import Against, Consequences, Result, Trick
from gmkit.games.ghostburn.sheet import LEVELS
from gmkit.games.ghostburn.tricks import TRICKS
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
    Entry(
        "unarmed",
        "It is blunt force, and its array is Strength times 1/2/5.",
        "Whoever has no weapon strikes so.",
    ),
    Entry(
        "inflicts", ruling="A weapon's conditions fall on a success or a cool, and not on a fade."
    ),
    Entry("fire modes", "A gun may have an array for single shot, burst fire and full auto."),
    Entry("Recoil", "Each further attack with that weapon in one turn is another step harder."),
    Entry(
        "Spray",
        "Burst fire may take 2 targets and full auto 5. One roll's damage is divided evenly, with "
        "the remainder to the first.",
        "It is against the first target's DL, and each share is of what its own armor leaves.",
    ),
    Entry(
        "Spread",
        "A shotgun's one roll hits its target, and up to two others a place down the array.",
        "Never below the minimum, and each one's own armor and cover count.",
    ),
    Entry("Gas Vents", "That many further attacks in a turn ignore Recoil."),
    Entry("Combat Opportunity", "The target may move or attack at once, for free."),
    Entry(
        "weapon jam",
        "It takes 1 Action Point to clear.",
        "The next attack with that weapon clears it, and counts the point.",
    ),
)
_TURNS = (
    Entry("turn order", "Round the table, then the GM.", "An NPC's copies share a turn."),
    Entry(
        "Action Points",
        f"A turn has {tables.ACTION_POINTS}, and an attack costs 1.",
        "An NPC has as many, and a further attack gets a note.",
    ),
    SIDES_ENTRY,
    WAITING_ENTRY,
)
_TALK = (
    Entry(
        "attitudes",
        "They run hostile, neutral, friendly. Improving a friendly NPC does nothing, and worsening "
        "a hostile one gives break. Haggling with a hostile NPC fails with no roll.",
        "An NPC has one attitude, toward the party. That haggle is a glitch that brings nothing.",
    ),
    Entry(
        "group",
        "One roll is made against the highest Wits or Fort, a step harder for every "
        f"{tables.MEMBERS_A_STEP} members. The outcome falls on all of them.",
        "The highest is taken after attitudes and conditions.",
    ),
    Entry(
        "on a player",
        ruling="Attitude, confident, suspicious, entertained and compliant never fall on one.",
    ),
)


def topics(house: HouseRules) -> list[Topic]:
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
        conditions_topic(CONDITIONS),
        Topic("ladder", _ladder(), ("dl", "dls", "difficulty")),
        Topic("outcomes", _outcomes(), ("checks", "rolls")),
        Topic("tiers", tiers + _traits(), ("threat", "traits")),
        Topic("health", _health(house), ("levels",)),
        Topic("tricks", _by_dl(tricks.COMMON_TRICKS), ("complications", "benefits")),
        Topic("signatures", _signatures(), ("signature_tricks",)),
        Topic("talk", _TALK, ("social",)),
        Topic("attacks", [*_ATTACKS, _base_value(house)], ("combat", "duel")),
        Topic("armor", armor),
        Topic("weapons", types, ("types",)),
        Topic("turns", _TURNS, ("order", "initiative")),
    ]


def _signatures() -> list[Entry]:
    anyone = Entry("who may", ruling="Anyone, with a note if the trick is not on their sheet.")
    return [*_by_dl(tricks.SIGNATURES), anyone]


def _base_value(house: HouseRules) -> Entry:
    return Entry(
        "Base Value",
        "With n as Strength + Base Value, a melee weapon's array is n/2n/5n.",
        f"Strength is {house.of(schema.STRENGTH)}, unless the block has its own.",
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
    luck = "After a roll, a point adds 2 (3 with a favoured skill), or makes a glitch a fade."
    roll = Entry("roll", "2d10 + bonus. An NPC's bonus is always its Threat.")
    basic = Entry(
        "Basic", "It succeeds on the DL or more, and else fails.", "Only --shift moves its DL."
    )
    return [roll, *outcomes, basic, Entry("Luck", luck)]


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
            "and death's door (which is prone too), then dying at 0 (off guard as well). "
            "A dying roll is Basic and Moderate.",
            "From wounded on, every roll is a step harder."
            if house.of(schema.PLAYER_WOUNDS)
            else "Their effects are left to the player.",
        ),
    ]


def _by_dl(names: list[str]) -> list[Entry]:
    ordered = sorted(names, key=lambda name: list(Against).index(TRICKS[name].against))
    return [_trick(TRICKS[name]) for name in ordered]


def _trick(trick: Trick) -> Entry:
    if trick.against in tables.LADDER:
        text = f"{trick.against.title()} ({tables.LADDER[trick.against]})"
    elif trick.against is Against.NAMED:
        text = "A DL you name"
    else:
        text = f"The target's {trick.against.title()}"
    keywords = "".join(f", {keyword.title()}" for keyword in trick.keywords)
    if trick.like:
        return Entry(spaced(trick.name), f"{text}.", f"It brings what {trick.like} does.")
    sentences = [text + keywords, trick.needs, *_outcomes_of(trick.brings)]
    if trick.on_several:
        sentences += ["On two targets", *_outcomes_of(trick.on_several.of)]
    elif trick.targets > 1:
        sentences.append(f"One roll hits up to {trick.targets}")
    return Entry(spaced(trick.name), " ".join(f"{one}." for one in sentences if one))


def _outcomes_of(brings: Callable[[Result], Consequences]) -> list[str]:
    return [f"{result.title()}: {in_full(brings(result))}" for result in Result]
