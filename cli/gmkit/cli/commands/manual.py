"""`completion` and `man`."""

import click

from gmkit.cli import suggestions
from gmkit.cli.completion import SCRIPTS
from gmkit.cli.man_pages import page, page_names
from gmkit.cli.params import words_argument
from gmkit.cli.parsing import Command, Group, named, one_word
from gmkit.cli.session import Answer, Session
from gmkit.errors import InputError
from gmkit.render.output import Page
from gmkit.words import key, listing, quote, suggest


@click.command(
    "completion",
    cls=Command,
    epilog="""
        # Load it from ~/.bashrc or ~/.zshrc with: eval "$(gmkit completion bash)"
        gmkit completion bash
        # Fish reads it from ~/.config/fish/completions/, which you may have to make
        gmkit completion fish > gmkit.fish
    """,
)
@words_argument("bash|zsh|fish", suggestions.these(SCRIPTS))
def completion(session: Session, words: tuple[str, ...]) -> Answer:
    """Print a shell's script for Tab completion."""
    shell = key(one_word(session, words, f"shell: {listing(SCRIPTS)}"))
    if shell not in SCRIPTS:
        raise InputError(f"There is no completion for {quote(shell)}. Choose {listing(SCRIPTS)}.")
    return Answer(Page([], text=SCRIPTS[shell].text))


def _pages(line: suggestions.PartialLine) -> list[str]:
    return ["gmkit", *line.commands, "files"]


@click.command(
    "man",
    cls=Command,
    epilog="""
        # Then read it with: man ./gmkit-duel.1
        gmkit man duel > gmkit-duel.1
        # The page on stat blocks and campaign files
        gmkit man files > gmkit.5
    """,
)
@words_argument("[COMMAND]", _pages)
def man(session: Session, words: tuple[str, ...]) -> Answer:
    """Print a man page: gmkit's, a command's, or the one on files."""
    root = click.get_current_context().find_root().command
    assert isinstance(root, Group)
    name = key(words[0]) if words else "gmkit"
    name = "files" if name == "5" else name
    if name not in page_names(root):
        hint = suggest(name, page_names(root)) or f" Choose {listing(page_names(root))}."
        raise InputError(f"There is no page {quote(name)}.{hint}")
    hint = f"To read it: {' '.join(['gmkit man', *words])} > gmkit.1 && man ./gmkit.1"
    return Answer(Page([], text=page(root, name)), asides=[hint] if session.on_terminal else [])


COMMANDS = named(completion, man)
