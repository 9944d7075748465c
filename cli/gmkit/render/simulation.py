"""What many fights came to: a verdict in words, and bars."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from gmkit.fight.scene import Scene
from gmkit.games.common.block import AnyStats, Block
from gmkit.games.common.schema import Schema
from gmkit.render.characters import inflicted_text, names
from gmkit.report import Grid, Line, Meter, Report, Row, Span, Style
from gmkit.simulation.fights import MOST_ROUNDS, Tally
from gmkit.simulation.states import Lineup
from gmkit.words import listing, plural

UNROLLED = "Health that is still in dice is taken at the middle of its range."


class Verdict(NamedTuple):
    word: str
    tone: Style
    meaning: str


def verdict(tally: Tally) -> Verdict:
    win = tally.wins / tally.fights
    any_down = tally.any_down / tally.fights
    if tally.wins + tally.losses < tally.fights / 2:
        meaning = f"most fights are still open after {MOST_ROUNDS} rounds"
        return Verdict("Stalemate", Style.NEUTRAL, meaning)
    if win >= 0.95 and any_down < 0.25:
        return Verdict("Easy", Style.GREAT, "the party wins, and seldom loses anyone")
    if win >= 0.85:
        return Verdict("Fair", Style.GOOD, "the party should win, at a price")
    if win >= 0.60:
        return Verdict("Hard", Style.MIXED, "the party wins more often than not")
    if win >= 0.25:
        return Verdict("Deadly", Style.BAD, "the party could well lose")
    return Verdict("Hopeless", Style.BAD, "the party will most likely lose")


def _percent(share: float) -> str:
    """Write a whole percentage. Only what happened in every fight, or in none, shows as certain."""
    if 0 < share < 0.005:
        return "<1%"
    if 0.995 <= share < 1:
        return ">99%"
    return f"{share:.0%}"


def _share_row(label: str, share: float) -> Row:
    return Row(label, _percent(share), [Meter(share)])


def _mean_rounds(tally: Tally) -> float:
    return sum(rounds * fights for rounds, fights in tally.rounds.items()) / tally.fights


def _rounds_to_end(tally: Tally, share: float) -> int:
    """Return the round by which this share of the fights had ended."""
    ended = 0
    for rounds in sorted(tally.rounds):
        ended += tally.rounds[rounds]
        if ended >= share * tally.fights:
            break
    return rounds


def _usual_rounds(tally: Tally) -> str:
    low = _rounds_to_end(tally, 0.05)
    high = _rounds_to_end(tally, 0.95)
    return f"9 in 10 take {low} to {high}" if high > low else f"9 in 10 take {low}"


def outcome(
    tally: Tally, players: Mapping[str, str], notes: Sequence[str], copies: int = 0
) -> Report:
    """Report a tally. `players` are the names of those who begin standing, by id."""
    fights = tally.fights
    win = tally.wins / fights
    stalemate = (fights - tally.wins - tally.losses) / fights
    any_down = tally.any_down / fights
    down = {who: tally.down[who] / fights for who in players}

    margin = Span(f" ±{max(100 * tally.margin(), 0.1):.1f}", Style.DIM)
    rows = [Row("Party wins", _percent(win), [Meter(win), margin])]
    if stalemate:
        rows.append(_share_row("Stalemate", stalemate))
    rows.append(Row("Rounds", f"{_mean_rounds(tally):.1f}", _usual_rounds(tally)))
    if len(players) > 1:
        rows.append(_share_row("Anyone down", any_down))
    for who, name in players.items():
        rows.append(_share_row(f"{name} down", down[who]))

    word, tone, meaning = verdict(tally)
    facts: dict[str, object] = {"copies": copies} if copies else {}
    facts |= {
        "verdict": word.lower(),
        "fights": fights,
        "win": win,
        "loss": tally.losses / fights,
        "stalemate": stalemate,
        "margin": tally.margin(),
        "mean_rounds": _mean_rounds(tally),
        "any_down": any_down,
        "down": down,
        "attacks": tally.attacks,
    }
    return Report(word, meaning, rows, facts, tone, notes)


def by_copies(name: str, tallies: Sequence[Tally], notes: Sequence[str]) -> Report:
    rows = []
    most_fair = 0
    for copies, tally in enumerate(tallies, 1):
        rows.append(_copies_row(copies, tally))
        if verdict(tally).word in ("Easy", "Fair"):
            most_fair = copies
    widest = max(tally.margin() for tally in tallies)
    margin = f"Wins are within ±{100 * widest:.1f}. Down: anyone in the party."
    return Report(
        f"Fair up to {most_fair}" if most_fair else "Never fair",
        f"copies of {name}",
        tone=Style.GOOD if most_fair else Style.BAD,
        notes=[margin, *notes],
        figure=Grid(("Copies", "Verdict", "Wins", "", "Down", "Rounds"), rows),
    )


def _copies_row(copies: int, tally: Tally) -> list[Line]:
    word, tone, _ = verdict(tally)
    win = tally.wins / tally.fights
    any_down = tally.any_down / tally.fights
    return [
        str(copies),
        [Span(word, tone)],
        f"{_percent(win):>4}",
        [Meter(win)],
        f"{_percent(any_down):>4}",
        f"{_mean_rounds(tally):.1f}",
    ]


def left_out(game: Schema[AnyStats]) -> str:
    return f"No one {listing(['flees', 'heals', *game.turns.choices, 'uses an ability'])}."


def powers_left_out(cast: Sequence[Block]) -> list[str]:
    abilities = []
    inflicted = []
    for block in cast:
        abilities += [ability.name for ability in block.abilities]
        for weapon in block.weapons:
            if weapon.inflicts:
                inflicted.append(f"{inflicted_text(weapon.inflicts)} from {weapon.name}")
    powers = dict.fromkeys([*abilities, *inflicted])
    return [f"Left out: {listing(powers, 'and')}."] if powers else []


def sides(scene: Scene, lineup: Lineup) -> tuple[str, dict[str, object]]:
    """Say who takes part, in words and as facts."""
    party = [lineup.ids[index] for index in sorted(lineup.party)]
    foes = [lineup.ids[index] for index in sorted(lineup.foes)]
    party_names = names(scene.characters[who] for who in party)
    foe_names = names(scene.characters[who] for who in foes)
    return f"{party_names} against {foe_names}.", {"party": party, "foes": foes}


def method(fights: int, attacks: int, focus: bool, first: str) -> str:
    targets = "the weakest foe" if focus else "random foes"
    return (
        f"{plural(fights, 'fight')}; {first} first; "
        f"{plural(attacks, 'attack')} a turn, on {targets}."
    )
