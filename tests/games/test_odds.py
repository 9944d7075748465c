"""Each game's odds against a second method: brute force here, or icepool."""

import random
import shutil
from collections import Counter
from fractions import Fraction
from itertools import permutations, product

import icepool
import pytest

from gmkit.dice.cards import CARDS

WORTH = {"A": 1, "J": 11, "Q": 12, "K": 13, "RJ": 14, "BJ": 0}


def worth(card):
    rank = card if card in WORTH else card[:-1]
    return WORTH[rank] if rank in WORTH else int(rank)


def exact(gm, line):
    return gm.get(f"{line} --odds", "exact")


def deals(pile, discards, count):
    from_pile = min(count, len(pile))
    for first in permutations(pile, from_pile):
        for rest in permutations(discards, count - from_pile):
            yield first + rest


def sources(net, side=""):
    return f" --{side}adv" * net + f" --{side}dis" * -net


@pytest.mark.parametrize("seed", range(40))
def test_duels_on_small_decks_by_brute_force(gm, seed):
    rng = random.Random(seed)
    cards = rng.sample([*CARDS[:16], "RJ", "BJ"], 7)
    cut = rng.randint(0, 7)
    pile, discards = cards[:cut], cards[cut:]
    ours, theirs, mod, defence = (rng.randint(-2, 2) for _ in range(4))
    gm.stack(" ".join(pile), " ".join(discards))

    results = []
    for deal in deals(pile, discards, 2 + abs(ours) + abs(theirs)):
        values = list(map(worth, deal))
        kept = (max if ours >= 0 else min)(values[: 1 + abs(ours)])
        to_meet = (max if theirs >= 0 else min)(values[1 + abs(ours) :]) + defence
        hit = kept == 14 or kept + mod >= to_meet
        critical = hit and (kept == 14 or kept + mod >= 2 * to_meet)
        results.append((hit, critical, 6 if critical else Fraction(7, 2) * hit))
    means = [str(Fraction(sum(column), len(results))) for column in zip(*results, strict=True)]
    flags = sources(ours) + sources(theirs, "target-")
    odds = exact(gm, f"duel --mod {mod} --defence {defence} --damage 1d6 {flags}")
    assert odds == dict(zip(("hit", "critical", "mean_loss"), means, strict=True))


@pytest.mark.parametrize("net", [-9, -2, -1, 0, 1, 3, 9])
def test_flips_against_icepool(gm, net):
    gm(f"flip --adv --adv --adv --seed {net}")
    deal = icepool.Deck(list(map(worth, gm.scene().deck.pile))).deal(1 + abs(net))
    die = (deal.highest(1) if net >= 0 else deal.lowest(1)).sum() + 2
    odds = exact(gm, f"flip --mod 2 --tn 9 {sources(net)}")
    assert odds["distribution"] == {str(total): str(die.probability(total)) for total in die}
    assert odds["success"] == str(die.probability(">=", 9))


def test_fresh_odds_ignore_the_pile(gm):
    gm.stack("2H")
    assert exact(gm, "flip")["mean"] == "2"
    assert exact(gm, "flip --fresh")["mean"] == "7"
    assert exact(gm, "duel --attack-value 9 --defence 2 --fresh")["hit"] == "25/54"


def test_drama_odds(gm):
    assert exact(gm, "check heavy resilience --tn 12")["success"] == "0"
    assert exact(gm, "check heavy resilience --tn 12 --drama")["success"] == "17/54"
    assert exact(gm, "check heavy resilience --tn 13 --drama")["success"] == "0"


@pytest.mark.parametrize("threat", [1, 5, 12])
def test_ghostburn_by_brute_force(gm, threat):
    def outcome(a, b):
        margin = a + b + threat - 20
        if margin >= 6 or a == b == 10:
            return "cool"
        return "success" if margin >= 0 else "fade" if margin >= -6 else "glitch"

    counts = Counter(outcome(a, b) for a, b in product(range(1, 11), repeat=2))
    odds = exact(gm, f"duel --threat {threat} --trick burst-fire --damage 6/9/15")
    assert odds["outcomes"] == {k: str(Fraction(counts[k], 100)) for k in odds["outcomes"]}
    loss = 15 * counts["cool"] + 9 * counts["success"] + 6 * counts["fade"]
    assert (odds["mean_loss"], len(odds["outcomes"])) == (str(Fraction(loss, 100)), 4)


POOL_DIE = icepool.Die([icepool.Vector((f, 0) if f <= 3 else (0, 1)) for f in range(1, 7)])


def pool(size):
    return size @ POOL_DIE if size else icepool.Die([icepool.Vector((0, 0))])


@pytest.mark.parametrize("seed", range(15))
def test_saves_against_icepool(gm, seed):
    rng = random.Random(seed)
    size, nature, soak = rng.randint(0, 7), rng.randint(1, 6), rng.randint(0, 3)
    ties, soft = rng.random() < 0.5, rng.random() < 0.5
    gm(f"npc new Foe --nature {nature} --frame 4 --weapon club,hit=1,soft={soft} --add")

    def loss(save, defend):
        if save[0] + ties > nature + 1:
            return 0
        guard = 2 + defend[1] if defend[0] + ties > nature else 1
        left = max(nature + 4 - save[1] - soak - guard, 0)
        return (left + 1) // 2 if soft else left

    flags = f"--pool {size} --soak {soak} --defend --rule mettle.ties_succeed={ties}"
    odds = exact(gm, f"save --against foe {flags}")
    assert odds["mean_loss"] == str(icepool.map(loss, pool(size), pool(size), star=False).mean())
    saved = pool(size).marginals[0].probability(">", nature + 1 - ties)
    assert (odds["success"], odds["hit"]) == (str(saved), str(1 - saved))


