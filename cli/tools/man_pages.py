"""Makes the man pages with click-man, and adds the sections that it knows nothing of."""

from collections.abc import Iterable, Sequence
from inspect import cleandoc

import click
from click_man.man import ManPage  # type: ignore[import-untyped]

from gmkit import __version__, limits
from gmkit.cli.groups import Group
from gmkit.cli.help import example_lines
from gmkit.cli.params import SHARED, GameOption, declared_params
from gmkit.games import SCHEMAS
from gmkit.games.common.fields import Field
from gmkit.language.keys import COMMON
from gmkit.language.vocabulary import FORMS
from gmkit.readers.settings import all_rulings, shown_value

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
_OUTPUT = "A terminal gets tables; a pipe gets TOML for characters, and otherwise plain text."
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
        "gmkit's: its format, the round, turns, characters, deck and hands.",
    ),
    (".gmkit/log.toml", "gmkit's: every step, from which recap tells and last mends."),
    (".gmkit/left/", "gmkit's: those who have left the scene, and can be brought back."),
    (".gmkit/", "The rest of gmkit's: earlier states for undo, a backup, the lock and an index."),
)
_BLOCKS = """
    A stat block is TOML under the header [[npc]], or [[pc]] for a player. It holds what you chose
    and its present state, never a derived number, so it is safe to edit and to join with cat.

    Keys and known words ignore case, and read - as _. An unknown key goes into custom, but one that
    is a letter away from a known key is an error. With extends, a block starts from another.

    \b
    [[npc]]
    name = "Guard"
    extra = "3D+3"
    weapons = [{name = "baton", hit = 1, dm = 1}]
"""


def pages(gmkit: Group) -> dict[str, str]:
    """Return every page, under its path in a man folder."""
    ctx = gmkit.context_class(gmkit, info_name="gmkit")
    texts = {"man1/gmkit.1": _overview(gmkit, ctx), "man5/gmkit.5": _files_page()}
    for member_ctx in _member_contexts(gmkit, ctx):
        texts[f"man1/{_page_name(member_ctx.command_path)}.1"] = _command_page(member_ctx)
    return texts


def _member_contexts(group: Group, ctx: click.Context) -> list[click.Context]:
    """Return a context for each command and group under a group, at any depth."""
    contexts = []
    for name in group.members:
        member = group.member(name)
        member_ctx = member.context_class(member, info_name=name, parent=ctx)
        contexts.append(member_ctx)
        if isinstance(member, Group):
            contexts += _member_contexts(member, member_ctx)
    return contexts


def _page_name(command_path: str) -> str:
    return command_path.replace(" ", "-")


def _click_man_page(ctx: click.Context, params: Sequence[click.Parameter]) -> str:
    """Return a command's name, synopsis, description and options.

    A group that has a default command is described by that command.
    """
    command = ctx.command
    page = ManPage(ctx.command_path)
    page.version = f"gmkit {__version__}"
    page.date = ""
    page.short_help = _escape(command.get_short_help_str())
    page.synopsis = "COMMAND [FLAGS]"
    if isinstance(command, Group) and command.default:
        command = command.default
    if not isinstance(command, Group):
        page.synopsis = " ".join(command.collect_usage_pieces(command.context_class(command)))
    page.description = _prose(command.help or "")
    page.options = [_option(param, ctx) for param in params if isinstance(param, click.Option)]
    title, body = str(page).split("\n", 1)
    # A flag that is hyphenated, or spread out to the margin, could not be pasted.
    return f"{title}\n.nh\n.ad l\n{body}"


def _option(option: click.Option, ctx: click.Context) -> tuple[str, str]:
    record = option.get_help_record(ctx)
    assert record
    names, meaning = record
    if isinstance(option, GameOption) and len(option.games) == 1:
        meaning = f"({SCHEMAS[option.games[0]].title}) {meaning}"
    return names, _escape(meaning)


