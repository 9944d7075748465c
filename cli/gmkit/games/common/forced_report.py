"""The wording of a forced test's damage."""

from gmkit.chance.rolling import Rolled
from gmkit.chance.working import working
from gmkit.games.common.forced import Forced
from gmkit.report import Part, Report, Row


def with_forced_loss(report: Report, forced: Forced | None, rolled: Rolled | None) -> Report:
    if forced is None or rolled is None:
        return report
    passed = bool(report.facts["success"])
    loss = forced.loss(rolled.total, passed)
    shown: list[Part] = [f"{forced.damage.text}: ", *working(rolled.result)] if rolled.dice else []
    if passed:
        share = f"{'half' if forced.half else 'none'} of {rolled.total}"
        shown = [f"{share}; ", *shown] if shown else [share]
    return report._replace(
        rows=[*report.rows, Row("Loss", loss, shown)],
        facts={**report.facts, "damage": max(rolled.total, 0), "loss": loss},
        warnings=[*report.warnings, *forced.damage.warnings],
    )