@pytest.mark.parametrize(("size", "vs"), [(1, 0), (3, 4), (5, 3), (8, 9), (4, 12)])
def test_twists_against_icepool(gm, size, vs):
    def twist(throw):
        return throw if throw[0] > vs else pool(throw[1]) + icepool.Vector((throw[0], 0))

    final = pool(size).map(twist, star=False)
    loss = final.map(lambda throw: max(2 + throw[1] - 3, 0) * (throw[0] > vs), star=False)
    odds = exact(gm, f"duel --pool {size} --vs {vs} --damage 2 --soak 3 --twist")
    assert odds["hit"] == str(final.marginals[0].probability(">", vs))
    assert odds["mean_loss"] == str(loss.mean())


@pytest.mark.parametrize(
    "contest",
    [
        "duel kestrel ashen --adv --target-with cover",
        "duel lobby jinx --target-with cover,prone",
        "duel tamsin town-watch --twist --defend --target-with cover",
        "save tamsin --against marsh-troll --defend",
    ],
)
def test_seeded_results_land_near_the_odds(gm, contest):
    odds, runs = gm.get(f"{contest} --odds", "odds"), 250
    results = []
    for seed in range(runs):
        results.append(gm.get(f"{contest} --seed {seed}", "hit", "loss"))
        shutil.rmtree(gm.folder / ".gmkit")
    for field, values in zip(("hit", "mean_loss"), zip(*results, strict=True), strict=True):
        mean = sum(values) / runs
        error = (sum((value - mean) ** 2 for value in values) / runs) ** 0.5 / runs**0.5
        assert abs(mean - odds[field]) < 4 * error


def test_mettle_odds_by_hand(gm):
    # One die beats 1 on a 2 or 3, and a Twist gives the three Edge faces that chance again.
    assert exact(gm, "check 1D --vs 1") == {"success": "1/3"}
    assert exact(gm, "check 1D --vs 1 --twist") == {"success": "1/2"}
    parley = exact(gm, "save --pool 1 --vs 1 --kind parley")
    assert parley == {"success": "1/3", "hit": "2/3", "mean_loss": "0"}
    assert exact(gm, "duel marsh town-watch") == {"hit": "1", "mean_loss": "7"}


def test_odds_change_nothing(gm):
    for line in ("duel kestrel ashen", "flip", "check hard --threat 3", "save --pool 2 --vs 1"):
        gm(f"{line} --odds")
    assert gm.files() == {}
    gm.refuses("duel kestrel ashen --odds --apply", "--apply")
    gm.refuses("flip --fresh", "--odds")


def attacks_to_deal(losses, health):
    """Mean attacks, as the sum over n of the chance of still standing after n that hurt."""
    hurting = losses.reroll([0], depth="inf")
    total, standing = Fraction(0), icepool.Die([0])
    while chance := standing.probability("<", health):
        total, standing = total + chance, standing + hurting
    return total / losses.probability(">", 0)


def test_matchup(gm):
    gm("pc new Mara --str 4 --hp 9 --weapon axe,damage=1d6 --add", "flip --adv")
    gm("npc new Thug --phys 3 --dex 1 --add", "health thug -1")
    ours, theirs = gm.all("matchup")
    losses = icepool.Die({0: 29, 6: 1, icepool.d6: 24})  # A miss, the Red Joker, 8 to K
    assert (ours["attacker"], ours["target"], ours["exact"]["hit"]) == ("mara", "thug", "25/54")
    assert ours["exact"]["mean_loss"] == str(losses.mean())
    assert ours["exact"]["mean_attacks"] == str(attacks_to_deal(losses, 10))
    assert (theirs["exact"]["hit"], theirs["exact"]["mean_attacks"]) == ("25/54", None)


def test_matchup_stops_at_defeated_and_spends_distracted_once(gm):
    gm("pc new Vex --bonus 20 --hp 9 --weapon gun,damage=9 --add", "npc new Cop --threat 6 --add")
    gm(
        "pc new Mara --str 0 --dex 0 --hp 4 --add",
        "npc new Thug --str 0 --dex 0 --weapon a,damage=4 --condition distracted --add",
    )
    means = {each["attacker"]: each["exact"]["mean_attacks"] for each in gm.all("matchup")}
    assert means["vex"] == "3"  # 27 of 30 hit points
    assert means["thug"] == str(1 + Fraction(41, 54) * Fraction(54, 25))


def test_matchup_when_one_side_is_out(gm):
    gm("scene add kestrel ashen jinx", "health ashen -99")
    assert gm.each("matchup", "exact.mean_attacks") == ["0", None]
    gm.refuses("matchup jinx ashen", "player and an NPC")