def _overview(gmkit: Group, ctx: click.Context) -> str:
    return "".join(
        [
            _click_man_page(ctx, gmkit.get_params(ctx)),
            _section("COMMANDS", _commands(gmkit, ctx)),
            _section("WHO", _items(_WHO)),
            _section("OUTPUT", _prose(_OUTPUT)),
            _section("EXIT STATUS", _items(_STATUSES)),
            _section("ENVIRONMENT", _items(_ENVIRONMENT)),
            _section("EXAMPLES", _verbatim(example_lines(gmkit))),
            _section("SEE ALSO", "gmkit(5)"),
        ]
    )


def _command_page(ctx: click.Context) -> str:
    command = ctx.command
    commands = ""
    if isinstance(command, Group):
        commands = _commands(command, ctx)
        command = command.default or command
    own_first = sorted(declared_params(command), key=lambda param: isinstance(param, GameOption))
    return "".join(
        [
            _click_man_page(ctx, [*own_first, *SHARED]),
            _section("COMMANDS", commands),
            _section("SHORT LINES", _short_lines() if ctx.info_name == "play" else ""),
            _section("EXAMPLES", _verbatim(example_lines(command))),
            _section("SEE ALSO", "gmkit(1), gmkit(5)"),
        ]
    )


def _short_lines() -> str:
    entries = []
    for form in FORMS:
        games = "".join(f"({SCHEMAS[game].title}) " for game in form.games)
        words = "; ".join(word.spellings for word in form.words)
        meaning = games + form.meaning + (f". Words: {words}" if words else "")
        entries.append((" | ".join(form.lines.split("  ")), meaning))
    return _items(entries)


def _commands(group: Group, ctx: click.Context) -> str:
    entries = []
    for name in group.members:
        page = _page_name(f"{ctx.command_path} {name}")
        entries.append((f"{page}(1)", group.member(name).get_short_help_str()))
    return _items(entries)


def _files_page() -> str:
    blocks = [_prose(_BLOCKS), ".SS Every game", _items(map(_field, COMMON))]
    for game in SCHEMAS.values():
        blocks += [f".SS {game.title}", _items(map(_field, game.fields))]
    rulings = [
        (f"{name} = {shown_value(ruling.default)}", f"{ruling.help} Values: {ruling.values}.")
        for name, ruling in all_rulings().items()
    ]
    all_limits = [str(limit) for limit in vars(limits).values() if isinstance(limit, limits.Limit)]
    return "".join(
        [
            f'.TH GMKIT 5 "" "gmkit {__version__}" "gmkit Manual"\n.nh\n.ad l\n',
            _section("NAME", r"gmkit \- stat blocks, house rules and campaign files"),
            _section("FILES", _items(_FILES)),
            _section("STAT BLOCKS", "\n".join(blocks)),
            _section("HOUSE RULES", _items(rulings)),
            _section("LIMITS", _prose("; ".join(all_limits) + ".")),
            _section("SEE ALSO", "gmkit(1)"),
        ]
    )


def _field(field: Field) -> tuple[str, str]:
    names = ", ".join([field.key, *field.aliases])
    if field.item:
        names += " (a list)"
    parts = "".join(f" Field {part.key}: {part.help}" for part in field.parts)
    return names, field.help + parts


def _section(title: str, body: str) -> str:
    return f".SH {title}\n{body}\n" if body else ""


def _escape(text: str) -> str:
    """Escape text for roff, which would curl quotes and lengthen dashes and so spoil a paste."""
    for character, escape in (("\\", r"\e"), ("-", r"\-"), ("'", r"\(aq"), ("~", r"\(ti")):
        text = text.replace(character, escape)
    return rf"\&{text}" if text.startswith(".") else text


def _prose(text: str) -> str:
    paragraphs = []
    for paragraph in cleandoc(text).split("\n\n"):
        if paragraph.startswith("\b"):
            paragraphs.append(_verbatim(paragraph.split("\n")[1:]))
        else:
            paragraphs.append(_escape(" ".join(paragraph.split())))
    return "\n.PP\n".join(paragraphs)


def _verbatim(lines: Sequence[str]) -> str:
    return "\n".join([".nf", *map(_escape, lines), ".fi"]) if lines else ""


def _items(items: Iterable[tuple[str, str]]) -> str:
    return "\n".join(f".TP\n\\fB{_escape(term)}\\fR\n{_escape(text)}" for term, text in items)
