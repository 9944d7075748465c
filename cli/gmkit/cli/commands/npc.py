"""`npc show`, `npc tn`, `npc list`, `npc sheet` and `npc set`."""

import click

from gmkit.cli import suggestions
from gmkit.cli.editing import edit
from gmkit.cli.params import TEXT, words_argument
from gmkit.cli.parsing import Command, guessing, named
from gmkit.cli.session import Answer, Session
from gmkit.cli.stat_flags import (
    edited,
    has_stats,
    is_bare_name,
    nameless_npc,
    split_flags,
    stat_options,
)
from gmkit.errors import InputError
from gmkit.fight.joining import with_health_rolled
from gmkit.fight.wounds import health, refit
from gmkit.games.common.block import Block
from gmkit.games.common.fields import matching
from gmkit.games.common.flags import TARGET_WITH, WEAPON, WITH, CommandName, Flags, refuse_unused
from gmkit.render.characters import CharacterView, changed_end, describe, health_text
from gmkit.render.output import Page
from gmkit.render.screens import prep_sheet
from gmkit.report import Grid, Line, Report, Row, Span
from gmkit.storage.finder import BESTIARY, SAMPLES, SCENE
from gmkit.storage.readers.blocks import hp_is_what_is_left
from gmkit.storage.readers.game_choice import GameHint, flag_hints
from gmkit.words import key, listing, plural


@click.command(
    "show",
    cls=Command,
    epilog="""
        gmkit npc show ashen-marshal
        gmkit npc show neon-assassin --format markdown >> notes.md
    """,
)
@words_argument("[WHO...]", suggestions.anyone)
def show(session: Session, words: tuple[str, ...]) -> Answer:
    """Show whole stat blocks, a player's too."""
    found = session.sheets(words)
    return Answer(
        Page([describe(each.block, session.house).whole() for each in found], characters=True)
    )


@click.command(
    "tn",
    cls=Command,
    params=stat_options(WITH, TARGET_WITH, command=CommandName.TN),
    epilog="""
        # From stats alone, or by name
        gmkit npc tn --phys 3 --dex 1 --with cover
        gmkit npc tn voidtouched-lurker --with dazed --target-with prone
        gmkit npc tn town-watch --weapon baton --split 2
    """,
)
@words_argument("[WHO...]", suggestions.anyone)
def tn(session: Session, words: tuple[str, ...], flags: Flags) -> Answer:
    """Look up the numbers that players go against, after conditions.

    Stat flags describe an NPC, or try out a change on those named. A bare --weapon NAME picks one
    of theirs.
    """
    table, asked = split_flags(flags)
    hints, weapons = flag_hints(CommandName.TN, asked), table.get("weapons", [])
    if words or not has_stats(table):
        # A weapon that is given is the one meant, and a bare name adds none.
        if weapons:
            asked |= {WEAPON.key: weapons[-1]}
            table["weapons"] = [weapon for weapon in weapons if not is_bare_name(weapon)]
        with guessing("npc tn", words):
            blocks = [each.block for each in session.sheets(words)]
        if has_stats(table):
            blocks = [edited(session, block, table) for block in blocks]
    else:
        earlier = [{"name": weapon.partition(",")[0]} for weapon in weapons[:-1]]
        if earlier and is_bare_name(weapons[-1]) and matching(weapons[-1], earlier):
            table["weapons"], asked = weapons[:-1], asked | {WEAPON.key: weapons[-1]}
        if hints:
            table["system"] = session.game(*hints)
        blocks = [nameless_npc(session, table)]
    if hints:
        for block in blocks:
            session.game(GameHint(block.name, (block.system,)), *hints)
    views = [describe(block, session.house, asked) for block in blocks]
    if not any(view.sheet.depends_on_weapon for view in views):
        refuse_unused(asked.among(WEAPON), "these numbers")
    return Answer(Page([view.numbers() for view in views]))


def _tags(line: suggestions.PartialLine) -> list[str]:
    found = (each for place in (BESTIARY, SAMPLES) for each in line.session.finder.place(place))
    return [tag for each in found for tag in each.block.tags]


