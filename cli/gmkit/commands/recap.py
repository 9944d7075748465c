"""`gmkit recap`."""

import click

from gmkit.campaign import log
from gmkit.campaign.deeds import Part
from gmkit.commands.clicking import Command
from gmkit.commands.session import Answer, Session
from gmkit.output.printing import Page
from gmkit.recap import telling
from gmkit.recap.accounts import Account, accounts, for_players
from gmkit.report import Report
from gmkit.words import plural


@click.command(
    "recap",
    cls=Command,
    epilog="""
        gmkit scene add kestrel ashen-marshal
        gmkit duel kestrel ashen --total 30 --damage 6 --apply
        gmkit recap
        gmkit recap --all --players > story.md
    """,
)
@click.option("--all", "every", is_flag=True, help="Every scene, each under its date.")
@click.option("--players", is_flag=True, help="No notes, hidden characters or NPCs' numbers.")
def recap(session: Session, every: bool, players: bool) -> Answer:
    """Tell the latest scene as it finally stood.

    Undone steps are gone, and corrections are made. It goes round by round, and ends with who fell
    and what each dealt and took. A pipe gets Markdown.
    """
    entries, unreadable = log.read(session.campaign)
    if unreadable:
        session.warn(f"{plural(unreadable, 'entry', 'entries')} in the log could not be read.")
    scenes = accounts(entries)
    if not scenes:
        return Answer(Page([]), asides=["Nothing has happened yet."])
    scenes = [_with_players_known(session, each) for each in (scenes if every else scenes[-1:])]
    if players:
        scenes = list(map(for_players, scenes))
    records = [Report(each.date, "", facts=telling.facts(each)) for each in scenes]
    told = [report for each in scenes for report in telling.reports(each)]
    return Answer(Page(records, told, piped_as="markdown"))


def _with_players_known(session: Session, account: Account) -> Account:
    """Format 1's log does not say who is a player, but the scene does."""

    def known(part: Part) -> Part:
        block = session.scene.characters.get(part.id)
        if part.kind or block is None:
            return part
        return part._replace(kind=block.kind, hidden=bool(block.stats.get("hidden")))

    return account._replace(cast={who: known(part) for who, part in account.cast.items()})
