"""Which words of the vocabulary a chain of files takes for names of its own.

A word that came after the first release must not change what a file meant before it. So it gives
way to any declaration of its name. A setting is meant to be declared, and gives way only to text
that was stored before it, or that does not fit it.
"""

from collections.abc import Iterable, Iterator, Sequence

from regimento.core.language.check.declarations import options_in
from regimento.core.language.vocabulary import Setting, Word
from regimento.grammar import tree


def taken(files: Sequence[tree.File], words: Iterable[Word]) -> list[Word]:
    newer = [word for word in words if word.since > 1]
    names = [(file.source.language, set(_declared(file.statements))) for file in files if newer]
    return [
        word
        for word in newer
        if any(
            word.keys & declared and (language < word.since or not isinstance(word, Setting))
            for language, declared in names
        )
    ]


def suspects(files: Sequence[tree.File], words: Iterable[Word]) -> Iterator[Sequence[Word]]:
    """The newer settings that the files declare, and that may not fit: each alone, then all."""
    declared = {name for file in files for name in _declared(file.statements)}
    newer = (word for word in words if isinstance(word, Setting) and word.since > 1)
    answered = [setting for setting in newer if setting.keys & declared]
    yield from ([setting] for setting in answered)
    if len(answered) > 1:
        yield answered


def is_out_of_reach(files: Sequence[tree.File], name: tree.Name, words: Iterable[Word]) -> bool:
    """Whether this is a shipped ruleset's use of a newer word, which no later file takes over."""
    source = name.place.source
    if not any(word.since > 1 for word in words) or ".rules" in source.name.lower():
        return False
    for file in files:
        if name.key in _declared(file.statements):
            return False
        if file.source.holds(name.place):
            break
    return True


def _declared(statements: Iterable[tree.Statement]) -> Iterator[str]:
    for node in statements:
        match node:
            case tree.Declaration(name):
                yield name.key
                yield from (option.key for option in options_in(node))
            case tree.Emit(target):
                yield (target.name if isinstance(target, tree.Call) else target).key
            case tree.Spellings(pairs=pairs):
                yield from (pair.spelled.key for pair in pairs)
        yield from _declared(node.body)
