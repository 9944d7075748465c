"""Refusals of short lines, each with the lines that may have been meant.

A hint keeps every word of the line, and does nothing that the line did not ask for.
"""

from collections.abc import Iterator, Sequence

from gmkit.errors import HintedError
from gmkit.games import SCHEMAS
from gmkit.games.common.block import Block
from gmkit.games.common.conditions import NOTE
from gmkit.language import lexicon
from gmkit.language.clauses import Clause, Context, Part, own_words
from gmkit.language.numbers import HEALTH, number_words
from gmkit.language.short_names import tails
from gmkit.language.vocabulary import COMMANDS, FORMS, Category, Form, Sense, form_of
from gmkit.language.who import Who
from gmkit.words import dashed, is_number, key, listing, one_edit, quote, spaced

_MOST_SPELLINGS = 3
_DEEDS = (Category.WORD, Category.TEST, Category.ABILITY)


def not_in_scene(block: Block) -> HintedError:
    return HintedError(f"{block.name} is not in the scene.", ["add", block.id])


def require_in_scene(who: Who) -> None:
    for match in who.matches:
        if not match.in_scene:
            raise not_in_scene(match.block)


def for_unknown_word(words: Sequence[str], clause: Clause, context: Context) -> HintedError:
    """Offer a word that is one slip away. What gmkit does not track is offered as a note."""
    unknown = clause.take(Category.UNKNOWN)
    word, first = unknown[0].text, clause.parts[0]
    if key(word) in (*COMMANDS, *lexicon.openings()) and unknown[0] is not first:
        return HintedError(f"{quote(word)} can only begin a line.")
    respelt = [clause.words_with(unknown[0], meant) for meant in _near(word, clause, context)]
    others = [["#", *words]]
    why = f"{quote(word)} is no one in the scene, and no word of gmkit's."
    if first.who and lexicon.is_a_test(word):
        game = SCHEMAS[first.who.blocks[0].system or next(iter(SCHEMAS))]
        tests = listing(map(spaced, game.tests), "or", 8)
        row = next(one for one in FORMS if Category.TEST in one.shows and one.is_for(game.name))
        why = f"{game.title} has no test {quote(word)}. Name {tests}."
        return HintedError(why, otherwise=_as_examples(row))
    if first.who and len(clause.parts) == 2:
        others.insert(0, [*first.words, NOTE + word])
    elif any(part.category in _DEEDS for part in clause.left()):
        # The rest says what is done, so it means the same without the story.
        others.insert(0, _without(unknown, clause))
    elif first.who and clause.parts[1].who and first.who.blocks[0].weapons:
        # It follows an attack, which a note would not make.
        attacker, others = first.who.blocks[0], []
        why += f" {attacker.name} has {listing((one.name for one in attacker.weapons), 'and')}."
    if not context.names.scene().characters:
        why += " Nobody is in play yet: ? shows how to add someone."
    return HintedError(why, *respelt[:_MOST_SPELLINGS], last_resort=others)


def _without(unknown: Sequence[Part], clause: Clause) -> list[str]:
    kept = (part for part in clause.parts if part not in unknown and part.sense is not Sense.FILLER)
    return [word for part in kept for word in part.words if word != "&"]


def _near(typed: str, clause: Clause, context: Context) -> Iterator[str]:
    """Yield the words that could stand here, and that begin alike and differ by one letter."""
    scene, word = context.names.scene(), dashed(key(typed))
    actors = next((part.who.blocks for part in clause.parts if part.who), [])
    actors = [block for block in actors if block.system]
    games = [actors[0].system] if actors else context.games() or SCHEMAS
    known = [tail for who in scene.characters for tail in tails(who)]
    known += [*(own_words(actors) if actors else ()), *lexicon.lexicon(tuple(games)).entries]
    if clause.parts[0].text == typed:
        known += [*COMMANDS, *lexicon.openings()]
    for other in dict.fromkeys(map(dashed, known)):
        forms = [other, f"{other}s"] if other.isalpha() else [other]
        for form in forms:
            if len(word) > 2 and form[0] == word[0] and one_edit(word, form):
                yield form
                break


def for_missing_side(clause: Clause, context: Context, named: Who) -> HintedError:
    """Refuse an attack with one name. If that is the target, whoever has the turn may attack."""
    scene, line = context.names.scene(), [word for part in clause.parts for word in part.words]
    acting = scene.turns.now if scene.turns else ()
    if clause.parts[0].who is None and len(acting) == 1 and acting[0] != named.blocks[0].id:
        return HintedError("Say who attacks.", [scene.handles[acting[0]], *line])
    return HintedError("An attack needs who makes it, and then its target.")


def for_bare_number(clause: Clause, who: Who) -> HintedError:
    """Refuse `t1 5` and `t1 hp 5`, with each of their readings."""
    left, name = clause.left(), who.text
    typed = [word for part in left for word in part.words]
    number = typed[-1] if typed else ""
    if typed[1:] and key(typed[-1]) == HEALTH:
        typed = [typed[-1], *typed[:-1]]
        number = typed[-1]
    if not is_number(number) or typed[3:]:
        late = ["last", name, *typed] if "/" in number else []
        return HintedError(f"{quote(' '.join(typed))} needs a target, or a verb.", late)
    if not typed[1:]:
        readings = [name, f"-{number}"], [name, f"+{number}"], [name, "to", number]
        return HintedError(f"{number} needs a sign, or a target before it.", *readings)
    stat, system = key(" ".join(typed[:-1])), who.blocks[0].system
    if system and stat != "max_hp" and HEALTH in number_words(system).get(stat, ()):
        as_left, as_maximum = [name, "to", number], ["set", name, "max-hp", number]
        return HintedError("That could be what is left, or the maximum.", as_left, as_maximum)
    return HintedError("To change a number, say set.", ["set", name, *typed])


def with_nearest_row(error: HintedError, clause: Clause, context: Context) -> HintedError:
    """Add the row of `?` that is nearest to a line, to be shown if no hint works."""
    blocks = [block for part in clause.parts if part.who for block in part.who.blocks]
    games = [block.system for block in blocks if block.system] or context.games() or list(SCHEMAS)
    form = _nearest(clause, [form for form in FORMS if form.is_for(games[0])])
    row = error.otherwise or (_as_examples(form) if form else "? shows the lines.")
    return HintedError(str(error), *error.hints, last_resort=error.last_resort, otherwise=row)


def _as_examples(form: Form) -> str:
    return f"Such lines go: {' | '.join(form.lines.split('  '))}"


def _nearest(clause: Clause, forms: Sequence[Form]) -> Form | None:
    for part in clause.parts:
        if part.word and (form := form_of(part.word)) and form.is_brief:
            return form
    for part in sorted(clause.parts, key=lambda part: part.category is Category.WHO):
        for form in forms:
            if part.category in form.shows:
                return form
    return None
