"""A program as Python functions, and the way back from a failure in them to the rule's line."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from regimento.core.language import runtime
from regimento.core.language.generate import Generator, Names, as_tuple
from regimento.core.language.program import Program
from regimento.core.language.typed import Act, Effect, EventRules, Expr, Objection, Site, Var
from regimento.core.language.vocabulary import Setting, words_of
from regimento.grammar.diagnostics import RulesError, mistake
from regimento.grammar.syntax import Place
from regimento.support.i18n import _

Function = Callable[..., Any]
AFTER = "after "


class Scratch:
    """Works out constants for the checker. One budget serves the whole file."""

    def __init__(self) -> None:
        self.fuel = runtime.BUDGET
        self.memo: dict[object, Any] = {}
        self._code = _Functions(Generator())

    def evaluate(self, expr: Expr) -> Any:
        return self._code.function(expr)(self)


class _Functions:
    def __init__(self, writer: Generator) -> None:
        self.writer = writer
        self._places: dict[str, list[Place | None]] = {}
        self.source = ""

    def load(self) -> dict[str, Any]:
        """Compile what has been written since the last time, and return all that is defined."""
        lines, self.writer.finished = self.writer.finished, []
        source = "".join(f"{' ' * indent}{text}\n" for indent, text, _place in lines)
        name = f"<rules {len(self._places)}>"
        self._places[name] = [place for _indent, _text, place in lines]
        self.source += source
        try:
            exec(compile(source, name, "exec"), self.writer.globals)
        except (SyntaxError, RecursionError, MemoryError) as error:
            places = self._places[name]
            near = places[(getattr(error, "lineno", 1) or 1) - 1 :] + places
            place = next(place for place in near if place)
            raise mistake(place, _("this is nested too deeply to work out")) from error
        return self.writer.globals

    def function(self, expr: Expr, variables: Sequence[Var] = ()) -> Function:
        """A function of the state and the variables that gives the expression."""
        name = self.writer.returning(expr, variables)
        function: Function = self.load()[name]
        return function

    def procedure(self, acts: Sequence[Act], variables: Sequence[Var] = ()) -> Function:
        """A function of the state, a list and the variables that adds the effects to the list."""
        writer = self.writer
        name, names = writer.fresh("f"), writer.names(variables)
        with writer.function(name, ["out", *names.values()]):
            writer.actions(acts, names)
        function: Function = self.load()[name]
        return function

    def explain(self, error: Exception) -> RulesError | None:
        """The error as one at the innermost line of rule text that was running, if any was."""
        place, frames = None, error.__traceback__
        while frames:
            frame = frames.tb_frame
            if frame.f_globals is self.writer.globals:
                place = self._places[frame.f_code.co_filename][frames.tb_lineno - 1] or place
            frames = frames.tb_next
        return mistake(place, str(error)) if place else None


class TableCode(NamedTuple):
    subjects: Function
    columns: list[Function]  # of the state and a subject
    criteria: list[Function]  # of those, and the subjects still tied


class Code(_Functions):
    def __init__(self, program: Program, writer: Generator) -> None:
        super().__init__(writer)
        self.program, self.tracing = program, writer.tracing
        self.resets = {
            period: [key for key, keep in program.keeps.items() if keep.each == period]
            for period in program.domain.periods
        }
        self._tables: dict[str, TableCode] = {}
        self._titles: dict[str, Function] = {}
        settings = {n: writer.returning(s.body, s.parameters) for n, s in program.settings.items()}
        handlers: dict[str, str] = {}
        for key, event in program.events.items():
            handlers |= self._write_event(key, event)
        defined = self.load()
        self.handlers: dict[str, Function] = {key: defined[name] for key, name in handlers.items()}
        self.settings: dict[str, Function] = {
            word.name: defined[settings[word.name]]
            if word.name in settings
            else _giving(word.default)
            for word in words_of(Setting, program.domain.words)
        }

    def table(self, key: str) -> TableCode:
        if key not in self._tables:
            table = self.program.tables[key]
            self._tables[key] = TableCode(
                self.function(table.subjects),
                [self.function(column.value, [table.subject]) for column in table.columns],
                [self.function(c.value, [table.subject, table.tied]) for c in table.criteria],
            )
        return self._tables[key]

    def title(self, key: str) -> Function:
        if key not in self._titles:
            self._titles[key] = self.function(self.program.titles[key].holders)
        return self._titles[key]

    def _write_event(self, key: str, event: EventRules) -> dict[str, str]:
        writer, written = self.writer, {}
        names = writer.names([*event.parameters, *event.verdicts.values()])
        if event.after:
            written[AFTER + key] = writer.fresh("f")
            with writer.function(written[AFTER + key], ["out", *names.values()]):
                write_rules(writer, event.after, names)
        if not event.is_move and (event.on or event.after or event.forbids or event.denials):
            written[key] = writer.fresh("f")
            with writer.function(written[key], ["out", *(names[v] for v in event.parameters)]):
                for rule in event.forbids:
                    write_objection(writer, rule, names, "s.refusals.append({})")
                if event.forbids:
                    writer.line("if s.refusals: s.refuse()")
                for verdict in event.verdicts.values():
                    writer.line(f"{names[verdict]} = True")
                for rule in event.denials:
                    verdict = event.verdicts[rule.site.target]
                    write_objection(
                        writer, rule, names, f"{names[verdict]} = False; s.denials.append({{}})"
                    )
                write_wave(writer, key, event, names)
        return written


def _giving(value: Any) -> Function:
    return lambda state, *arguments: value(*arguments) if callable(value) else value


def write_rules(writer: Generator, rules: Sequence[Act], names: Names) -> None:
    for rule in rules:
        writer.trace("s.tracer.steps = []")
        writer.actions([rule], names)


def write_wave(writer: Generator, key: str, event: EventRules, names: Names) -> None:
    write_rules(writer, event.on, names)
    if event.after:
        site = Site(event.citation, event.after[0].condition.place, Effect.RAISE, AFTER + key)
        writer.line(f"out.append(({writer.constant(site)}, (), {as_tuple(list(names.values()))}))")


def write_objection(writer: Generator, rule: Objection, names: Names, outcome: str) -> None:
    """Write a `forbid` or a `deny`. `outcome` is a line with a slot for its site and reason."""
    if rule.condition.constant is False:
        return
    writer.trace("s.tracer.steps = []")
    with writer.block(f"if {writer.value(rule.condition, names)}"):
        site, reason = writer.constant(rule.site), writer.wording(rule.reason, names)
        writer.trace(f"s.tracer.fire({site}, (), {reason})")
        writer.line(outcome.format(f"({site}, {reason})"))
