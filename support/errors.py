"""The errors that a person can act on. Anything else that escapes is a bug."""

import errno

from regimento.support.i18n import N_, _

# The system words its errors in English, whatever the reader's language.
_SYSTEM_CAUSES = {
    errno.EACCES: N_("Permission denied"),
    errno.EBUSY: N_("Another program has it open; close it there, and try again"),
    errno.EEXIST: N_("File exists"),
    errno.EISDIR: N_("Is a directory"),
    errno.ENAMETOOLONG: N_("File name too long"),
    errno.ENOENT: N_("No such file or directory"),
    errno.ENOSPC: N_("No space left on device"),
    errno.ENOTDIR: N_("Not a directory"),
    errno.EPERM: N_("Operation not permitted"),
    errno.EROFS: N_("Read-only file system"),
}


def system_cause(error: Exception) -> str:
    """Why the system refused, without the name of the file."""
    if known := _SYSTEM_CAUSES.get(getattr(error, "errno", 0)):
        return _(known)
    return str(getattr(error, "strerror", None) or error)


class RegimentoError(Exception):
    """Bad input or a refusal. `str(error)` is the whole message, ready to show."""


class Unknown(RegimentoError):
    """What was asked for by its name or number does not exist."""


class OutOfDate(RegimentoError):
    """An answer to something that has since changed. Nothing has been done."""


class InputError(RegimentoError):
    """A file that cannot be used, with its line when there is one."""

    def __init__(self, file: object, cause: str, line: int | None = None) -> None:
        super().__init__(file, cause, line)
        self.file, self.cause, self.line = str(file), cause, line

    def __str__(self) -> str:
        place = self.file if self.line is None else f"{self.file}:{self.line}"
        return f"{place}: {self.cause}"


class PluginError(RegimentoError):
    """A plugin that failed to load, or failed as it ran."""

    def __init__(self, plugin: str, cause: str) -> None:
        super().__init__(plugin, cause)
        self.plugin, self.cause = plugin, cause

    def __str__(self) -> str:
        message = _("the plugin {plugin} is broken: {cause}")
        return message.format(plugin=self.plugin, cause=self.cause)


def describe(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}"
