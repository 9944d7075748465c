"""`Record`: a NamedTuple that is quick to define.

A command defines about a hundred of these as it starts. `typing.NamedTuple` compiles code for each,
which took a seventh of a duel's time. To mypy, and in use, a Record is a NamedTuple.
"""

from operator import itemgetter
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from typing import NamedTuple as Record
else:

    class _RecordType(type):
        def __new__(cls, name, bases, namespace):
            return super().__new__(cls, name, bases, {**namespace, "__slots__": ()})

    class Record(tuple, metaclass=_RecordType):
        def __init_subclass__(cls):
            cls._fields = tuple(cls.__annotations__)
            cls._places = {name: at for at, name in enumerate(cls._fields)}
            cls._defaults = tuple(vars(cls).get(name, _REQUIRED) for name in cls._fields)
            cls._required = sum(default is _REQUIRED for default in cls._defaults)
            for name, at in cls._places.items():
                setattr(cls, name, property(itemgetter(at)))

        def __new__(cls, *values, **named):
            given = len(values)
            if cls._required <= given <= len(cls._fields) and not named:
                return tuple.__new__(cls, values + cls._defaults[given:])
            record = tuple.__new__(cls, values + cls._defaults[given:])
            if named:
                record = record._replace(**named)
            if len(record) != len(cls._fields) or (
                given < cls._required and any(value is _REQUIRED for value in record)
            ):
                raise TypeError(f"{cls.__name__} takes {', '.join(cls._fields)}")
            return record

        def _replace(self, **changes):
            values = list(self)
            for name, value in changes.items():
                values[self._places[name]] = value
            return tuple.__new__(type(self), values)

        def _asdict(self):
            return dict(zip(self._fields, self, strict=True))

        def __repr__(self):
            return f"{type(self).__name__}({self._asdict()})"

    _REQUIRED = object()

__all__ = ["Record"]
