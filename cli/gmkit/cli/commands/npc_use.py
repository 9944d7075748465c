"""`gmkit npc use`."""

from collections.abc import Iterator, Sequence

import click

from gmkit.cli import suggestions
from gmkit.cli.contests import ContestArgs, contest
from gmkit.cli.editing import blocks_in_scene, once_each, show_changes
from gmkit.cli.params import apply_option, by_game, free_option, odds_option, words_argument
from gmkit.cli.parsing import Command
from gmkit.cli.session import Answer, Session
from gmkit.dice.notation import parse
from gmkit.dice.rolling import roll, working
from gmkit.errors import HintedError, InputError
from gmkit.fight.abilities import request_for
from gmkit.fight.actions import Telegraph, UseAbility
from gmkit.fight.contests import Drain
from gmkit.fight.edits import AddConditions, ChangeHealth, Edit
from gmkit.fight.events import EventKind
from gmkit.fight.health import is_out, why_out
from gmkit.fight.step import Action, act
from gmkit.games import SCHEMAS
from gmkit.games.common.block import Ability, Block, Side
from gmkit.games.common.flags import (
    DICE,
    CommandName,
    Flags,
    refuse_unused,
)
from gmkit.language import command_words
from gmkit.language.contest_lines import Given
from gmkit.language.requests import ContestRequest, Manner, TelegraphRequest
from gmkit.language.who import Match, Who
from gmkit.record import replace
from gmkit.render.characters import ability_line, condition_text, ready_text
from gmkit.render.contests import turn_notes
from gmkit.render.output import Page
from gmkit.report import Caution, Report, Row
from gmkit.words import slug

_FLAGS = {
    name: [*game.flags_of(CommandName.DUEL), *game.flags_of(CommandName.CHECK)]
    for name, game in SCHEMAS.items()
}


def _who_or_ability(line: suggestions.PartialLine) -> list[str]:
    if len(line.words) != 1:
        return suggestions.who(line)
    return [slug(ability.name) for block in line.named(line.words) for ability in block.abilities]


@click.command(
    "use",
    cls=Command,
    flags=lambda: by_game(
        {name: {flag.key: flag for flag in flags}.values() for name, flags in _FLAGS.items()}
    ),
    epilog="""
        gmkit scene add kestrel ashen-marshal
        gmkit npc set ashen ability Nova test resilience 12 2d6
        gmkit npc use ashen sweep --telegraph
        gmkit npc use ashen nova kestrel 9 --apply
    """,
)
@words_argument("WHO ABILITY [TARGET...]", _who_or_ability)
@apply_option
@odds_option
@free_option
@click.option("--telegraph", is_flag=True, help="It is building up: warn the players.")
def use(
    session: Session,
    words: tuple[str, ...],
    apply: bool | None,
    odds: bool,
    free: bool,
    telegraph: bool,
    flags: Flags,
) -> Answer:
    """Use an ability, a player's too.

    One with a test is a check or Save by each target, and one with attack a duel. --total has the
    targets' numbers, one each.
    """
    given = Given(flags, Manner(apply=apply, odds=odds, free=free))
    request = command_words.use(words, session.context(), given)
    if not telegraph:
        return perform(session, request)
    assert request.ability
    refuse_unused([*request.flags.typed, *(["odds"] if odds else [])], "a telegraph")
    return build_up(session, TelegraphRequest(request.actors, request.ability))


def perform(session: Session, asked: ContestRequest) -> Answer:
    user = _able_user(session, asked.actors)
    assert asked.ability
    return _with_limits_noted(_use(session, asked, user), user.block, asked.ability)


def _use(session: Session, asked: ContestRequest, user: Match) -> Answer:
    ability, manner = asked.ability, asked.manner
    assert ability
    targets = session.ready(asked.others) if asked.others else []
    if ability.test or ability.attack:
        _require_targets(user.block, ability, targets)
        request = request_for(user.block, ability, asked.flags)
        return _contest(session, asked, user, targets, ContestArgs(request=request, manner=manner))
    if manner.odds:
        raise InputError(f"--odds does not fit: {ability.name} has no test or attack.")
    refuse_unused(asked.flags.without([DICE.key]).typed, ability.name)
    return _without_contest(session, user, ability, targets, asked.flags, manner)


def _able_user(session: Session, who: Who) -> Match:
    (user,) = session.with_sheets(who)
    if is_out(user.block, session.house):
        raise InputError(f"{user.block.name} {why_out(user.block, session.house)}, and cannot act.")
    return user


def build_up(session: Session, asked: TelegraphRequest) -> Answer:
    (block,), ability = blocks_in_scene([_able_user(session, asked.who)]), asked.ability
    step = act(session.scene, session.house, Telegraph(block.id, ability.name, ability.telegraph))
    facts = {"name": block.name, "id": block.id, "ability": ability.name}
    facts |= {"telegraphing": ability.name, "telegraph": ability.telegraph}
    rows = [Row("Warning", "", ability.telegraph)] if ability.telegraph else []
    unseen = [Caution("The players' screen shows a warning only if it has telegraph=TEXT.")]
    title = f"{block.name}'s {ability.name}"
    report = Report("Building up", title, rows, facts, notes=[] if rows else unseen)
    return Answer(Page([replace(report, recap=f"Building up: {title}")]), step)


