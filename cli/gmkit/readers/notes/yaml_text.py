"""Loads YAML with every value as text, so that `+6`, `no` and `5/8/12` stay as they were typed."""

import re

import yaml

from gmkit import limits
from gmkit.errors import InputError
from gmkit.record import Record
from gmkit.words import quote

_LINK_THEN_TEXT = r"(?m)^([ \t-]*(?:- |[\w +-]{1,60}: +))(\[\[[^\[\]\n]+\]\] ?[^\s#\]][^\n]*)"
"""It is no YAML, but Obsidian's plugins take it for text."""
_NULLS = ("null", "Null", "NULL", "~")


class Node(Record):
    value: "str | list[Node] | dict[str, Node]"
    line: int

    def without_lines(self) -> object:
        if isinstance(self.value, dict):
            return {name: node.without_lines() for name, node in self.value.items()}
        if isinstance(self.value, list):
            return [node.without_lines() for node in self.value]
        return self.value


def load_yaml(text: str, source: str, first_line: int) -> list[Node]:
    """Return each document of YAML that begins on that line of its file."""
    line = first_line
    expander = _Expander(first_line)
    try:
        # The parser is slow, so what plainly has too many values never reaches it.
        limits.YAML_VALUES.check(text.count("\n") + text.count(","), "this")
        text = re.sub(_LINK_THEN_TEXT, _quoted, text)
        return [expander.expand(node) for node in yaml.compose_all(text, yaml.BaseLoader)]
    except yaml.MarkedYAMLError as error:
        if mark := error.problem_mark or error.context_mark:
            line += min(mark.line, text.rstrip().count("\n"))
        fault = f"this is not YAML: {error.problem}. Put a value that has :, # or * in quotes."
    except (yaml.YAMLError, ValueError, OverflowError):
        fault = "this YAML has a control code, or an escape that is no character."
    except RecursionError:
        fault = f"this is past the limit of {limits.NESTING}."
    except InputError as error:
        line, fault = expander.line, str(error)
    raise InputError(f"{source}, line {line}: {fault}")


def _quoted(found: re.Match[str]) -> str:
    text = found[2].rstrip().replace("'", "''")
    return f"{found[1]}'{text}'"


class _Expander:
    """Writes aliases out, and counts as it goes: a few lines of them can stand for billions."""

    def __init__(self, first_line: int) -> None:
        self._first_line = first_line
        self._value_count = 0
        self.line = first_line
        """The line of the latest node."""

    def expand(self, node: yaml.Node, depth: int = 1) -> Node:
        line = self.line = self._first_line + node.start_mark.line
        # A long text counts as several values.
        self._value_count += 1 + len(node.value) // 100
        limits.YAML_VALUES.check(self._value_count, "this")
        limits.NESTING.check(depth, "this")
        if isinstance(node, yaml.MappingNode):
            return Node(self._mapping(node, depth + 1), line)
        if isinstance(node, yaml.SequenceNode):
            return Node([self.expand(item, depth + 1) for item in node.value], line)
        # An escape such as \ud800 is half of a character, which raises a ValueError here.
        node.value.encode()
        is_plain = isinstance(node, yaml.ScalarNode) and not node.style
        return Node("" if is_plain and node.value in _NULLS else node.value, line)

    def _mapping(self, node: yaml.MappingNode, depth: int) -> dict[str, Node]:
        merged: dict[str, Node] = {}
        own: dict[str, Node] = {}
        for key_node, value_node in node.value:
            typed_key = self.expand(key_node, depth)
            name = str(typed_key.without_lines())
            if name in own:
                raise InputError(f"{quote(name)} is given twice. Keep one.")
            value = self.expand(value_node, depth).value
            bases = [item.value for item in value] if isinstance(value, list) else [value]
            if name == "<<" and all(isinstance(base, dict) for base in bases):
                for base in reversed(bases):
                    assert isinstance(base, dict)
                    merged |= base
            else:
                own[name] = Node(value, typed_key.line)
        return merged | own