@click.command(
    "list",
    cls=Command,
    epilog="""
        gmkit npc list
        gmkit npc list --system mettle --tag boss
    """,
)
@click.option(
    "--tag",
    type=TEXT,
    multiple=True,
    metavar="TAG",
    help="Only those with this tag; it repeats.",
    shell_complete=suggestions.completer(_tags),
)
def list_(session: Session, tag: tuple[str, ...]) -> Answer:
    """List the bestiary and the built-in samples."""
    tags = set(map(key, tag))
    reports, files = [], dict[str, list[list[Line]]]()
    everyone = [each for place in (BESTIARY, SAMPLES) for each in session.finder.place(place)]
    for block, origin, *_ in session.finder.mentioned(everyone):
        if session.shared.system in (None, block.system) and tags <= set(map(key, block.tags)):
            described = describe(block, session.house)
            report = described.whole()
            reports.append(report._replace(facts={**report.facts, "source": origin}))
            sheet = described.sheet
            files.setdefault(origin, []).append(
                [[Span(block.id, "strong")], sheet.role, sheet.headline]
            )
    overview = [
        Report(
            origin,
            plural(len(rows), "block"),
            figure=Grid(("Id", "Kind", "Numbers"), rows, headed=False),
        )
        for origin, rows in files.items()
    ]
    return Answer(
        Page(reports, overview, characters=True), asides=[] if reports else ["Nothing fits."]
    )


@click.command(
    "sheet",
    cls=Command,
    epilog="""
        gmkit npc sheet ashen-marshal ironclad-enforcer kestrel
        gmkit npc new Thug --phys 2 --count 5 | gmkit npc sheet --format markdown >> prep.md
    """,
)
@words_argument("[WHO...]", suggestions.anyone)
def sheet(session: Session, words: tuple[str, ...]) -> Answer:
    """Show a line of numbers for each, with copies on one line.

    With no WHO it reads stat blocks from a pipe, or else shows the scene.
    """
    found = (
        session.sheets(words) if words or session.finder.piped() else session.finder.place(SCENE)
    )
    described = [describe(each.block, session.house) for each in found]
    shown = Report(
        plural(len(found), "character"), "", figure=prep_sheet(described) if found else None
    )
    return Answer(Page([each.numbers() for each in described], [shown]))


def _own_keys(line: suggestions.PartialLine) -> list[str]:
    blocks = line.named(line.words)
    return [name for block in blocks for name in (*block.keys, *block.custom)]


@click.command(
    "set",
    cls=Command,
    params=stat_options(),
    epilog="""
        # In place, for someone in the scene
        gmkit scene add ironclad-enforcer
        gmkit npc set ironclad --hp 30 --weapon maul,damage=2d6
        # As a filter, for anyone else
        gmkit npc set redline-guard --name Sniper --dex 4 >> ambush.toml
    """,
)
@words_argument("[WHO...]", suggestions.who)
@click.option(
    "--unset",
    type=TEXT,
    multiple=True,
    metavar="KEY",
    help="Remove a key, or one entry of a list as weapons.NAME.",
    shell_complete=suggestions.completer(_own_keys),
)
def set_(session: Session, words: tuple[str, ...], unset: tuple[str, ...], flags: Flags) -> Answer:
    """Change stat blocks, a player's too.

    Flags of lists add to them, or change the fields of the entry with that name. Only those in the
    scene are changed in place; any other block is printed with the change.
    """
    changes, _ = split_flags(flags)
    if not changes and not unset:
        raise InputError("There is nothing to set. Give a flag such as --hp 30, or --unset KEY.")

    chance = session.chance()

    def change(block: Block) -> tuple[Block, Row]:
        new = edited(session, block, changes, unset)
        if new.health_dice != block.health_dice:
            new = refit(
                block, with_health_rolled(new._replace(wounds=block.wounds), chance), session.house
            )
        before, after = (health(each, session.house) for each in (block, new))
        if block.wounds and before.max_hp != after.max_hp and not hp_is_what_is_left(changes):
            session.warn(
                f"{new.name} was at {health_text(before)}, and is at {health_text(after)}: that "
                f"set the maximum. 'gmkit health {new.id} --to N' sets what is left."
            )
        for held in new.conditions:
            if was := changed_end(block, held):
                session.warn(f"{new.name}: {was}.")
        return new, Row("Changed", "", ", ".join([*unset, *changes]))

    found = session.sheets(words)
    answer = edit(session, found, change, CharacterView.whole)
    live = [each.block.name for each in found if each.in_scene]
    if live and not session.on_terminal and session.output.format_of(answer.page) != "json":
        # Its output is going to a file or a pipe, as a filter's would.
        session.warn(
            f"This changed {listing(live, 'and', 3)} in the scene too. 'gmkit undo' takes it back."
        )
    return answer


COMMANDS = named(show, tn, sheet, set_, list_)
