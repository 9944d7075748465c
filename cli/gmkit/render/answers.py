"""The answer to a question such as `t1 hp`: that number, with its working."""

from collections.abc import Sequence

from gmkit.errors import InputError
from gmkit.games.common.fields import HouseRules
from gmkit.language.numbers import rows_called
from gmkit.record import replace
from gmkit.render.characters import CharacterView, names
from gmkit.report import Report, Row
from gmkit.words import spaced


def asked_numbers(
    views: Sequence[CharacterView], words: Sequence[str], house: HouseRules
) -> Report:
    rows: list[Row] = []
    for view in views:
        card = view.card()
        shown = [*card.rows, *card.details, Row("Conditions", "", "none")]
        under_conditions = view.block.briefly_under(view.conditions)
        for word in words:
            for row in rows_called(word, under_conditions, house, shown):
                if not views[1:]:
                    rows.append(row)
                elif row.label != "Maximum":
                    rows.append(replace(row, label=f"{view.block.name}, {row.label}"))
    who = names(view.block for view in views)
    if not rows:
        raise InputError(f"{who} has no {spaced(words[0])}.")
    return Report(who, "", rows, notes=[note for view in views for note in view.notes])
