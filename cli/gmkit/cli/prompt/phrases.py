"""Everyday words at the prompt, such as `heal mara 8` and `t1 flees`.

Each is one row of `OPENINGS` or `AFTER_A_NAME`, from which `?` and the menu learn it too.
"""

from collections.abc import Callable, Sequence

from gmkit.cli.finder import Match
from gmkit.cli.prompt.attacks import attack_line
from gmkit.cli.prompt.checks import FILLERS
from gmkit.cli.prompt.lines import LineContext, not_understood
from gmkit.errors import InputError
from gmkit.fight.pairing import Result
from gmkit.fight.verdicts import result_of
from gmkit.games import SCHEMAS
from gmkit.games.common.block import EXITS, Block
from gmkit.games.common.flags import CommandName
from gmkit.record import Record
from gmkit.storage.past import Past
from gmkit.words import is_number, key, plain

Phrase = Callable[[LineContext, list[str]], list[str]]
"""Makes a command line from the words that follow."""


def _health(sign: str, verb: str) -> Phrase:
    def phrase(context: LineContext, words: list[str]) -> list[str]:
        names = [word for word in words if key(word) not in ("for", "by", "to", "damage")]
        amounts = [
            word
            for word in names
            if plain(word).lstrip("+-d")[:1].isdecimal() and not context.named(word)
        ]
        names = [word for word in names if word not in amounts]
        if names and sign == "+" and not amounts and key(names[-1]) == "full":
            return ["health", *names[:-1], "--full"]
        if len(amounts) != 1 or not names:
            raise not_understood(
                "Say who, and how much.", f"{verb} {names[0] if names else 'pcs'} 3"
            )
        return ["health", *names, sign + plain(amounts[0]).lstrip("+-")]

    return phrase


def _add(context: LineContext, words: list[str]) -> list[str]:
    counts = [word for word in words if is_number(word.lower().strip("x"))]
    names = [word for word in words if word not in counts]
    if len(counts) != 1 or any(word.startswith("--") for word in words):
        return ["scene", "add", *words]
    if len(names) == 1 and (copies := context.named(names[0])) and copies[0].grouped:
        names = [copies[-1].block.id]
    return ["scene", "add", *names, "--count", counts[0].lower().strip("x")]


def _last_attacks(context: LineContext) -> list[Result]:
    """Return the last contest's attacks, each with the ids that its characters have now."""
    attacks = []
    if last := next(Past(context.session.campaign).contests(), None):
        attacks = [result_of(pairing) for pairing in last.as_now().values() if pairing.is_attack]
    if not attacks:
        raise InputError(
            "The last contest was no attack. To mend an earlier one: last WHO --damage 4"
        )
    return attacks


def damage(context: LineContext, words: list[str]) -> list[str]:
    """Read `dmg 9` as the last attack's damage, and `dmg t1 9` as a loss."""
    if words and context.named(words[0]):
        return _health("-", "dmg")(context, words)
    if not words:
        raise not_understood("Say how much.", "dmg 4")
    played = _last_attacks(context)
    attacks = [result.pairing for result in played]
    hits = [result.pairing for result in played if result.is_suffered]
    if not hits:
        who = attacks[-1].other_id or "WHO"
        raise InputError(
            "The last attack missed, so it has no damage. "
            f"To mend its total: last 14. For a loss: {who} -{words[0]}"
        )
    if hits[1:] and not hits[-1].situation.lead:
        apart = hits[0].other_id if hits[0].actor_id == hits[1].actor_id else hits[0].actor_id
        raise not_understood(
            "Several attacks hit, so say whose.", f"last {apart} --damage {words[0]}"
        )
    if len(attacks) == 1 or len(hits) > 1:
        return ["last", "--damage", *words]
    is_one_attacker = len({attack.actor_id for attack in attacks}) == 1
    whose = hits[0].other_id if is_one_attacker else hits[0].actor_id
    return ["last", whose, "--damage", *words]


def _opportunity(context: LineContext, words: list[str]) -> list[str]:
    """Have the last attack's target strike back. Of several, it is the last who may."""
    attacks = _last_attacks(context)
    openings = [result for result in attacks if result.pairing.rules.gives_opening(result.outcome)]
    pairing = (openings or attacks)[-1].pairing
    if not (pairing.actor_id and pairing.other_id):
        raise InputError("Both sides of the last attack must be in the scene. See 'scene'.")
    names = [
        context.handle(context.session.scene.characters[who])
        for who in (pairing.other_id, pairing.actor_id)
    ]
    return attack_line(
        context, context.named(names[0]), context.named(names[1]), [*names, "free", *words]
    )


def _end(context: LineContext, words: list[str]) -> list[str]:
    if key(" ".join(words)) not in ("scene", "the_scene"):
        raise not_understood("Say what ends.", "scene end", "n")
    return ["scene", "end"]


def _before(*start: str) -> Phrase:
    return lambda context, words: [*start, *words]


OPENINGS: dict[str, tuple[Phrase, str]] = {
    "heal": (_health("+", "heal"), "WHO N"),
    "hurt": (_health("-", "hurt"), "WHO N"),
    "dmg": (damage, "the last attack's damage"),
    "damage": (damage, "the last attack's damage"),
    "add": (_add, "bring someone in"),
    "remove": (_before("scene", "remove"), "take someone out"),
    "kill": (lambda context, words: ["health", *words, "--to", "0"], "health to 0"),
    "end": (_end, "the scene"),
    "order": (_before("scene", "order"), "put these first"),
    "wait": (_before("next", "--wait"), "act last in this round"),
    "normal": (_before("last", "--normal"), "normal damage, and the other benefit"),
    "opp": (_opportunity, "a Combat Opportunity"),
}
"""The words that can begin a line, each with what the menu says of it."""


