"""For a plugin's `picture` and `touch`: HTML and SVG in which every text is escaped."""

import json
from collections.abc import Iterable
from html import escape

__all__ = ["Markup", "tag"]


class Markup(str):
    """Text that is markup already, and is not escaped again."""

    __slots__ = ()


Content = str | Iterable["Content"] | None


def tag(name: str, /, *content: Content, **attributes: object) -> Markup:
    """`data_move` is written `data-move`, and `class_` `class`.

    An attribute that is `None` or `False` is left out, and a list or a dictionary becomes JSON.
    """
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escape(_value(value))}"'
        for key, value in attributes.items()
        if value is not None and value is not False
    )
    if name == "input":
        return Markup(f"<input{written}/>")
    return Markup(f"<{name}{written}>{_joined(content)}</{name}>")


def _value(value: object) -> str:
    if isinstance(value, list | dict | bool):
        return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return f"{value:g}" if isinstance(value, float) else str(value)


def _joined(content: Content) -> str:
    if isinstance(content, str):
        return content if isinstance(content, Markup) else escape(content)
    return "".join(map(_joined, content or ()))
