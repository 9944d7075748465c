"""What many fights came to: a verdict in words, and bars."""

from collections.abc import Mapping, Sequence
from itertools import accumulate

from gmkit.fight.scene import Scene
from gmkit.games.common.block import Block
from gmkit.games.common.schema import Schema
from gmkit.render.characters import inflicted_text, names
from gmkit.report import Grid, Line, Meter, Report, Row, Span, Style
from gmkit.simulation.fights import MOST_ROUNDS, Tally
from gmkit.simulation.states import Lineup
from gmkit.words import listing, plural

UNROLLED = "Health that is still in dice is taken at the middle of its range."
_VERDICTS: tuple[tuple[float, str, Style, str], ...] = (
    (0.85, "Fair", Style.GOOD, "the party should win, at a price"),
    (0.60, "Hard", Style.MIXED, "the party wins more often than not"),
    (0.25, "Deadly", Style.BAD, "the party could well lose"),
    (0.00, "Hopeless", Style.BAD, "the party will most likely lose"),
)
"""By the least chance of a win."""
_EASY_WIN, _EASY_DOWN = 0.95, 0.25


def verdict(tally: Tally) -> tuple[str, Style, str]:
    win = tally.wins / tally.fights
    if tally.wins + tally.losses < tally.fights / 2:
        return "Stalemate", Style.NEUTRAL, f"most fights are still open after {MOST_ROUNDS} rounds"
    if win >= _EASY_WIN and tally.any_down / tally.fights < _EASY_DOWN:
        return "Easy", Style.GREAT, "the party wins, and seldom loses anyone"
    return next((word, tone, said) for least, word, tone, said in _VERDICTS if win >= least)


def _percent(share: float) -> str:
    """Write a whole percentage. Only what happened in every fight, or in none, shows as certain."""
    return "<1%" if 0 < share < 0.005 else ">99%" if 0.995 <= share < 1 else f"{share:.0%}"


def _mean_rounds(tally: Tally) -> float:
    return sum(rounds * fights for rounds, fights in tally.rounds.items()) / tally.fights


def _usual_rounds(tally: Tally) -> str:
    lengths = sorted(tally.rounds)
    running = list(zip(lengths, accumulate(tally.rounds[each] for each in lengths), strict=True))
    low, high = (
        next(rounds for rounds, fights in running if fights >= share * tally.fights)
        for share in (0.05, 0.95)
    )
    return f"9 in 10 take {low}" + (f" to {high}" if high > low else "")


def outcome(
    tally: Tally, players: Mapping[str, str], notes: Sequence[str], copies: int = 0
) -> Report:
    """Report a tally. `players` are the names of those who begin standing, by id."""
    fights, (word, tone, said) = tally.fights, verdict(tally)
    win, loss, any_down = tally.wins / fights, tally.losses / fights, tally.any_down / fights
    stalemate = (fights - tally.wins - tally.losses) / fights
    down = {who: tally.down[who] / fights for who in players}
    margin = Span(f" ±{max(100 * tally.margin(), 0.1):.1f}", Style.DIM)
    rows = [Row("Party wins", _percent(win), [Meter(win), margin])]
    if stalemate:
        rows.append(Row("Stalemate", _percent(stalemate), [Meter(stalemate)]))
    rows.append(Row("Rounds", f"{_mean_rounds(tally):.1f}", _usual_rounds(tally)))
    if len(players) > 1:
        rows.append(Row("Anyone down", _percent(any_down), [Meter(any_down)]))
    rows += [
        Row(f"{players[who]} down", _percent(share), [Meter(share)]) for who, share in down.items()
    ]
    facts: dict[str, object] = {"copies": copies} if copies else {}
    facts |= {
        "verdict": word.lower(),
        "fights": fights,
        "win": win,
        "loss": loss,
        "stalemate": stalemate,
        "margin": tally.margin(),
        "mean_rounds": _mean_rounds(tally),
        "any_down": any_down,
        "down": down,
        "attacks": tally.attacks,
    }
    return Report(word, said, rows, facts, tone, notes)


def by_copies(name: str, tallies: Sequence[Tally], notes: Sequence[str]) -> Report:
    rows: list[Sequence[Line]] = []
    for copies, tally in enumerate(tallies, 1):
        word, tone, _ = verdict(tally)
        win = tally.wins / tally.fights
        down = _percent(tally.any_down / tally.fights)
        rows.append(
            [
                str(copies),
                [Span(word, tone)],
                f"{_percent(win):>4}",
                [Meter(win)],
                f"{down:>4}",
                f"{_mean_rounds(tally):.1f}",
            ]
        )
    fair = [at for at, tally in enumerate(tallies, 1) if verdict(tally)[0] in ("Easy", "Fair")]
    headline = f"Fair up to {max(fair)}" if fair else "Never fair"
    widest = max(tally.margin() for tally in tallies)
    margin = f"Wins are within ±{100 * widest:.1f}. Down: anyone in the party."
    grid = Grid(("Copies", "Verdict", "Wins", "", "Down", "Rounds"), rows)
    tone = Style.GOOD if fair else Style.BAD
    return Report(headline, f"copies of {name}", tone=tone, notes=[margin, *notes], figure=grid)


def left_out(game: Schema[object]) -> str:
    return f"No one {listing(['flees', 'heals', *game.turns.choices, 'uses an ability'])}."


def powers_left_out(cast: Sequence[Block]) -> list[str]:
    abilities = (entry["name"] for block in cast for entry in block.abilities)
    weapons = (weapon for block in cast for weapon in block.weapon_entries if "inflicts" in weapon)
    inflicts = (f"{inflicted_text(each['inflicts'])} from {each['name']}" for each in weapons)
    powers = list(dict.fromkeys([*abilities, *inflicts]))
    return [f"Left out: {listing(powers, 'and')}."] if powers else []


def sides(scene: Scene, lineup: Lineup) -> tuple[str, dict[str, object]]:
    """Say who takes part, in words and as facts."""
    party, foes = ([lineup.ids[at] for at in sorted(side)] for side in (lineup.party, lineup.foes))
    ours, theirs = (names(scene.characters[who] for who in side) for side in (party, foes))
    return f"{ours} against {theirs}.", {"party": party, "foes": foes}


def method(fights: int, attacks: int, focus: bool, first: str) -> str:
    targets = "the weakest foe" if focus else "random foes"
    return (
        f"{plural(fights, 'fight')}; {first} first; "
        f"{plural(attacks, 'attack')} a turn, on {targets}."
    )
