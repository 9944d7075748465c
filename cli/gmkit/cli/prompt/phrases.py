"""Everyday words at the prompt, such as `heal mara 8` and `t1 flees`.

Each is tried only once the word has turned out to be no one's name.
"""

from collections.abc import Callable, Sequence

from gmkit.cli.finder import Match
from gmkit.cli.prompt.attacks import attack_line
from gmkit.cli.prompt.checks import FILLERS
from gmkit.cli.prompt.lines import Reading, not_understood
from gmkit.errors import InputError
from gmkit.fight.pairing import Result
from gmkit.fight.short_names import SIDES
from gmkit.fight.verdicts import result_of
from gmkit.games import SCHEMAS
from gmkit.games.common.block import EXITS, Block
from gmkit.games.common.flags import CommandName
from gmkit.storage.past import Past
from gmkit.words import is_number, key, plain

Phrase = Callable[[Reading, list[str]], list[str]]
"""Makes a command line from the words that follow."""


def _health(sign: str, verb: str) -> Phrase:
    def phrase(reading: Reading, words: list[str]) -> list[str]:
        names = [word for word in words if key(word) not in ("for", "by", "to", "damage")]
        amounts = [
            word
            for word in names
            if plain(word).lstrip("+-d")[:1].isdecimal() and not reading.named(word)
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


def _add(reading: Reading, words: list[str]) -> list[str]:
    counts = [word for word in words if is_number(word.lower().strip("x"))]
    names = [word for word in words if word not in counts]
    if len(counts) != 1 or any(word.startswith("--") for word in words):
        return ["scene", "add", *words]
    if len(names) == 1 and (copies := reading.named(names[0])) and copies[0].grouped:
        names = [copies[-1].block.id]
    return ["scene", "add", *names, "--count", counts[0].lower().strip("x")]


def _last_attacks(reading: Reading) -> list[Result]:
    """Return the last contest's attacks, each with the ids that its characters have now."""
    attacks = []
    if last := next(Past(reading.session.campaign).contests(), None):
        attacks = [result_of(pairing) for pairing in last.as_now().values() if pairing.is_attack]
    if not attacks:
        raise InputError(
            "The last contest was no attack. To mend an earlier one: last WHO --damage 4"
        )
    return attacks


def damage(reading: Reading, words: list[str]) -> list[str]:
    """Read `dmg 9` as the last attack's damage, and `dmg t1 9` as a loss."""
    if words and reading.named(words[0]):
        return _health("-", "dmg")(reading, words)
    if not words:
        raise not_understood("Say how much.", "dmg 4")
    played = _last_attacks(reading)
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
    only = hits[0].other_id if len({each.actor_id for each in attacks}) == 1 else hits[0].actor_id
    return ["last", *([only] if attacks[1:] and not hits[1:] else []), "--damage", *words]


def _opportunity(reading: Reading, words: list[str]) -> list[str]:
    """Have the last attack's target strike back. Of several, it is the last who may."""
    attacks = _last_attacks(reading)
    openings = [result for result in attacks if result.pairing.rules.gives_opening(result.outcome)]
    pairing = (openings or attacks)[-1].pairing
    if not (pairing.actor_id and pairing.other_id):
        raise InputError("Both sides of the last attack must be in the scene. See 'scene'.")
    names = [
        reading.handle(reading.session.scene.characters[who])
        for who in (pairing.other_id, pairing.actor_id)
    ]
    return attack_line(
        reading, reading.named(names[0]), reading.named(names[1]), [*names, "free", *words]
    )


def _end(reading: Reading, words: list[str]) -> list[str]:
    if key(" ".join(words)) not in ("scene", "the_scene"):
        raise not_understood("Say what ends.", "scene end", "n")
    return ["scene", "end"]


def _before(*start: str) -> Phrase:
    return lambda reading, words: [*start, *words]


OPENINGS: dict[str, tuple[Phrase, str]] = {
    "heal": (_health("+", "heal"), "WHO N"),
    "hurt": (_health("-", "hurt"), "WHO N"),
    "dmg": (damage, "the last attack's damage"),
    "damage": (damage, "the last attack's damage"),
    "add": (_add, "bring someone in"),
    "remove": (_before("scene", "remove"), "take someone out"),
    "kill": (lambda reading, words: ["health", *words, "--to", "0"], "health to 0"),
    "end": (_end, "the scene"),
    "order": (_before("scene", "order"), "put these first"),
    "wait": (_before("next", "--wait"), "act last in this round"),
    "normal": (_before("last", "--normal"), "normal damage, and the other benefit"),
    "opp": (_opportunity, "a Combat Opportunity"),
}
"""The words that can begin a line, each with what the menu says of it."""

_GAINS = {
    **dict.fromkeys(("flees", "flee", "runs"), "fled"),
    **dict.fromkeys(("surrenders", "surrender", "yields"), "surrendered"),
    **dict.fromkeys(("surges", "surge"), "surging"),
}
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
_SETS = {
    **dict.fromkeys(("ally", "party"), ("--side", "party")),
    **dict.fromkeys(("foe", "enemy"), ("--side", "foe")),
    **dict.fromkeys(("neutral", "bystander"), ("--side", "neutral")),
    **dict.fromkeys(("hidden", "hides"), ("--hidden",)),
    **dict.fromkeys(("revealed", "appears"), ("--unset", "hidden")),
}
_AMOUNTS = {"takes": "-", "loses": "-", "heals": "+", "heal": "+"}
AFTER_A_NAME = {
    "full": "back to full health",
    "flees": "leaves the fight",
    "surrenders": "gives up",
    "ally": "joins the party",
    "hidden": "off the players' screen",
}
"""Those that the menu offers."""
EVERYDAY_WORDS = {
    *(*_GAINS, *_SETS, *_AMOUNTS),
    *("save", "saves", "side", "leaves", "full", "dies", "dead", "returns", "wait", "waits"),
} - SIDES.keys()
"""Those that `about` knows. A side's word is a target."""


def shortened(words: list[str]) -> list[str]:
    """Put the prompt's own word in place of an idiom that the words begin with."""
    lowered = [word.lower() for word in words]
    if lowered[:2] == ["no", "longer"] and words[2:]:
        return [f"-{words[2]}", *words[3:]]
    for idiom, word in _IDIOMS.items():
        if lowered[: len(idiom.split())] == idiom.split():
            return [word, *words[len(idiom.split()) :]]
    return words


def attitudes(block: Block) -> Sequence[str]:
    fields = (field for field in SCHEMAS[block.system].fields if field.key == "attitude")
    return next((field.choices for field in fields), ()) if not block.is_player else ()


def about(reading: Reading, who: str, found: Sequence[Match], words: list[str]) -> list[str]:
    """Return the line for a name and an everyday word, or nothing if it is no such word."""
    word, rest, block = key(words[0]), words[1:], found[0].block
    if word in _GAINS and _GAINS[word] in SCHEMAS[block.system].conditions:
        return ["condition", "add", who, _GAINS[word], *rest]
    if word in _AMOUNTS and rest:
        return _health(_AMOUNTS[word], "heal" if _AMOUNTS[word] == "+" else "hurt")(
            reading, [who, *rest]
        )
    if word in ("save", "saves") and SCHEMAS[block.system].flags_of(CommandName.SAVE):
        if foes := [each for each in rest if key(each) not in (*FILLERS, "vs")]:
            attackers = reading.session.finder.in_scene(foes[0])
            line = [foes[0], who, *foes[1:]]
            return attack_line(reading, attackers, list(found), line) if attackers else []
        raise not_understood("Say against whom.", f"save {who} --vs 4")
    if word == "side" and rest:
        return ["npc", "set", who, "--side", *rest]
    if rest and not rest[0].startswith("--"):
        return []
    if word in attitudes(block):
        return ["npc", "set", who, "--attitude", word, *rest]
    if word in _SETS:
        return ["npc", "set", who, *_SETS[word], *rest]
    if word == "leaves":
        return ["scene", "remove", who, *rest]
    if word == "full":
        return ["health", who, "--full", *rest]
    if word in ("dies", "dead"):
        return ["health", who, "--to", "0", *rest]
    if word == "returns" and (
        exits := [name for each in found for name in each.block.among(EXITS)]
    ):
        return ["condition", "remove", who, ",".join(dict.fromkeys(exits)), *rest]
    if word in ("wait", "waits"):
        turns = reading.session.scene.turns
        if turns and block.id not in turns.now:
            raise not_understood(f"It is not {block.name}'s turn.", f"n {who}", "wait")
        return ["next", "--wait", *rest]
    return []
