"""What many fights came to: a verdict in words, and bars."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from gmkit.fight.scene import Scene
from gmkit.games import SCHEMAS
from gmkit.limits import Limit
from gmkit.record import Record, replace
from gmkit.render.characters import names
from gmkit.render.output import Page
from gmkit.report import Grid, Line, Meter, Report, Row, Span, Style
from gmkit.simulation.fight import MOST_ROUNDS
from gmkit.simulation.lineup import Lineup
from gmkit.simulation.runs import Grade, Tally
from gmkit.simulation.states import Power
from gmkit.simulation.tuning import hardest_fair
from gmkit.words import listing, plural

Value = TypeVar("Value", bound=int | str)

_GRADES = {
    Grade.EASY: (Style.GREAT, "the party wins, and seldom loses anyone"),
    Grade.FAIR: (Style.GOOD, "the party should win, at a price"),
    Grade.HARD: (Style.MIXED, "the party wins more often than not"),
    Grade.DEADLY: (Style.BAD, "the party could well lose"),
    Grade.HOPELESS: (Style.BAD, "the party will most likely lose"),
    Grade.STALEMATE: (Style.NEUTRAL, f"most fights are still open after {MOST_ROUNDS} rounds"),
}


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


class Account(Record):
    """Tells of the fights that were played from one scene."""

    scene: Scene
    lineup: Lineup
    left_out: Sequence[str]
    focus: bool

    def alone(self, tally: Tally) -> Page:
        report = self._outcome(tally, {})
        return Page([replace(report, facts={**report.facts, **self._sides()})])

    def by_copies(self, name: str, tallies: Sequence[Tally], limit: Limit | None) -> Page:
        by_count = dict(enumerate(tallies, 1))
        fair = [copies for copies, tally in by_count.items() if tally.grade <= Grade.FAIR]
        headline = f"Fair up to {max(fair)}" if fair else "Never fair"
        notes = [f"It stops here, at the limit of {limit}."] if limit else []
        table = self._table("Copies", by_count, headline, f"copies of {name}", notes)
        reports = [self._outcome(tally, {"copies": copies}) for copies, tally in by_count.items()]
        return Page(reports, [replace(table, tone=Style.GOOD if fair else Style.BAD)])

    def by_values(
        self,
        label: str,
        tallies: Mapping[Value, Tally],
        line_for: Callable[[Value], str],
        *,
        is_in_play: bool,
    ) -> Page:
        best, headline, title, notes = hardest_fair(tallies), "Never fair", label, []
        if best is not None:
            headline = f"{tallies[best].grade.name.title()} at {best}"
            title = line_for(best)
            notes = (
                []
                if is_in_play
                else ["That line changes the scene, or prints the block for your file."]
            )
        table = self._table("Value", tallies, headline, title, [f"The value is {label}.", *notes])
        reports = [
            self._outcome(tally, {"value": value, "hardest_fair": value == best})
            for value, tally in tallies.items()
        ]
        return Page(reports, [replace(table, tone=Style.BAD if best is None else Style.GOOD)])

    def _headed(self, verdict: str, title: str) -> tuple[str, str]:
        """Put what was left out where it cannot be missed."""
        if not self.left_out:
            return verdict, title
        return f"{verdict}, without {listing(self.left_out, 'or', 3)}", title

    def _outcome(self, tally: Tally, first_facts: Mapping[str, object]) -> Report:
        fights, ids = tally.fights, self.lineup.ids
        win, any_down = tally.wins / fights, tally.any_down / fights
        stalemate = (fights - tally.wins - tally.losses) / fights
        standing = {ids[index] for index in self.lineup.party}
        down = {who: tally.down[who] / fights for who in self.scene.characters if who in standing}

        margin = Span(f" ±{max(100 * tally.margin(), 0.1):.1f}", Style.DIM)
        rows = [Row("Party wins", _percent(win), [Meter(win), margin])]
        if stalemate:
            rows.append(_share_row("Stalemate", stalemate))
        rows.append(Row("Rounds", f"{_mean_rounds(tally):.1f}", _usual_rounds(tally)))
        if len(down) > 1:
            rows.append(_share_row("Anyone down", any_down))
        for who, share in down.items():
            rows.append(_share_row(f"{self.scene.characters[who].name} down", share))

        tone, meaning = _GRADES[tally.grade]
        if tally.grade is Grade.HARD and win >= 0.85:
            meaning = "the party should win, but someone usually goes down"
        facts = {
            **first_facts,
            "verdict": tally.grade.name.lower(),
            "fights": fights,
            "win": win,
            "loss": tally.losses / fights,
            "stalemate": stalemate,
            "margin": tally.margin(),
            "mean_rounds": _mean_rounds(tally),
            "any_down": any_down,
            "down": down,
            "attacks": tally.attacks,
            "mean_uses": {name: tally.used[name] / fights for name in self._powers()},
            "left_out": list(self.left_out),
        }
        verdict, title = self._headed(tally.grade.name.title(), "" if self.left_out else meaning)
        return Report(verdict, title, rows, facts, tone, self._notes(tally, with_uses=True))

    def _table(
        self,
        header: str,
        tallies: Mapping[Value, Tally],
        verdict: str,
        title: str,
        notes: Sequence[str],
    ) -> Report:
        widest = max(tally.margin() for tally in tallies.values())
        margin = f"Wins are within ±{100 * widest:.1f}. Down: anyone in the party."
        rows = [_row(value, tally) for value, tally in tallies.items()]
        return Report(
            *self._headed(verdict, title),
            notes=[*notes, margin, *self._notes(next(iter(tallies.values())), with_uses=False)],
            figure=Grid((header, "Verdict", "Wins", "", "Down", "Rounds"), rows),
        )

    def _sides(self) -> dict[str, list[str]]:
        ids, party, foes = self.lineup.ids, self.lineup.party, self.lineup.foes
        return {
            "party": [ids[one] for one in sorted(party)],
            "foes": [ids[one] for one in sorted(foes)],
        }

    def _powers(self) -> dict[str, Power]:
        powers = (power for state in self.lineup.states if not state.out for power in state.powers)
        return {one.ability.name: one for one in powers if one.ability.name not in self.left_out}

    def _notes(self, tally: Tally, *, with_uses: bool) -> list[str]:
        """Say who fought, and how."""
        characters, style = self.scene.characters, self.lineup.known.style
        party, foes = (names(characters[who] for who in side) for side in self._sides().values())
        first = names([characters[self.lineup.ids[one]] for one in self.lineup.attacks_left])
        targets = "the weakest foe" if self.focus else "random foes"
        notes = [
            f"{party} against {foes}.",
            f"{plural(tally.fights, 'fight')}; {first or 'no one'} first; "
            f"{plural(style.attacks, 'attack')} a turn, on {targets}.",
        ]
        for name, power in self._powers().items():
            times = tally.used[name] / tally.fights
            usage = (
                f" Used {times:.1f} times a fight." if times else " It was never worth the turn."
            )
            notes.append(_how_played(power) + (usage if with_uses else ""))
        if self.left_out[3:]:
            notes.append(f"Left out: {listing(self.left_out, 'and')}.")
        if style.has_openings and style.plays_sheets:
            notes.append("A Combat Opportunity is taken as an attack, which gives none back.")
        never = ["flees", *SCHEMAS[next(iter(characters.values())).system].turns.choices]
        if not style.plays_sheets:
            never += [
                "heals",
                *(["takes a Combat Opportunity"] * style.has_openings),
                "uses an ability",
            ]
        notes.append(f"No one {listing(never)}.")
        if any(block.health_dice for block in characters.values()):
            notes.append("Health that is still in dice is taken at the middle of its range.")
        return notes


def _how_played(power: Power) -> str:
    """Say how an ability is played, with the field that decides each part."""
    ability = power.ability
    count = "all" if ability.targets in (None, "all") and power.targets > 1 else power.targets
    ways = [
        f"heals {count} (targets) when one is at half or less"
        if power.is_healing
        else f"catches {count} (targets)"
    ]
    if ability.telegraph:
        ways.append("takes two turns (telegraph)")
    ways.append("no limit (uses)" if power.uses is None else f"{power.uses} a fight (uses)")
    ways.append(
        f"rests {plural(ability.cooldown, 'round')} (cooldown)"
        if ability.cooldown
        else "no rest (cooldown)"
    )
    return f"{ability.name}: {', '.join(ways)}."


def _row(value: int | str, tally: Tally) -> list[Line]:
    win = tally.wins / tally.fights
    return [
        str(value),
        [Span(tally.grade.name.title(), _GRADES[tally.grade][0])],
        f"{_percent(win):>4}",
        [Meter(win)],
        f"{_percent(tally.any_down / tally.fights):>4}",
        f"{_mean_rounds(tally):.1f}",
    ]
