"""The man pages, in roff."""

from collections.abc import Iterable, Iterator
from inspect import cleandoc

import click

from gmkit import __version__, limits
from gmkit.cli.help import EVERY_COMMAND, example_lines, flag_rows, sections, summary, usage
from gmkit.cli.params import SHARED
from gmkit.cli.parsing import Group
from gmkit.games import SCHEMAS
from gmkit.games.common.fields import Field
from gmkit.readers.keys import COMMON
from gmkit.readers.settings import RULINGS, shown_value

_WHO = (
    (
        "enforcer-2, enf",
        "A name, its id, or a prefix that only one has: in the scene, "
        "else the bestiary, else the samples.",
    ),
    ("'enforcer*', guard-1,guard-3", "Several."),
    (
        "vorr, t2, dt2",
        "In the scene: the name from any word on; or a word's start, or the initials, "
        "and a copy's number.",
    ),
    ("t1-3, t1,3, thugs", "Those copies; all the copies."),
    (
        "pcs, npcs, down, tag:boss",
        "The players; the NPCs; those out of the fight; all with that tag.",
    ),
    ("party, allies, foes", "By side."),
    ("ambush.toml, gang.md", "Every block in a file: TOML, JSON, a note or a spreadsheet."),
    ("docks.md#Gate", "Every block under that heading."),
    ("-", "Every block on standard input."),
    ("pc", "A player with no sheet, whose numbers come from the flags."),
)
_STATUSES = (
    ("0", "An answer, hit or miss."),
    ("1", "gmkit's own files could not be read or written. Nothing was changed."),
    ("2", "Input that you can correct, or an impossible action. Nothing was changed."),
)
_ENVIRONMENT = (
    ("GMKIT_CAMPAIGN", "The campaign's folder, unless --campaign is given."),
    ("XDG_DATA_HOME", "Holds the campaign, as gmkit/, when no folder upward has a gmkit.toml."),
    ("NO_COLOR", "Turns colour off."),
)
_FILES = (
    ("gmkit.toml", "Yours: the usual game as system, and a table of house rules for each game."),
    ("bestiary/", "Yours: stat blocks, notes and spreadsheets, at any depth."),
    ("bestiary/kept/", "gmkit's: those whom npc keep has stored."),
    (
        ".gmkit/scene.toml",
        "gmkit's: its format, the round, turns, characters, deck, hands and last contest.",
    ),
    (".gmkit/", "The rest of gmkit's: earlier states for undo, a backup, the log and the lock."),
)
_BLOCKS = """
    A stat block is TOML under the header [[npc]], or [[pc]] for a player. It holds what you chose
    and its present state, never a derived number, so it is safe to edit and to join with cat.

    Keys and known words ignore case, and read a space or - as _. An unknown key goes into custom,
    unless it is one letter away from a known key. With extends, a block starts from another.

    \b
    [[npc]]
    name = "Guard"
    extra = "3D+3"
    weapons = [{name = "baton", hit = 1, dm = 1}]
"""


def page_names(gmkit: Group) -> list[str]:
    return ["gmkit", *gmkit.members, "files"]


def file_name(name: str) -> str:
    return {"gmkit": "man1/gmkit.1", "files": "man5/gmkit.5"}.get(name, f"man1/gmkit-{name}.1")


def page(gmkit: Group, name: str) -> str:
    if name in gmkit.members:
        lines = _command(name, gmkit.member(name))
    else:
        lines = _front(gmkit) if name == "gmkit" else _files()
    return "\n".join(lines) + "\n"


