"""Loads YAML with every value as text, so that `+6`, `no` and `5/8/12` stay as they were typed."""

from collections.abc import Iterator
from typing import NamedTuple

import yaml

from gmkit import limits
from gmkit.errors import InputError
from gmkit.words import quote

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


class Node(NamedTuple):
    value: "str | list[Node] | dict[str, Node]"
    line: int
    size: int = 1
    """How many values it holds, with its aliases written out. Long text counts as several."""
    height: int = 0

    def plain(self) -> object:
        if isinstance(self.value, dict):
            return {name: each.plain() for name, each in self.value.items()}
        return [each.plain() for each in self.value] if isinstance(self.value, list) else self.value


def load_yaml(text: str, source: str, first_line: int) -> list[Node]:
    """Return each document. It is built from the parser's events, so limits stop it early."""
    reader = _Reader(yaml.parse(text, _LOADER), first_line)
    try:
        return list(reader.documents())
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        last_line = first_line + text.rstrip().count("\n")
        line = min(first_line + (mark.line if mark else 0), last_line)
        fault = f"this is not YAML: {error.problem}. Put a value that has : or # in quotes."
    except yaml.YAMLError:
        line, fault = first_line, "this YAML has a control code in it."
    except InputError as error:
        line, fault = reader.line, str(error)
    raise InputError(f"{source}, line {line}: {fault}")


class _Reader:
    def __init__(self, events: Iterator[yaml.Event], first_line: int) -> None:
        self._events, self._first_line, self.line = events, first_line, first_line
        self._anchors: dict[str | None, Node] = {}
        self._values = 0

    def documents(self) -> Iterator[Node]:
        for event in self._events:
            if isinstance(event, yaml.NodeEvent):
                yield self._node(event, 1)

    def _node(self, event: yaml.NodeEvent, depth: int) -> Node:
        line = self.line = self._first_line + (event.start_mark.line if event.start_mark else 0)
        limits.NESTING.check(depth, "this")
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise InputError(f"*{event.anchor} is no anchor. Put text with * in quotes.")
            node = self._anchors[event.anchor]._replace(line=line)
            limits.NESTING.check(depth + node.height, "this alias")
            return self._counted(node, node.size)
        if isinstance(event, yaml.ScalarEvent):
            node = Node(event.value, line, 1 + len(event.value) // 100)
            self._counted(node, node.size)
        else:
            inner = list(self._children(depth + 1))
            value = _mapping(inner) if isinstance(event, yaml.MappingStartEvent) else inner
            height = 1 + max((each.height for each in inner), default=0)
            node = self._counted(Node(value, line, 1 + sum(e.size for e in inner), height), 1)
        self._anchors[event.anchor] = node
        return node

    def _counted(self, node: Node, values: int) -> Node:
        self._values += values
        limits.YAML_VALUES.check(self._values, "this")
        return node

    def _children(self, depth: int) -> Iterator[Node]:
        for event in self._events:
            if not isinstance(event, yaml.NodeEvent):
                return
            yield self._node(event, depth)


def _mapping(nodes: list[Node]) -> dict[str, Node]:
    merged: dict[str, Node] = {}
    own: dict[str, Node] = {}
    for name, value in zip(nodes[::2], nodes[1::2], strict=True):
        text = str(name.plain())
        if text == "<<" and isinstance(value.value, dict):
            merged |= value.value
        elif text in own:
            raise InputError(f"{quote(text)} is given twice. Keep one.")
        else:
            own[text] = value._replace(line=name.line)
    return merged | own
