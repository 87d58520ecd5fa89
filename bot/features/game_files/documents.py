"""Changing the text of a game file while its comments, order and formulas stay as they were typed."""

import re
import tomllib
from collections.abc import Mapping, MutableMapping, Sequence
from typing import Any

import tomlkit

from bot.features.game_files import refusals
from rules.game_file.keys import ANY
from rules.game_file.mistakes import Path
from rules.game_file.schema import Schema, leaves, same_value
from rules.names import identifier

LISTS = ("results", "weapon", "ability", "condition")
NOTE = "# » "  # opens a comment of the bot's own, which is not kept
_MARK = "\x1b"
_SHORT_FOR = {"stats": "default", "counters": "max"}  # what `strength = 2` gives, in place of a table


def _key_in(table: Mapping[str, Any], typed: str) -> str | None:
    return next((key for key in table if identifier(key) == identifier(typed)), None)


def _name_of_row(row: Mapping[str, Any]) -> str:
    return str(row.get(_key_in(row, "name") or "", ""))


def _place_in(rows: Sequence[Any], typed: str) -> int | None:
    """Return the place of the row with that number or name."""
    if typed.isdecimal() and len(typed) < 4:
        return int(typed) - 1 if 0 < int(typed) <= len(rows) else None
    return next((at for at, row in enumerate(rows) if identifier(_name_of_row(row)) == identifier(typed)), None)


def _as_written(lines: list[str], rewritten: list[str], place: int) -> int:
    """Return the number that a line has in the author's text. tomlkit gathers the rows of a list that stand apart."""
    alike = [at for at, line in enumerate(lines) if [line] == rewritten[place : place + 1]]

    def agreement(at: int) -> tuple[int, int]:
        near = (
            lines[at + n : at + n + 1] == rewritten[place + n : place + n + 1] for n in range(-min(at, place, 3), 4)
        )
        return sum(near), -abs(at - place)

    return max(alike, key=agreement, default=min(place, len(lines) - 1)) + 1


def lines_of(text: str, paths: Sequence[Path]) -> list[int]:
    """Return the line of each path, or of the nearest heading above it that the text has, or else 0."""
    document, every = tomlkit.parse(text), [path for path, _ in leaves(tomllib.loads(text))]
    lines, rewritten = text.splitlines(), document.as_string().splitlines()

    def line_of(path: Path) -> int:
        if not path:
            return 0
        if (leaf := next((each for each in every if each[: len(path)] == path), None)) is None:
            heading = re.compile(rf"\s*\[.*{re.escape(str(path[-1]))}", re.IGNORECASE)
            return next((at for at, line in enumerate(lines, 1) if heading.match(line)), 0) or line_of(path[:-1])
        table: Any = document
        for key in leaf[:-1]:
            table = table[key]
        value, table[leaf[-1]] = table[leaf[-1]], _MARK
        marked = document.as_string()
        table[leaf[-1]] = value
        line = _as_written(lines, rewritten, marked.count("\n", 0, marked.find(tomlkit.item(_MARK).as_string())))
        if leaf == path or "{" in lines[line - 1]:
            return line
        return next((at for at in range(line, 0, -1) if lines[at - 1].lstrip().startswith("[")), line)

    return [line_of(path) for path in paths]


def typed_value(typed: str) -> Any:
    """Return a number, a flag, a list or a table as TOML reads it, and anything else as text."""
    try:
        (value,) = tomllib.loads(f"x = {typed.lower() if typed.lower() in ('true', 'false') else typed}").values()
    except (ValueError, RecursionError):
        return typed
    return tomlkit.value(typed) if isinstance(value, dict | list) else value if isinstance(value, int | str) else typed


def _descend(document: Any, keys: Sequence[str]) -> Any:
    """Return the table at these keys, made if need be."""
    node, above = document, ""
    for key in keys:
        if isinstance(node, list):
            if (at := _place_in(node, key)) is None:
                if key.isdecimal() and key != str(len(node) + 1):
                    raise refusals.NoSuchRow(rule=above, limit=len(node))
                row = tomlkit.table() if isinstance(node, tomlkit.items.AoT) else tomlkit.inline_table()
                row["name"] = key.replace("_", " ")
                last_resort = above == "results" and len(node) and not {"on", "when"} & {*map(identifier, node[-1])}
                node.insert(at := len(node) - bool(last_resort), row)
            node, above = node[at], key
            continue
        if (held := _key_in(node, key)) is None:
            inline = node is not document and above in _SHORT_FOR
            fresh = tomlkit.inline_table() if inline or isinstance(node, tomlkit.items.InlineTable) else tomlkit.table()
            node[held := key] = tomlkit.aot() if identifier(key) in LISTS and not inline else fresh
        elif not isinstance(node[held], dict | list):
            if above not in _SHORT_FOR:
                raise refusals.NoKeysUnder(rule=key)
            table = tomlkit.inline_table()
            table[_SHORT_FOR[above]] = node[held].unwrap() if hasattr(node[held], "unwrap") else node[held]
            node[held] = table
        node, above = node[held], identifier(key)
    return node


def _start_like_the_books(document: Any, book: Any, heading: str, name: str) -> None:
    """Give a new entry the values of the book's first, since only one key can be set at a time."""
    entries = book[identifier(heading)].unwrap()
    if _key_in(entries, name) is None and not (entry := _descend(document, (heading, name))):
        entry.update(next(iter(entries.values())))