def _require_targets(user: Block, ability: Ability, targets: Sequence[Match]) -> None:
    if not targets:
        others = "foes" if user.side is Side.PARTY else "pcs"
        hint = ["npc", "use", user.id, slug(ability.name), others]
        raise HintedError(f"{ability.name} needs a target.", hint)


def _with_limits_noted(answer: Answer, user: Block, ability: Ability) -> Answer:
    """Say so if this use goes past the ability's uses or cooldown. It is made all the same."""
    notes = []
    if (
        ability.uses is not None
        and (used := user.ability_uses.get(ability.name, 0)) >= ability.uses
    ):
        notes.append(
            f"That is use {used + 1} of {ability.name}, which has {ability.uses} in a scene."
        )
    if rounds := user.ability_cooldowns.get(ability.name):
        notes.append(f"{ability.name} was still cooling down, to be {ready_text(rounds)}.")
    if not notes:
        return answer

    def noted(reports: Sequence[Report]) -> list[Report]:
        return [
            *reports[:-1],
            *(replace(one, notes=[*one.notes, *map(Caution, notes)]) for one in reports[-1:]),
        ]

    page, drawn = answer.page, answer.page.drawn
    page = replace(
        page, reports=noted(page.reports), overview=page.overview and noted(page.overview)
    )
    return replace(answer, page=replace(page, drawn=drawn and (lambda: noted(drawn()))))


def _contest(
    session: Session,
    asked: ContestRequest,
    user: Match,
    targets: Sequence[Match],
    args: ContestArgs,
) -> Answer:
    ability = asked.ability
    assert ability
    is_a_check = args.request.command is CommandName.CHECK
    if user.in_scene:
        takes_turn = not args.manner.free and is_a_check
        args = replace(args, use=UseAbility(user.block.id, ability.name, takes_turn))
    if user.in_scene and ability.heals is not None:
        amount = max(roll(parse(str(ability.heals)), session.chance().dice).total, 0)
        drain = Drain(user.block.id, amount, waits_for_apply=args.manner.apply is False)
        args = replace(args, drain=drain)
    # An ability that is aimed at everyone passes its user by.
    targets = [
        match for match in targets if not (match.several and match.block == user.block)
    ] or targets
    if args.request.command is CommandName.SAVE:
        # Only players Save, so a word such as `all` means the players.
        targets = [
            match for match in targets if match.block.is_player or not match.several
        ] or targets
    return contest(session, asked, (targets, [user]) if is_a_check else ([user], targets), args)


def _without_contest(
    session: Session,
    user: Match,
    ability: Ability,
    targets: Sequence[Match],
    flags: Flags,
    manner: Manner,
) -> Answer:
    """Heal or inflict outright, on the user if no one is named; or just say that it is used."""
    applying = manner.apply is not False
    found, chance = once_each(targets or [user]), session.chance(flags)
    inflicted = ability.inflicts
    amount = None
    row = Row("Gains", "", ", ".join(map(condition_text, inflicted)))
    facts: dict[str, object] = {"ability": ability.name}
    if ability.heals is not None:
        rolled = roll(parse(str(ability.heals)), chance.dice)
        facts["healed"] = amount = max(rolled.total, 0)
        shown = [f"{ability.heals}: ", *working(rolled.result)] if rolled.dice else ""
        row = Row("Heals", amount, shown)
    chance.finish()

    actions: list[Action] = []
    if user.in_scene:
        actions.append(UseAbility(user.block.id, ability.name, takes_turn=not manner.free))
    blocks = []
    for match in found:
        block = match.block
        for edit in _edits(block.id, amount, ability):
            block = edit.changed(block, session.house)
            if match.in_scene and applying:
                actions.append(edit)
        blocks.append(block)
    step = act(session.scene, session.house, *actions)
    used, notes = (
        f"{user.block.name} uses {ability.name}",
        turn_notes(step.events, session.house, but=EventKind.HEALS),
    )
    kept = step if any(match.in_scene for match in (user, *found)) else None
    if not ability.acts:
        facts |= {"name": user.block.name, "id": user.block.id, "text": ability.text}
        rows = [Row("", "", ability_line(ability))] if ability.text else []
        return Answer(Page([Report("", used, rows, facts, notes=notes, recap=used)]), kept)
    for place, match in enumerate(found):
        if match.in_scene and applying:
            # Taking the turn may have ended conditions too.
            blocks[place] = step.scene.characters[match.block.id]
    return show_changes(
        session, found, blocks, [row] * len(found), kept, facts=facts, notes=[f"{used}.", *notes]
    )


def _edits(who: str, healing: int | None, ability: Ability) -> Iterator[Edit]:
    if healing is not None:
        yield ChangeHealth(who, healing)
    if ability.inflicts:
        yield AddConditions(who, [condition.written() for condition in ability.inflicts])
