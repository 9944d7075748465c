"""`completion` and `man`."""

from gmkit.commands.shell.command import command
from gmkit.commands.shell.session import Answer, Session
from gmkit.errors import InputError
from gmkit.output.printing import Page, on_terminal
from gmkit.words import key, listing, quote, suggest


@command(
    "completion bash|zsh|fish",
    words=["shells"],
    examples="""
        # Load it from ~/.bashrc or ~/.zshrc with: eval "$(gmkit completion bash)"
        gmkit completion bash
        # Fish reads it from ~/.config/fish/completions/, which you may have to make
        gmkit completion fish > gmkit.fish
    """,
)
def completion(session: Session) -> Answer:
    """Print a shell's script for Tab completion."""
    from gmkit.manual.shells import SCRIPTS

    shell = key(session.one_word(f"shell: {listing(SCRIPTS)}"))
    if shell not in SCRIPTS:
        raise InputError(f"There is no completion for {quote(shell)}. Choose {listing(SCRIPTS)}.")
    return Answer(Page([], text=SCRIPTS[shell].text))


@command(
    "man [COMMAND]",
    words=["pages"],
    examples="""
        # Then read it with: man ./gmkit-duel.1
        gmkit man duel > gmkit-duel.1
        # The page on stat blocks and campaign files
        gmkit man files > gmkit.5
    """,
)
def man(session: Session) -> Answer:
    """Print a man page: gmkit's own, a command's, or the one on files."""
    from gmkit.manual.pages import page, page_names

    name = key(session.words[0]) if session.words else "gmkit"
    name = "files" if name == "5" else name
    if name not in page_names():
        hint = suggest(name, page_names()) or f" Choose {listing(page_names())}."
        raise InputError(f"There is no page {quote(name)}.{hint}")
    hint = f"To read it: {' '.join(['gmkit man', *session.words])} > gmkit.1 && man ./gmkit.1"
    return Answer(Page([], text=page(name)), asides=[hint] * on_terminal())
