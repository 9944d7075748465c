"""Dice notation, from text to an expression that is safe to roll."""

import re
from collections.abc import Iterable
from functools import lru_cache

from gmkit import limits
from gmkit.dice.chance import FATE
from gmkit.dice.expression import (
    MOST_EXPLOSIONS,
    Chain,
    Expression,
    Group,
    Keeps,
    Labelled,
    Negative,
    Node,
    Pool,
    Roll,
    bounds,
    throws,
)
from gmkit.errors import InputError
from gmkit.record import replace
from gmkit.words import clean, plain, quote, shell_word, width

_SIGNS = {"×": "*", "÷": "/", "≥": ">=", "≤": "<="}
_COMPARISONS = (">=", "<=", "ge", "le", ">", "<", "=")
_KEEPS = {"kh": "kh", "kl": "kl", "dh": "dh", "dl": "dl", "ph": "dh", "pl": "dl"}
_SHORT_KEEPS = {"k": "kh", "d": "dl"}
_FAR = 10**18
# A tenth of the command's budget, so that bad luck with rerolls all but never spends it.
_EXPECTED_THROWS = limits.Limit(limits.THROWS.most // 10, "dice, rerolls included, in one roll")


def parse(text: str) -> Expression:
    """Read dice that are to be thrown. Those that cannot be what was meant are refused."""
    expression = parse_as_written(text)
    if expression.doubt:
        raise InputError(expression.doubt)
    return expression


@lru_cache(maxsize=256)
def parse_as_written(text: str) -> Expression:
    limits.EXPRESSION.check(len(text), "That expression")
    parser = _Parser(text)
    expression = Expression(text.strip(), parser.whole(), parser.doubt)
    subject = quote(expression.text)
    pooled = sum(node.size for node in throws(expression.root) if isinstance(node, Pool))
    limits.POOL.check(pooled, subject)
    limits.DICE.check(expression.dice(), subject)
    _EXPECTED_THROWS.check(expected_throws(expression), subject)
    limits.TOTAL.check(max(map(abs, bounds(expression.root))), subject)
    return expression


def expected_throws(expression: Expression) -> float:
    return sum(
        node.size
        if isinstance(node, Pool)
        else node.count * len(node.faces) / sum(map(len, node.final_faces())) * _chain_length(node)
        for node in throws(expression.root)
    )


def _chain_length(roll: Roll) -> float:
    """Return how many throws one die takes with its explosions, where that can be many."""
    exploding, final = roll.exploding_faces(), sum(map(len, roll.final_faces()))
    if exploding <= 1:
        return 1
    return min(final / (final - exploding), 1 + MOST_EXPLOSIONS)


def join_words(words: Iterable[str]) -> list[str]:
    """Join words into expressions: `1d20 + 5 2d6` is two.

    A word that cannot stand alone is joined.
    """
    texts: list[str] = []
    for word in words:
        start = plain(word).lower()
        opens = start[:1].isdecimal() or (start[:1] in "(d" and start[1:2] not in ("h", "l"))
        opens = opens or start.startswith(("{", "max(", "min("))
        if texts and (not opens or _awaits(plain(texts[-1]).lower(), start)):
            texts[-1] += " " + word
            limits.EXPRESSION.check(len(texts[-1]), "That expression")
        else:
            texts.append(word)
    return texts


def _awaits(text: str, word: str) -> bool:
    if text.endswith((*"+-*/x({,", *_SIGNS, *_COMPARISONS)) or text.count("[") > text.count("]"):
        return True
    # `4d6 kh 3`, and `3 d6`.
    wants_number = text.endswith(("kh", "kl", "dh", "dl", "r", "ro", "min")) and word.isdecimal()
    return wants_number or (text.isdecimal() and word.startswith("d"))


class _Parser:
    def __init__(self, text: str) -> None:
        self.text = text
        # Spaces are dropped, and each letter left keeps its place in the text for errors.
        letters = [
            (letter, place)
            for place, char in enumerate(text)
            for letter in _SIGNS.get(char) or plain(char).lower()
        ]
        self.letters = "".join(letter for letter, _ in letters)
        self.places = [place for _, place in letters] + [len(text.rstrip())]
        self.position = 0
        self.depth = 0
        self.doubt = ""

    def whole(self) -> Node:
        node = self.sum()
        if self.letters.startswith(_COMPARISONS, self.position):
            raise self.fault("only dice can be counted. To test the total, give --vs N")
        if self.position < len(self.letters):
            raise self.fault("expected an operator, or a modifier such as kh3, e, r1 or ge8")
        return node

    def sum(self) -> Node:
        first, rest = self.product(), list[tuple[str, Node]]()
        while sign := self.accept("+", "-"):
            operand = self.product()
            if not rest and isinstance(first, Pool) and isinstance(operand, Pool):
                # 5D-1D is a smaller pool, not one Score less another.
                first = Pool(first.size + operand.size * (1 if sign == "+" else -1))
            else:
                rest.append((sign, operand))
        if isinstance(first, Pool):
            first = Pool(max(first.size, 0))
        return Chain(first, tuple(rest)) if rest else first

    def product(self) -> Node:
        first, rest = self.signed(), list[tuple[str, Node]]()
        while sign := self.accept("*", "x", "/"):
            rest.append(("/" if sign == "/" else "*", self.signed()))
        return Chain(first, tuple(rest)) if rest else first

    def signed(self) -> Node:
        negative = False
        while sign := self.accept("+", "-"):
            negative ^= sign == "-"
        node, labels = self.atom(), []
        while self.accept("["):
            end = self.letters.find("]", self.position)
            if end < 0:
                raise self.fault("this [label] has no closing ]", self.position - 1)
            labels.append(self.text[self.places[self.position - 1] : self.places[end] + 1])
            self.position = end + 1
        node = Labelled(node, " ".join(labels)) if labels else node
        return Negative(node) if negative else node

    def atom(self) -> Node:
        if word := self.accept("max(", "min("):
            return Group(self.members(")"), (("kh" if word == "max(" else "kl", 1),))
        if opening := self.accept("(", "{"):
            return self.group(self.members(")" if opening == "(" else "}"))
        start = self.position
        count = self.number()
        if not self.accept("d"):
            if count is None:
                raise self.fault("expected a number or dice, such as 3d6")
            return count
        faces = self.faces()
        if faces is not None:
            limits.DICE.check(count or 0, quote(self.text))
            return self.modified(Roll(1 if count is None else count, faces), start)
        if count is None:
            raise self.fault("expected the number of sides")
        return Pool(count)

    def members(self, closing: str) -> tuple[Node, ...]:
        self.depth += 1
        limits.NESTING.check(self.depth, "That expression")
        members = [self.sum()]
        while self.accept(","):
            members.append(self.sum())
        if not self.accept(closing):
            raise self.fault(f"expected a closing {closing}")
        self.depth -= 1
        return tuple(members)

    def group(self, members: tuple[Node, ...]) -> Node:
        start = self.position
        keeps: Keeps = ()
        while keep := self.keep():
            keeps += (keep,)
        if len(members) > 1:
            return Group(members, keeps)
        if keeps:
            raise self.fault("one roll in brackets is one total. Write it as in 4d6kh3", start)
        return Chain(members[0], (), bracketed=True)

    def faces(self) -> range | None:
        if self.accept("f"):
            return FATE
        start = self.position
        sides = 100 if self.accept("%") else self.number()
        if sides is None:
            return None
        if sides == 0:
            raise self.fault("a die needs at least 1 side", start)
        limits.SIDES.check(sides, quote(self.text))
        return range(1, sides + 1)

    def modified(self, roll: Roll, began: int) -> Roll:
        first, ambiguous = self.position, False
        while True:
            start = self.position
            if keep := self.keep():
                roll = replace(roll, keeps=(*roll.keeps, keep))
            elif self.accept("ro"):
                roll = replace(roll, reroll_once=(*roll.reroll_once, self.comparison()))
            elif self.accept("rr", "r"):
                roll = replace(roll, reroll=(*roll.reroll, self.comparison()))
            elif not roll.explode and (word := self.accept("!!", "ee", "!", "e")):
                ambiguous = self.letters.startswith((">", "<", "="), self.position)
                roll = replace(roll, explode="!" * len(word), explode_on=self.exploding(roll))
            elif roll.floor is None and (self.accept("min") or self.accept_short("mi")):
                roll = replace(roll, floor=self.face())
            elif roll.ceiling is None and (self.accept("max") or self.accept_short("ma")):
                roll = replace(roll, ceiling=self.face())
            elif roll.target is None and (
                self.accept("cs") or self.letters.startswith(_COMPARISONS, self.position)
            ):
                roll = replace(roll, target=self.comparison())
            else:
                break
            if roll.floor is not None and roll.clamp(roll.floor) < roll.floor:
                raise self.fault("min is above max", start)
        if not roll.final_faces():
            raise self.fault("every face is rerolled, so it would never end", first)
        if roll.exploding_faces() == sum(map(len, roll.final_faces())):
            raise self.fault("every throw explodes, so it would never end", first)
        self.doubt = self.doubt or _doubt(roll, self.letters[began : self.position], ambiguous)
        return roll

    def keep(self) -> tuple[str, int] | None:
        how = _KEEPS.get(self.accept(*_KEEPS)) or _SHORT_KEEPS.get(self.accept_short(*_SHORT_KEEPS))
        if how is None:
            return None
        number = self.number()
        return how, 1 if number is None else number

    def exploding(self, roll: Roll) -> range:
        """Read the faces that explode: the top one, one as in `e5`, or several as in `e8up`."""
        start = self.position
        face = self.number() if self.touches(self.position) else None
        if face is None:
            return roll.faces[-1:]
        if face not in roll.faces:
            raise self.fault(f"that die has no {face} to explode on", start)
        return range(face, roll.faces.stop if self.accept("up") else face + 1)

    def comparison(self) -> range:
        sign = self.accept(*_COMPARISONS)
        face = self.face()
        if sign in (">=", "ge", ">"):
            return range(face + (sign == ">"), _FAR)
        if sign in ("<=", "le", "<"):
            return range(-_FAR, face + (sign != "<"))
        return range(face, face + 1)

    def face(self) -> int:
        sign = -1 if self.accept("-") else 1
        number = self.number()
        if number is None:
            raise self.fault("expected a number")
        return sign * number

    def number(self) -> int | None:
        start = self.position
        while self.letters[self.position : self.position + 1].isdecimal():
            if (
                self.position > start
                and self.places[self.position] != self.places[self.position - 1] + 1
            ):
                raise self.fault("two numbers need an operator between them")
            self.position += 1
        if self.position == start:
            return None
        number = int(self.letters[start : self.position])
        if (
            not self.letters.startswith("d", self.position)
            and self.letters[start - 1 : start] != "d"
        ):
            limits.TOTAL.check(number, quote(self.text))
        return number

    def accept(self, *words: str) -> str:
        for word in words:
            if self.letters.startswith(word, self.position):
                self.position += len(word)
                return word
        return ""

    def accept_short(self, *words: str) -> str:
        """Accept a short spelling only with its number and no spaces: `2d6 d8` is two rolls."""
        for word in words:
            end = self.position + len(word)
            has_number = self.letters[end : end + 1].isdecimal()
            unspaced = has_number and all(map(self.touches, range(self.position, end + 1)))
            if unspaced and self.accept(word):
                return word
        return ""

    def touches(self, position: int) -> bool:
        """Tell whether no space stands before this letter."""
        return self.places[position] <= self.places[position - 1] + 1

    def fault(self, problem: str, position: int | None = None) -> InputError:
        place = self.places[self.position if position is None else position]
        before = clean(self.text[max(place - 30, 0) : place])
        shown = before + clean(self.text[place : place + 15])
        return InputError(
            f"Dice, character {place + 1}: {problem}.\n  {shown}\n  {' ' * width(before)}^"
        )


def _doubt(roll: Roll, text: str, compares_after_explosion: bool) -> str:
    """Say why a roll cannot be taken as it is written, if it cannot."""
    subject = quote(text)
    for faces in (*roll.reroll, *roll.reroll_once):
        if faces.start > roll.faces[-1] or faces.stop <= roll.faces[0]:
            return f"{subject} rerolls a face that the die does not have."
    if roll.target is None:
        return ""
    dice = re.sub(r"(?:cs|[<>=]|[gl]e(?=\d)).*", "", text)
    if compares_after_explosion:
        counting = re.sub(r"(?=[<>=])", "cs", text, count=1)
        exploding = _exploding(roll, max(roll.target.start, roll.faces[0]))
        return (
            f"{subject} has two meanings. Write one:"
            f"\n  {exploding}  explodes on those faces, and adds up the dice"
            f"\n  {shell_word(counting)}  explodes on {roll.explode_on[-1]}, and counts those faces"
        )
    low, high = bounds(replace(roll, count=1, keeps=(("kh", 1),)))
    if low == high:
        tested = roll.target.start if roll.target.start > 0 else roll.target.stop
        return (
            f"{subject} counts dice, and {'every' if low else 'no'} die would count. "
            f"To test the total, write:\n  {shell_word(dice)} vs {tested}"
        )
    return ""


def _exploding(roll: Roll, face: int) -> str:
    mark = "e" * len(roll.explode)
    upward = roll.target is not None and roll.target.stop > roll.faces.stop
    return f"{roll.count}d{roll.faces[-1]}{mark}{face}{'up' if upward else ''}"
