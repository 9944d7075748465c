"""Changes characters: in place if they are in the scene, and otherwise as a filter."""

from collections.abc import Callable, Mapping, Sequence

from gmkit.cli.session import Answer, Session
from gmkit.errors import HintedError, InputError
from gmkit.fight.actions import ForTheDown, Leave
from gmkit.fight.edits import Edit
from gmkit.fight.step import Step, act
from gmkit.games.common.block import Block
from gmkit.language.who import BESTIARY, LEFT, Match
from gmkit.record import replace
from gmkit.render.characters import describe, health_text, roster
from gmkit.render.formats.text import line_text
from gmkit.render.output import Page
from gmkit.report import Row, joined
from gmkit.words import listing, plural

Change = Callable[[Match], tuple[Edit, Row]]
"""Returns the change to one character, and a row that says what it is."""


def once_each(found: Sequence[Match]) -> list[Match]:
    """Drop the repeats of anyone in the scene who is named twice."""
    seen = set()
    kept = []
    for match in found:
        if match.in_scene:
            if match.block.id in seen:
                continue
            seen.add(match.block.id)
        kept.append(match)
    return kept


def in_scene(session: Session, words: Sequence[str]) -> list[Block]:
    return blocks_in_scene(session.sheets(words))


def blocks_in_scene(found: Sequence[Match]) -> list[Block]:
    """Return each of these once, and refuse any who is not in the scene."""
    for match in found:
        if not match.in_scene:
            raise InputError(f"{match.block.name} is not in the scene. See 'gmkit scene'.")
    return [match.block for match in once_each(found)]


def refuse_those_who_left(found: Sequence[Match]) -> None:
    """A change to someone who is only remembered would be printed, and seem to have been made."""
    for match in found:
        if match.origin == LEFT:
            block = match.block
            raise HintedError(f"{block.name} has left the scene.", ["scene", "add", block.id])


def act_on(session: Session, found: Sequence[Match], actions: Sequence[Edit | Leave]) -> Step:
    """Do actions to those who were found, noting whom the word `down` named."""
    if down := [match.block.id for match in found if match.is_named_as_down]:
        return act(session.scene, session.house, ForTheDown(down, actions))
    return act(session.scene, session.house, *actions)


def affect(session: Session, found: Sequence[Match], change: Change) -> Answer:
    found = once_each(found)
    refuse_those_who_left(found)
    changes = [change(match) for match in found]
    blocks, live = [], []
    for match, (edit, _) in zip(found, changes, strict=True):
        blocks.append(edit.changed(match.block, session.house))
        if match.in_scene:
            live.append(edit)
    step = act_on(session, found, live) if live else None
    return show_changes(session, found, blocks, [row for _, row in changes], step)


def show_changes(
    session: Session,
    found: Sequence[Match],
    blocks: Sequence[Block],
    rows: Sequence[Row],
    step: Step | None,
    whole: bool = False,
    facts: Mapping[str, object] | None = None,
    notes: Sequence[str] = (),
) -> Answer:
    """Show each character as it now is, with the row that says what changed."""
    reports, entries = [], []
    for match, block, row in zip(found, blocks, rows, strict=True):
        view = describe(block, session.house)
        report = view.whole() if whole else view.state(row)
        if row.number == "":
            said = f"{row.label.lower()} {line_text(row.working)}"
            entries.append((view, joined([said], "; ")))
        else:
            said = f"{row.label.lower()} {row.number}"
            entries.append((view, joined([said, row.working], "; ")))
        if match.in_scene:
            recap = f"{match.block.name}: {said}"
            if block.wounds != match.block.wounds:
                recap += f", {health_text(view.health)}"
            report = replace(report, recap=recap)
        all_facts = {**report.facts, **(facts or {})}
        reports.append(replace(report, facts=all_facts, notes=[*notes, *report.notes]))
    overview = None
    if len(found) > 1:
        overview = [replace(roster(plural(len(found), "character"), "", entries), notes=notes)]
    outside = listing((match.block.name for match in found if not match.in_scene), "and", 3)
    aside = f"Not kept, being outside the scene: {outside}. See 'gmkit scene add'."
    # In a pipe that is plain, but for a name from the bestiary, whose file might seem changed.
    is_filed = whole and any(match.origin.startswith(f"{BESTIARY}/") for match in found)
    asides = [aside] if outside and (session.on_terminal or is_filed) else []
    page = Page(reports, overview, characters=True)
    if len(entries) == 1:
        card = view.card() if whole else view.state_card(row)
        page = replace(page, drawn=lambda: [replace(card, notes=[*notes, *card.notes])])
    return Answer(page, step, asides)
