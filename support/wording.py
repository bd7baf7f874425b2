"""Texts that are kept before anyone reads them. `str()` words one for the reader of the moment.

They are plain values: equal when they say the same, and safe to pickle and to share among threads.
"""

from regimento.support.i18n import _, ngettext


class Wording:
    __slots__ = ()

    def __str__(self) -> str:
        raise NotImplementedError

    def __format__(self, specification: str) -> str:
        return format(str(self), specification)


class Message(Wording):
    """One of the catalogue's messages, with its values. A value may be a `Wording` itself."""

    __slots__ = ("text", "values")

    def __init__(self, text: str, /, **values: object) -> None:
        self.text, self.values = text, values

    def __str__(self) -> str:
        return _(self.text).format(**self.values)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.text!r}, **{self.values!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and (self.text, self.values) == (other.text, other.values)

    def __hash__(self) -> int:
        return hash(self.text)


class Plural(Message):
    """A message whose form goes by its `count`."""

    __slots__ = ("_count", "_plural")

    def __init__(self, singular: str, plural: str, /, count: int, **values: object) -> None:
        super().__init__(singular, count=count, **values)
        self._plural, self._count = plural, count

    def __str__(self) -> str:
        return ngettext(self.text, self._plural, self._count).format(**self.values)
