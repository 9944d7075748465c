"""`gmkit completion` and `gmkit man`."""

from importlib import metadata
from pathlib import Path

import click

from gmkit.cli import suggestions
from gmkit.cli.arguments import one_word
from gmkit.cli.completion import SHELLS, script
from gmkit.cli.params import words_argument
from gmkit.cli.parsing import Command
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
@words_argument("bash|zsh|fish", suggestions.these(SHELLS))
def completion(session: Session, words: tuple[str, ...]) -> Answer:
    """Print a shell's script for Tab completion."""
    shell = key(one_word(session, words, f"shell: {listing(SHELLS)}"))
    if shell not in SHELLS:
        raise InputError(f"There is no completion for {quote(shell)}. Choose {listing(SHELLS)}.")
    root = click.get_current_context().find_root().command
    return Answer(Page([], text=script(root, shell)))


def _pages() -> dict[str, Path]:
    """Return each installed page under the words that ask for it, such as `npc new`."""
    pages = {}
    for file in metadata.files("gmkit") or ():
        if file.parent.name == "man1":
            pages[file.stem.removeprefix("gmkit-").replace("-", " ")] = Path(file.locate())
        elif file.parent.name == "man5":
            pages["files"] = Path(file.locate())
    return pages


def _next_words(line: suggestions.PartialLine) -> list[str]:
    """Offer the word that comes next in the name of a page."""
    words = []
    for name in _pages():
        *start, last = name.split()
        if start == list(line.words):
            words.append(last)
    return words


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
@words_argument("[COMMAND]", _next_words)
def man(session: Session, words: tuple[str, ...]) -> Answer:
    """Print a man page: gmkit's, a command's, or the one on files."""
    pages = _pages()
    name = key(" ".join(words)).replace("_", " ").removeprefix("gmkit ") or "gmkit"
    if name not in pages:
        hint = suggest(name, list(pages)) or " Name a command, or files."
        raise InputError(f"There is no page {quote(name)}.{hint}")
    page = Page([], text=pages[name].read_text("utf-8"))
    if not session.on_terminal:
        return Answer(page)
    file = pages[name].name
    return Answer(page, asides=[f"To read it: gmkit man {name} > {file} && man ./{file}"])
