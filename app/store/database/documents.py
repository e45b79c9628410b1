"""Game values as JSON with a format version.

A value's field names are its stored form. Adding a field with a default is safe; any other change needs a
migration that rewrites the rows.
"""

import logging
from typing import Generic, Literal, TypeVar

import msgspec
from sqlalchemy import Dialect, Text, TypeDecorator

T = TypeVar("T")


class _Envelope(msgspec.Struct, Generic[T]):
    format: Literal[1]
    data: T


class Document(TypeDecorator[T]):
    """A text column that holds one value of the given type."""

    impl = Text
    cache_ok = True

    def __init__(self, kind: type[T]) -> None:
        super().__init__()
        self.kind = kind
        self._decoder = msgspec.json.Decoder(_Envelope[kind])  # type: ignore[valid-type]

    def dumps(self, value: T) -> str:
        return msgspec.json.encode(_Envelope(1, value)).decode()

    def loads(self, text: str) -> T:
        value: T = self._decoder.decode(text).data
        return value

    def process_bind_param(self, value: T | None, dialect: Dialect) -> str | None:
        return None if value is None else self.dumps(value)

    def process_result_value(self, value: str | None, dialect: Dialect) -> T | None:
        return None if value is None else self.loads(value)


class Part(Document[T]):
    """A document that its player can do without. One that cannot be read is logged, and is None."""

    cache_ok = True

    def process_result_value(self, value: str | None, dialect: Dialect) -> T | None:
        try:
            return super().process_result_value(value, dialect)
        except msgspec.DecodeError:
            logging.getLogger(__name__).warning("This %s cannot be read: %.2000s", self.kind.__name__, value)
            return None
