"""`gmkit last`."""

from collections.abc import Sequence

from gmkit.campaign.last import Pairing, read_pairing, store_pairing
from gmkit.campaign.who import Found, match
from gmkit.commands.common.playing import play, settle
from gmkit.commands.shell.command import command
from gmkit.commands.shell.options import APPLY, flag_signs, game_flags
from gmkit.commands.shell.session import Answer, Session
from gmkit.errors import InputError
from gmkit.games.choosing import Sign
from gmkit.games.flags import Flags
from gmkit.output.printing import Page
from gmkit.words import listing, quote

_CHOICES = ("defend", "twist", "drama", "damage")


@command(
    "last [WHO]",
    game_flags("last", APPLY),
    words=["last"],
    examples="""
        gmkit scene add tamsin marsh-troll
        gmkit save tamsin --against marsh-troll --dice 1,1,2,4,5
        # Having seen the blow, she Defends, and takes what is left
        gmkit last --defend --apply
    """,
)
def last(session: Session) -> Answer:
    """Show the last duel, save or check again, with a choice made after seeing it.

    Its cards and dice stay, and only what is new is thrown. A loss already applied is corrected,
    and never applied twice. WHO picks one character's part.
    """
    scene, flags = session.scene, session.flags
    pairings = [read_pairing(table) for table in scene.last]
    if not pairings:
        raise InputError("There is no duel, save or check in this scene to go back to.")
    choices, applying = _choices(flags), flags.on("apply")
    source, reports, unused = session.source(scene), [], set(choices)
    for at in _parts(pairings, session.words):
        before = pairings[at]
        session.game(
            Sign("the last contest", (before.actor.system,)), *flag_signs("last", flags.given)
        )
        if (
            "damage" in choices
            and before.memory
            and choices["damage"] != before.flags.get("damage")
        ):
            before.memory.dice.pop("damage", None)
        chosen = Flags({**before.flags, **choices})
        settled = settle(
            before._replace(flags=chosen.given, rules=session.with_rule_flags(before.rules)), chosen
        )
        unused &= set(chosen.unasked())
        scene, pairings[at], report = play(settled, source, scene, applying)
        again = ["It was applied already."] * bool(
            applying and before.applied == pairings[at].applied
        )
        reports.append(
            report._replace(notes=[*report.notes, *again], recap=f"Again, {report.recap}")
        )
    Flags(dict.fromkeys(sorted(unused), True)).refuse_unasked(f"that {pairings[0].command}")
    source.finish()
    scene = scene._replace(deck=source.deck, last=[store_pairing(each) for each in pairings])
    return Answer(Page(reports), scene if choices or applying or session.rule_flags else None)


def _choices(flags: Flags) -> dict[str, object]:
    choices = {name: flags.take(name) for name in _CHOICES if name in flags.given}
    # A Score announced now is the Defend's or the Twist's, not the first throw's.
    steps = [step for step in ("defend", "twist") if step in choices]
    for name in flags.given.keys() & {"score", "edge"}:
        if len(steps) != 1:
            raise InputError(
                f"--{name} is the result of either --defend or --twist. Give one with it."
            )
        choices[f"{steps[0]}_{name}"] = flags.number(name)
    return choices


def _parts(pairings: Sequence[Pairing], words: Sequence[str]) -> list[int]:
    sides = [
        {"pc" if b.sheetless else b.id: b for b in (each.actor, each.other)} for each in pairings
    ]
    present = [
        Found(block._replace(name=who))
        for who, block in {k: v for s in sides for k, v in s.items()}.items()
    ]
    wanted = set()
    for word in filter(None, ",".join(words).split(",")):
        found = match(word, present)
        if not found:
            names = listing((each.block.id for each in present), "and")
            raise InputError(f"{quote(word)} was not in the last contest, which had {names}.")
        wanted |= {each.block.id for each in found}
    return [at for at, ids in enumerate(sides) if not words or wanted & ids.keys()]