class Said(Record):
    """A line that begins with a name, parted at the word that follows the name."""

    context: LineContext
    who: str
    found: Sequence[Match]
    rest: list[str]

    @property
    def block(self) -> Block:
        return self.found[0].block

    @property
    def has_more_words(self) -> bool:
        return bool(self.rest) and not self.rest[0].startswith("--")


Predicate = Callable[[Said], list[str]]
"""Makes a command line for the word after a name, or none if the word does not fit here."""


def _command(template: str) -> Predicate:
    """Make a word stand for a command, in which WHO is the name. Only flags may follow it."""

    def line(said: Said) -> list[str]:
        if said.has_more_words:
            return []
        return [said.who if word == "WHO" else word for word in template.split()] + said.rest

    return line


def _gains(condition: str) -> Predicate:
    def line(said: Said) -> list[str]:
        if condition not in SCHEMAS[said.block.system].conditions:
            return []
        return ["condition", "add", said.who, condition, *said.rest]

    return line


def _changes_by(phrase: Phrase) -> Predicate:
    return lambda said: phrase(said.context, [said.who, *said.rest]) if said.rest else []


def _saves(said: Said) -> list[str]:
    if not SCHEMAS[said.block.system].flags_of(CommandName.SAVE):
        return []
    words = [word for word in said.rest if key(word) not in (*FILLERS, "vs")]
    if not words:
        raise not_understood("Say against whom.", f"save {said.who} --vs 4")
    attackers = said.context.session.finder.in_scene(words[0])
    if not attackers:
        return []
    return attack_line(said.context, attackers, list(said.found), [words[0], said.who, *words[1:]])


def _takes_a_side(said: Said) -> list[str]:
    return ["npc", "set", said.who, "--side", *said.rest] if said.rest else []


def _returns(said: Said) -> list[str]:
    exits = [name for match in said.found for name in match.block.among(EXITS)]
    if said.has_more_words or not exits:
        return []
    return ["condition", "remove", said.who, ",".join(dict.fromkeys(exits)), *said.rest]


def _waits(said: Said) -> list[str]:
    if said.has_more_words:
        return []
    turns = said.context.session.scene.turns
    if turns and said.block.id not in turns.now:
        raise not_understood(f"It is not {said.block.name}'s turn.", f"n {said.who}", "wait")
    return ["next", "--wait", *said.rest]


class Word(Record):
    spellings: Sequence[str]
    """`?` and the menu show the first."""
    line: Predicate
    meaning: str


AFTER_A_NAME = (
    Word(["full"], _command("health WHO --full"), "back to full health"),
    Word(["dies", "dead"], _command("health WHO --to 0"), "health to 0"),
    Word(["takes", "loses"], _changes_by(_health("-", "hurt")), "N damage"),
    Word(["heals", "heal"], _changes_by(_health("+", "heal")), "N health"),
    Word(["flees", "flee", "runs"], _gains("fled"), "leaves the fight"),
    Word(["surrenders", "surrender", "yields"], _gains("surrendered"), "gives up"),
    Word(["returns"], _returns, "is back in the fight"),
    Word(["leaves"], _command("scene remove WHO"), "leaves the scene"),
    Word(["waits", "wait"], _waits, "acts last in this round"),
    Word(["saves", "save"], _saves, "METTLE: against an NPC"),
    Word(["surges", "surge"], _gains("surging"), "METTLE: is surging"),
    Word(["ally", "party"], _command("npc set WHO --side party"), "joins the party"),
    Word(["foe", "enemy"], _command("npc set WHO --side foe"), "turns against the party"),
    Word(["neutral", "bystander"], _command("npc set WHO --side neutral"), "stands aside"),
    Word(["side"], _takes_a_side, "party, foe or neutral"),
    Word(["hidden", "hides"], _command("npc set WHO --hidden"), "off the players' screen"),
    Word(["revealed", "appears"], _command("npc set WHO --unset hidden"), "back on their screen"),
)
_IDIOMS = {
    "gives up": "surrenders",
    "runs away": "flees",
    "gets up": "-prone",
    "stands up": "-prone",
    "falls prone": "prone",
    "goes prone": "prone",
    "in cover": "cover",
    "takes cover": "cover",
    "joins the party": "ally",
}


def shortened(words: list[str]) -> list[str]:
    """Put the prompt's own word in place of an idiom that the words begin with."""
    lowered = [word.lower() for word in words]
    if lowered[:2] == ["no", "longer"] and words[2:]:
        return [f"-{words[2]}", *words[3:]]
    for idiom, word in _IDIOMS.items():
        if lowered[: len(idiom.split())] == idiom.split():
            return [word, *words[len(idiom.split()) :]]
    return words


def word_after_a_name(typed: str) -> Word | None:
    return next((word for word in AFTER_A_NAME if key(typed) in word.spellings), None)


def attitudes(block: Block) -> Sequence[str]:
    if block.is_player:
        return ()
    fields = (field for field in SCHEMAS[block.system].fields if field.key == "attitude")
    return next((field.choices for field in fields), ())


def about(context: LineContext, who: str, found: Sequence[Match], words: list[str]) -> list[str]:
    """Return the line for a name and an everyday word, or nothing if it is no such word."""
    said = Said(context, who, found, words[1:])
    if key(words[0]) in attitudes(said.block):
        return _command(f"npc set WHO --attitude {key(words[0])}")(said)
    word = word_after_a_name(words[0])
    return word.line(said) if word else []
