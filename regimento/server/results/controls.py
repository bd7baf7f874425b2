"""The controls of an event's form, from the types of its fields and from how the club uses them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from regimento.app.league.sides import is_called, words_in
from regimento.app.league.usage import Usage
from regimento.core.language.types import MEMBER, YES_NO, Field, Type
from regimento.core.league.events import cell_text, describe, spelled
from regimento.core.league.events.declared import DATE, FINISHERS, NAMES, has_parts, is_score
from regimento.core.league.events.hints import spelled_option
from regimento.core.league.events.stored import stored_default
from regimento.core.league.store.history import texts_in
from regimento.server.results.drafts import MOST_ROWS, NO, ROOT, YES, Sent, is_ticked
from regimento.site.rendering import sentence, words
from regimento.support.i18n import _
from regimento.support.jsontypes import Json, JsonObject
from regimento.support.text import plain

_RESULT = re.compile(r"winners?|result|outcome|scores?|vencedor(a|es|as)?|resultado|placar")
_ORDER = re.compile(
    r"order|rank(ing)?|finish(ers)?|plac(es|ings)|positions|podium|results|standings|seats"
    r"|ordem|chegada|classificacao|colocacao|colocados|posicoes|podio|resultados"
)
_PLAYERS = re.compile(r"players?|participants|jogador(a|es|as)?|participantes")
_SPARE_PICKS, _SPARE_PLACES, _MOST_CHIPS = 2, 8, 5


@dataclass(frozen=True)
class Control:
    """`shape` names its macro in `results/controls.html`."""

    shape: str
    name: str
    label: str
    value: Json = ""
    options: Sequence[tuple[str, str]] = ()
    parts: Sequence["Control"] = ()
    needed: bool = False
    hint: str = ""
    usual: str = ""  # what a blank stands for
    is_tied: bool = False  # in a finishing order, with the one above


def label_of(field: Field) -> str:
    return sentence(words(spelled(field)))


def first_draft(usage: Usage, me: str | None) -> JsonObject:
    """Most events that a member reports begin with their own name."""
    fields = [field for field in _usual(usage) if field.type.mentions("member")]
    if me is None or not fields:
        return {}
    first, kind = fields[0], fields[0].type
    if kind.name == "list" and is_score(kind.item):
        return {first.name: [{kind.item.labels[0]: [me] if kind.item.parts[0] == NAMES else me}]}
    is_mine = is_called(_PLAYERS, first) or (len(fields) == 1 and not is_called(_ORDER, first))
    if is_mine and kind in (MEMBER, NAMES):
        return {first.name: me if kind == MEMBER else [me]}
    return {}


def _usual(usage: Usage) -> list[Field]:
    """What is needed, what the club mostly fills in, and what looks like the result."""
    fields = [field for field in usage.event.fields if field.name != DATE.name]
    needed = [field for field in fields if field.needed]
    sides = [set(words_in(field.name)) for field in needed if field.type.mentions("member")]

    def is_usual(field: Field) -> bool:
        uses = sum(field.name in body for body in usage.latest)
        is_a_score = any(side < set(words_in(field.name)) for side in sides)
        is_result = bool(needed) and (is_a_score or is_called(_RESULT, field))
        return field.needed or is_result or 3 * uses > len(usage.latest)

    if len(fields) <= 3 and not any(has_parts(field.type) for field in fields):
        return fields
    found = list(filter(is_usual, fields))
    if [field.type for field in found] == [NAMES]:  # The latest were fixtures, with no result.
        found += (f for f in fields if f.type == NAMES and f not in found and is_called(_RESULT, f))
    return found or fields[:1]


class Form:
    """`sent` says how many rows each list had, and which is to have one more."""

    def __init__(self, usage: Usage, draft: JsonObject, sent: Sent | None = None) -> None:
        self._usage, self._sent = usage, sent
        record, usual = usage.event.record, _usual(usage)
        self._people = [(name, name) for name in usage.people]
        controls = {
            field.name: self._field(field, f"{ROOT}.{field.name}", draft.get(field.name), top=True)
            for field in record.fields
        }
        self.date = controls.pop(DATE.name)
        shown = {field.name for field in usual} | draft.keys()
        self.usual = [control for name, control in controls.items() if name in shown]
        self.rare = [control for name, control in controls.items() if name not in shown]

    def _field(self, field: Field, path: str, value: Json, top: bool = False) -> Control:
        label, kind, default = label_of(field), field.type, stored_default(field)
        if is_ticked(field):
            return Control("box", path, label, value or (YES if default else NO))
        if top and kind == NAMES and not is_called(_ORDER, field):
            return self._chips(path, label, list(texts_in(value)))
        control = self._control(kind, path, label, value, field.needed)
        if top and kind.name == "text":
            known = (body.get(field.name) for body in self._usage.latest)
            texts = dict.fromkeys(each for each in known if isinstance(each, str))
            control = replace(control, options=[(text, text) for text in texts])
        is_short = control.shape == "choice" and len(control.options) <= _MOST_CHIPS
        if top and field.needed and is_short:
            control = replace(control, shape="one_chip")
        usual = "" if default in (None, [], ()) else cell_text(kind, default)
        return replace(control, needed=top and field.needed, usual=usual)

    def _chips(self, path: str, label: str, chosen: list[str]) -> Control:
        """Those who were chosen come first, so that their order is kept."""
        options = [(name, name) for name in dict.fromkeys([*chosen, *self._usage.people])]
        return Control("chips", path, label, chosen, options)

    def _control(self, kind: Type, path: str, label: str, value: Json, needed: bool) -> Control:
        if kind.name == "record":
            values = value if isinstance(value, dict) else {}
            parts = [self._field(f, f"{path}.{f.name}", values.get(f.name)) for f in kind.fields]
            return Control("score" if is_score(kind) else "record", path, label, parts=parts)
        if kind.name == "list":
            items = list(value) if isinstance(value, list) else []
            return self._list(kind, path, label, items, needed)
        return self._single(kind, path, label, value or "")

    def _single(self, kind: Type, path: str, label: str, value: Json) -> Control:
        options: Sequence[tuple[str, str]] = ()
        shape, hint = kind.name, ""
        if kind == MEMBER:
            options = self._people
        elif kind == YES_NO:
            shape, options = "choice", [(YES, sentence(_("yes"))), (NO, sentence(_("no")))]
        elif kind.name == "choice":
            options = [(each, sentence(words(spelled_option(kind, each)))) for each in kind.labels]
        elif kind.name == "thing":
            options = [(name, name) for name in sorted(self._usage.names.things, key=plain)]
        elif kind.name == "duration":
            hint = sentence(describe(kind))
        elif kind.flavour == "whole":
            shape = "whole"
        return Control(shape, path, label, value, options, hint=hint)

    def _rows(self, path: str, least: int) -> int:
        had = self._sent.rows(path) if self._sent else 0
        if self._sent and self._sent.text("more") == path:
            had += 1
        return min(max(had, least), MOST_ROWS)

    def _list(self, kind: Type, path: str, label: str, items: list[Json], needed: bool) -> Control:
        if kind in (NAMES, FINISHERS):
            return self._picks(kind, path, label, items)
        is_of_sides = is_score(kind.item) or kind.item == NAMES
        is_the_result = needed or bool(_RESULT.fullmatch(plain(path.rpartition(".")[2])))
        count = self._rows(path, max(len(items), 2 if is_of_sides and is_the_result else 1))
        items += [None] * (count - len(items))
        parts = [
            self._control(kind.item, f"{path}.{n}", f"{label} {n + 1}", item, False)
            for n, item in enumerate(items)
        ]
        return Control("rows", path, label, parts=parts)

    def _picks(self, kind: Type, path: str, label: str, items: list[Json]) -> Control:
        """The spare ones come into sight one at a time, as the one before is filled."""
        named = [(name, n > 0) for item in items for n, name in enumerate(texts_in(item))]
        is_order = kind == FINISHERS or path.count(".") == 1
        named += [("", False)] * (_SPARE_PLACES if is_order else _SPARE_PICKS + (not named))
        parts = [
            Control("member", f"{path}.{n}", f"{label} {n + 1}", name, self._people, is_tied=tied)
            for n, (name, tied) in enumerate(named)
        ]
        shape = "finishers" if kind == FINISHERS else "order" if is_order else "picks"
        return Control(shape, path, label, parts=parts)