def _front(gmkit: Group) -> Iterator[str]:
    yield from _head("gmkit", 1, "run the NPC rules of three tabletop games")
    yield from (".SH SYNOPSIS", _text("gmkit COMMAND [WORDS] [FLAGS]"), ".SH DESCRIPTION")
    yield from _prose(gmkit.help or "")
    yield from _prose(
        "A terminal gets tables; a pipe gets TOML for characters, and otherwise plain text."
    )
    yield ".SH COMMANDS"
    for purpose, names in gmkit.purposes.items():
        yield f".SS {purpose}"
        yield from _items((f"gmkit-{name}(1)", summary(gmkit.member(name))) for name in names)
    tables = {
        "WHO": _WHO,
        "FLAGS": flag_rows(SHARED),
        "EXIT STATUS": _STATUSES,
        "ENVIRONMENT": _ENVIRONMENT,
    }
    for title, items in tables.items():
        yield from (f".SH {title}", *_items(items))
    yield from (".SH EXAMPLES", *_verbatim(example_lines(gmkit)), ".SH SEE ALSO", "gmkit(5)")


def _command(name: str, member: click.Command) -> Iterator[str]:
    path = f"gmkit {name}"
    commands = list(member.leaves(path)) if isinstance(member, Group) else [(path, member)]
    purpose = summary(member).rstrip(".")
    yield from _head(f"gmkit-{name}", 1, purpose[0].lower() + purpose[1:])
    yield ".SH SYNOPSIS"
    yield from _verbatim(f"{path} {usage(leaf)}" for path, leaf in commands)
    for path, leaf in commands:
        yield f".SH {_text(path.upper())}" if commands[1:] else ".SH DESCRIPTION"
        yield from _prose(leaf.help or "")
        for title, flags in sections(leaf).items():
            yield from (f".SS {title}", *_items(flag_rows(flags)))
    examples = [line for _, leaf in commands for line in example_lines(leaf)]
    yield from (".SH EXAMPLES", *_verbatim(examples), f".SH {EVERY_COMMAND.upper()}")
    yield from (*_items(flag_rows(SHARED)), ".SH SEE ALSO", "gmkit(1), gmkit(5)")


def _files() -> Iterator[str]:
    yield from _head("gmkit", 5, "stat blocks, house rules and campaign files")
    yield from (".SH FILES", *_items(_FILES), ".SH STAT BLOCKS", *_prose(_BLOCKS))
    for title, fields in {
        "Every game": COMMON,
        **{s.title: s.fields for s in SCHEMAS.values()},
    }.items():
        yield from (f".SS {title}", *_items(map(_field, fields)))
    yield ".SH HOUSE RULES"
    yield from _items(
        (f"{name} = {shown_value(ruling.default)}", f"{ruling.help} Values: {ruling.values}.")
        for name, ruling in RULINGS.items()
    )
    yield ".SH LIMITS"
    yield from _prose(
        "; ".join(str(each) for each in vars(limits).values() if isinstance(each, limits.Limit))
        + "."
    )
    yield from (".SH SEE ALSO", "gmkit(1)")


def _field(field: Field) -> tuple[str, str]:
    parts = "".join(f" Field {part.key}: {part.help}" for part in field.parts)
    names = ", ".join([field.key, *field.aliases])
    return f"{names} (a list)" if field.item else names, field.help + parts


def _head(name: str, section: int, purpose: str) -> Iterator[str]:
    yield f'.TH {_text(name.upper())} {section} "" "gmkit {__version__}" "gmkit manual"'
    yield from (".nh", ".ad l", ".SH NAME", f"{_text(name)} \\- {_text(purpose)}")


def _text(text: str) -> str:
    """Escape text for roff, which would curl quotes and lengthen dashes and so spoil a paste."""
    escaped = (
        text.replace("\\", r"\e").replace("-", r"\-").replace("'", r"\(aq").replace("~", r"\(ti")
    )
    return r"\&" + escaped if escaped.startswith(".") else escaped


def _prose(text: str) -> Iterator[str]:
    for paragraph in cleandoc(text).split("\n\n"):
        if paragraph.startswith("\b"):
            yield from _verbatim(paragraph.split("\n")[1:])
        else:
            yield from (".PP", _text(" ".join(paragraph.split())))


def _verbatim(lines: Iterable[str]) -> Iterator[str]:
    yield from (".PP", ".nf", *map(_text, lines), ".fi")


def _items(items: Iterable[tuple[str, str]]) -> Iterator[str]:
    for term, meaning in items:
        yield from (".TP", rf"\fB{_text(term)}\fR", _text(meaning))
