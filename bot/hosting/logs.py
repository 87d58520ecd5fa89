"""Logs that a host can paste anywhere.

An exception's text quotes whatever it choked on: a hidden unit's name, a sheet, a row. So an exception is
logged as its type, its codes and its stack, and any other object as its type alone.
"""

import copy
import logging
import os
import re
import sys
import traceback
import warnings
from collections.abc import Iterable, Iterator

FORMAT = "%(asctime)s %(levelname)s %(name)s: %(message)s"
CODES = ("status", "code", "sqlite_errorname", "sqlstate")
_INTERACTION_TOKEN = re.compile(r"(/(?:webhooks|interactions)/\d+/)[^/\s?]+")
log = logging.getLogger("bot")


def summary(error: BaseException) -> str:
    """Return the error's type and codes, without its message, which may hold a secret."""
    facts = [
        f"{name} {value}"
        for name in CODES
        if isinstance(value := getattr(error, name, None), int) or (value and name.startswith("sql"))
    ]
    if isinstance(error, OSError) and error.errno and error.errno > 0:
        facts.append(os.strerror(error.errno))
    kind = f"{type(error).__module__}.{type(error).__qualname__}".removeprefix("builtins.")
    return f"{kind} ({', '.join(facts)})" if facts else kind


def _traceback_lines(error: BaseException, seen: set[int]) -> Iterator[str]:
    seen.add(id(error))
    cause = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
    for earlier in (cause, *(error.exceptions if isinstance(error, BaseExceptionGroup) else ())):
        if earlier is not None and id(earlier) not in seen:
            yield from _traceback_lines(earlier, seen)
            yield "which led to:\n"
    yield "Traceback (most recent call last):\n"
    yield from traceback.format_tb(error.__traceback__)
    yield summary(error) + "\n"


def safe_traceback(error: BaseException) -> str:
    """Return a traceback, with each exception's summary in place of its text."""
    return "".join(_traceback_lines(error, set())).rstrip()


def _redacted(value: object) -> object:
    if isinstance(value, BaseException):
        return summary(value)
    return value if isinstance(value, str | int | float | os.PathLike | None) else f"<{type(value).__name__}>"


class RedactingFormatter(logging.Formatter):
    def __init__(self, secrets: Iterable[str] = ()) -> None:
        super().__init__(FORMAT)
        self._secrets = [secret for secret in secrets if secret]

    def format(self, record: logging.LogRecord) -> str:
        """Return the log line with secrets hidden, exceptions without their text, and other objects as their type."""
        record, error = copy.copy(record), record.exc_info and record.exc_info[1]
        record.msg, record.exc_info = _redacted(record.msg), None
        if isinstance(record.args, tuple):
            record.args = tuple(map(_redacted, record.args))
        elif record.args:
            named = "%(" in str(record.msg)
            record.args = {key: _redacted(value) for key, value in record.args.items()} if named else ("<dict>",)
        if record.name == "asyncio":  # it goes on to print the task or callback, with its arguments and exception
            record.msg, record.args = re.split(r"[\n(<]", record.getMessage())[0], None
        record.exc_text = safe_traceback(error) if error else None
        line = _INTERACTION_TOKEN.sub(r"\1[hidden]", super().format(record))
        for secret in self._secrets:
            line = line.replace(secret, "[hidden]")
        return line


def configure(*secrets: str) -> None:
    """Send all of the process's logs, warnings and crashes through `RedactingFormatter` to stderr."""
    handler = logging.StreamHandler()
    handler.setFormatter(RedactingFormatter(secrets))
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    for name in ("bot", "discord.gateway"):
        logging.getLogger(name).setLevel(logging.INFO)
    # pydantic's warnings quote the value at fault.
    warnings.showwarning = lambda _, kind, file, line, *__: log.warning("%s at %s:%s", kind.__name__, file, line)
    sys.excepthook = lambda _, error, __: log.critical("Stopped by an unexpected error", exc_info=error)
