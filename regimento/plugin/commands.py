"""For a plugin's commands, so that they print and write as the built-in ones do."""

from regimento.cli.common import AsJson, say, show_json
from regimento.support.shell import shell_word
from regimento.support.writing import create

__all__ = ["AsJson", "create", "say", "shell_word", "show_json"]
