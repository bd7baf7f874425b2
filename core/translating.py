"""What is stale or missing in the translations beside the last file of some rules."""

from regimento.core.language.regulation import cite
from regimento.core.rules import Rules
from regimento.grammar import tree
from regimento.grammar.citations import provisions_in
from regimento.grammar.diagnostics import Diagnostic, did_you_mean
from regimento.grammar.files import parse_translations
from regimento.grammar.translations import passages
from regimento.support.i18n import _


def stale(rules: Rules) -> list[Diagnostic]:
    """Translations of what the rules do not say, or no longer say."""
    file = rules.regulation.files[-1]
    if not file.source.translations:
        return []
    translations = parse_translations(file.source)[0]
    current = {passage.key: passage for passage in passages(file) if passage.original}
    known = {passage.key for passage in passages(translations)}
    found = []
    for passage in passages(translations):
        if passage.key not in current:
            where = cite(passage.citation) if passage.citation else _("the opening")
            message = _("this translation is stale: these are not the words of {where}")
            untranslated = (key for key in current if key not in known)
            rivals = [current[key] for key in untranslated if key[:2] == passage.key[:2]]
            hint = _("Remove it, or move it under the heading where the words now stand.")
            if rivals:
                hint = _("Copy the words from {place}, and bring the translation up to date.")
                hint = hint.format(place=rivals[0].place)
            found.append(Diagnostic(passage.place, message.format(where=where), hint))
    return [*found, *_stale_names(rules, translations)]


def _stale_names(rules: Rules, translations: tree.File) -> list[Diagnostic]:
    nodes = (node for item in rules.regulation.items() for node in item.node.walk())
    names = {node.key: node.text for node in nodes if isinstance(node, tree.Caption)}
    cited = {part[0] for part in provisions_in(rules.regulation.files[-1].statements)}
    found = []
    for citation, _heading, lines in provisions_in(translations.statements):
        for line in (line for line in lines if isinstance(line, tree.Spellings)):
            if citation not in cited:
                message = _("this translation is stale: the file has no heading for {article}")
                found.append(Diagnostic(line.place, message.format(article=cite(citation))))
            for name in (pair.name for pair in line.pairs if pair.name.key not in names):
                message = _("this translation is stale: the rules have no name {name}")
                hint = did_you_mean(name.text, names.values())
                found.append(Diagnostic(name.place, message.format(name=name.text), hint))
    return found


def missing(rules: Rules) -> list[Diagnostic]:
    """What lacks a language that the translations have. Names need no second spelling."""
    file = rules.regulation.files[-1]
    if not file.source.translations:
        return []
    translations = passages(parse_translations(file.source)[0])
    languages = {words.language for passage in translations for words in passage.translated}
    return [
        Diagnostic(passage.place, _("this has no translation into {language}").format(language=tag))
        for passage in passages(file)
        if not passage.is_value
        for tag in sorted(map(str, languages - {words.language for words in passage.translated}))
    ]