def _require_result(rows: Any, typed: str) -> None:
    """Refuse a new result that has no test yet. It would take every miss, and may be only a misspelt name."""
    if isinstance(rows, list) and rows and not typed.isdecimal() and _place_in(rows, typed) is None:
        raise refusals.NoSuchResult(text=typed[:50], choices=[*map(_name_of_row, rows)])


def with_key(text: str, schema: Schema, rule: str, value: Any) -> str:
    """Return the text with one dotted key set. With None, the book's value comes back, or else the key goes."""
    document, book = tomlkit.parse(text), tomlkit.parse(schema.book_text)
    *above, last = keys = [key.strip().strip('"') for key in rule.split(".")]
    if not all(keys) or len(keys) > 6:
        raise refusals.NotAKey(text=rule[:100])
    if identifier(keys[0]) == "results" and "results" in book:  # a table of results is replaced whole
        if _key_in(document, "results") is None:
            document["results"] = book["results"]
        if value is None and len(keys) == 3 and (at := _place_in(_descend(document, keys[:1]), keys[1])) is not None:
            value = schema.book.keys.get(f"results.{at + 1}.{identifier(last)}")
    if value is not None and len(above) == 2 and f"{identifier(above[0])}.{ANY}.{identifier(last)}" in schema.keys.own:
        _start_like_the_books(document, book, *above)
    if len(above) == 2 and identifier(above[0]) == "results" and identifier(last) not in ("name", "on", "when"):
        _require_result(_descend(document, above[:1]), above[1])
    node = _descend(document, above)
    held = _place_in(node, last) if isinstance(node, list) else _key_in(node, last)
    if value is None:
        if held is not None:
            del node[held]
    elif isinstance(node, list):
        raise refusals.NameAField(example=f"{rule}.name")
    elif (
        held
        and isinstance(node[held], dict)
        and above
        and identifier(above[-1]) in _SHORT_FOR
        and not isinstance(value, dict)
    ):
        node[held][_SHORT_FOR[identifier(above[-1])]] = value
    else:
        node[held or last] = value
    return _tidy(document.as_string())


def name_of(text: str) -> str:
    return str(tomllib.loads(text)["name"])


def renamed(text: str, name: str) -> str:
    document = tomlkit.parse(text)
    document["name"] = name
    return document.as_string()


def _tidy(text: str) -> str:
    """Return the text with one empty line before each heading or its comments, and none at its ends."""
    spaced = re.sub(r"(?m)^([^#\n].*\n)((?:#.*\n)*\[)", r"\1\n\2", text)
    return re.sub(r"\n{3,}", "\n\n", spaced).strip() + "\n"


def _same(one: Any, other: Any) -> bool:
    first, second = ({tuple(map(str, path)): v for path, v in leaves(each)} for each in (one, other))
    return first.keys() == second.keys() and all(same_value(first[path], second[path]) for path in first)


def _strip(table: MutableMapping[str, Any], book: Mapping[str, Any]) -> None:
    for key in list(table):
        original = book.get(_key_in(book, key) or "")
        if isinstance(table[key], dict) and isinstance(original or {}, dict):
            _strip(table[key], original or {})
            if not table[key] and (original or not isinstance(table[key], tomlkit.items.InlineTable)):
                del table[key]
        elif original is not None and _same(
            table[key].unwrap() if hasattr(table[key], "unwrap") else table[key], original
        ):
            del table[key]


def only_changes(text: str, schema: Schema) -> str:
    """Return a book's text without all that the book says already: nothing, if it changes nothing."""
    text = _tidy(re.sub(f"(?m)^{NOTE}.*\n", "", text))
    document, book = tomlkit.parse(text), tomllib.loads(schema.book_text)
    _strip(document, {key: value for key, value in book.items() if key != "based_on"})
    if not document.keys() - {_key_in(document, "based_on"), _key_in(document, "name")}:
        return ""
    return _tidy(document.as_string())


def _fill(table: MutableMapping[str, Any], book: Mapping[str, Any]) -> None:
    for key, value in book.items():
        if (held := _key_in(table, key)) is None:
            table[key] = value
        elif isinstance(value, dict) and isinstance(table[held], dict):
            _fill(table[held], value)


def whole(text: str, schema: Schema, notes: Mapping[str, str]) -> str:
    """Return a book with a campaign's changes in place. `notes` has the comment above each heading."""
    document, book = tomlkit.parse(text), tomlkit.parse(schema.book_text)
    _fill(document, book)
    order = dict.fromkeys((*filter(None, (_key_in(document, key) for key in book)), *document))
    blocks = [line for line in text.partition("\n[")[0].splitlines() if line.startswith("#")]
    for key in sorted(order, key=lambda key: isinstance(document[key], dict | list)):
        block, comment = tomlkit.dumps({key: document.item(key)}).strip(), notes.get(identifier(key))
        # A list that was written inline would fall under the heading before it.
        if not block.startswith("[") and isinstance(document[key], dict | list):
            block = tomlkit.dumps({key: document[key].unwrap()}).strip()
        blocks.append(f"\n{NOTE}{comment}\n{block}" if comment else block)
    return _tidy("\n".join(blocks) + "\n")
