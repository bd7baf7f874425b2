"""Who is acting. Every use case is told, and decides from that what may be seen and done."""

from enum import Enum, auto
from typing import NamedTuple

from regimento.support.errors import RegimentoError
from regimento.support.i18n import _


class Role(Enum):
    SECRETARY = auto()
    MEMBER = auto()
    STRANGER = auto()


class NotPermitted(RegimentoError):
    """Something that the rules may well allow, but not to this person. Nothing has changed."""

    def __init__(self, message: str, article: str | None = None) -> None:
        super().__init__(message, article)
        self.message, self.article = message, article

    @property
    def reasons(self) -> list[tuple[str | None, str]]:
        return [(self.article, self.message)]

    def __str__(self) -> str:
        from regimento.core.language.regulation import cite

        return f"{self.message} ({cite(self.article)})" if self.article else self.message


class Actor(NamedTuple):
    role: Role
    name: str | None = None

    @classmethod
    def member(cls, name: str) -> "Actor":
        return cls(Role.MEMBER, name)

    def must_be_in_the_club(self) -> None:
        if self.role is Role.STRANGER:
            raise NotPermitted(_("only the club's members may see its league"))

    def must_be_secretary(self) -> None:
        if self.role is not Role.SECRETARY:
            raise NotPermitted(_("only the secretary may do this"))


SECRETARY = Actor(Role.SECRETARY)
"""Whoever holds the files, as the person at the command line and a script do."""
STRANGER = Actor(Role.STRANGER)
