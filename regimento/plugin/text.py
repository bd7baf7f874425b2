"""For a plugin: texts in the reader's language, and texts as people type them."""

from regimento.support.i18n import N_, _, decimal_mark, language, ngettext
from regimento.support.text import nearest, plain, unaccented, visible
from regimento.support.wording import Message, Plural

__all__ = [
    "N_",
    "Message",
    "Plural",
    "_",
    "decimal_mark",
    "language",
    "nearest",
    "ngettext",
    "plain",
    "unaccented",
    "visible",
]
