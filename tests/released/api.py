"""The public names of `rules`, and `bot.create_bot`: how to note them, and what would break a caller."""

import ast
import dataclasses
import dis
import importlib
import inspect
import json
import pkgutil
import re
from inspect import Parameter

import rules
from bot import create_bot

POSITIONAL = ("positional_only", "positional_or_keyword")
NAMED = ("positional_or_keyword", "keyword_only")
VARIADIC = ("var_positional", "var_keyword")
MISSING = object()


def _own_names(statements):
    """What a module defines, as opposed to what it imports."""
    for node in statements:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            for target in getattr(node, "targets", None) or [node.target]:
                yield from (name.id for name in ast.walk(target) if isinstance(name, ast.Name))
        elif isinstance(node, ast.If):
            yield from _own_names([*node.body, *node.orelse])


def _default_of(field):
    return field.default if field.default_factory is dataclasses.MISSING else field.default_factory()


def _shown(value):
    """The same on every run, and whatever fields a dataclass gains."""
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        given = (f for f in dataclasses.fields(value) if getattr(value, f.name) != _default_of(f))
        return f"{type(value).__name__}({', '.join(f'{f.name}={_shown(getattr(value, f.name))}' for f in given)})"
    return re.sub(r" at 0x\w+", "", repr(value))


def _parameters(function, skip=0):
    """Each is `[name, kind]`, or `[name, kind, default]`."""
    fields = {f.name: f for f in dataclasses.fields(function)} if dataclasses.is_dataclass(function) else {}
    found = []
    for name, parameter in list(inspect.signature(function).parameters.items())[skip:]:
        default = _default_of(fields[name]) if repr(parameter.default) == "<factory>" else parameter.default
        found.append([name, parameter.kind.name.lower(), *([] if default is Parameter.empty else [_shown(default)])])
    return found


def _attributes(cls):
    """Those that only an instance has: fields, and whatever `__init__` sets."""
    names = set()
    for base in cls.__mro__:
        names |= set(inspect.get_annotations(base))
        if inspect.isfunction(init := vars(base).get("__init__")):
            names |= {step.argval for step in dis.get_instructions(init) if step.opname == "STORE_ATTR"}
    return names


def _owed(cls):
    """What a subclass, or the implementer of a protocol, has to write."""
    asked = vars(cls) if vars(cls).get("_is_protocol") else ()
    return sorted({*getattr(cls, "__abstractmethods__", ()), *(name for name in asked if name[0] != "_")})


def _describe(thing):
    if inspect.isclass(thing):
        bases = [f"{base.__module__}:{base.__name__}" for base in thing.__mro__[1:-1]]
        facts = {"is": "class", "bases": bases, "abstract": _owed(thing)}
        return facts if vars(thing).get("_is_protocol") else facts | {"parameters": _parameters(thing)}
    return {"is": "function", "parameters": _parameters(thing)} if callable(thing) else {"is": "value"}


def _describe_member(cls, name):
    member = inspect.getattr_static(cls, name, MISSING)
    if isinstance(member, classmethod | staticmethod):
        return {"is": "class method", "parameters": _parameters(getattr(cls, name))}
    if inspect.isfunction(member):
        return {"is": "method", "parameters": _parameters(member, skip=1)}
    if member is MISSING:
        return {"is": "attribute"} if name in _attributes(cls) else None
    fields = [field.name for field in dataclasses.fields(cls)] if dataclasses.is_dataclass(cls) else ()
    return {"is": "attribute" if isinstance(member, property) or name in fields else "class attribute"}


def _members(cls):
    """Inherited ones too, which a later override could break; and special methods that were written by hand."""
    package = cls.__module__.partition(".")[0]
    for base in (base for base in cls.__mro__ if base.__module__.partition(".")[0] == package):
        yield from (name for name in (*vars(base), *_attributes(base)) if name[0] != "_")
        for name, member in vars(base).items():
            written = inspect.isfunction(member) and member.__code__.co_filename == inspect.getfile(base)
            if written and name.startswith("__") and name not in ("__init__", "__post_init__"):
                yield name


def of_module(module):
    found = {}
    for name in _own_names(ast.parse(inspect.getsource(module)).body):
        if name[0] != "_":
            thing, path = getattr(module, name), f"{module.__name__}:{name}"
            defined = inspect.isfunction(thing) or (inspect.isclass(thing) and thing.__module__ == module.__name__)
            found[path] = _describe(thing) if defined else {"is": "value"}
            if defined and inspect.isclass(thing):
                found |= {f"{path}.{member}": _describe_member(thing, member) for member in _members(thing)}
    return found


def write(path):
    found = {"bot:create_bot": _describe(create_bot)}
    for module in pkgutil.walk_packages(rules.__path__, "rules."):
        found |= of_module(importlib.import_module(module.name))
    lines = (f"{json.dumps(name)}: {json.dumps(found[name])}" for name in sorted(found))
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


def _find(path):
    module, _, name = path.partition(":")
    try:
        return getattr(importlib.import_module(module), name, MISSING)
    except ModuleNotFoundError:
        return MISSING


def _broken_calls(old, new):
    by_name = {parameter[0]: parameter for parameter in new if parameter[1] in NAMED}
    by_place = [parameter for parameter in new if parameter[1] in POSITIONAL]
    kept = []
    for place, (name, kind, *default) in enumerate(old):
        if kind in VARIADIC:
            now = next((parameter for parameter in new if parameter[1] == kind), None)
        else:
            now = by_name.get(name) if kind in NAMED else next(iter(by_place[place:]), None)
        kept.append(now)
        if now is None:
            yield f"no longer takes {name}"
        elif kind in POSITIONAL and by_place[place : place + 1] != [now]:
            yield f"takes {name} in another place"
        elif default and now[2:] != default:
            yield f"changed the default of {name} from {default[0]}"
    gathers = any(kind == "var_positional" for _, kind, *_ in old)
    for name, kind, *default in (parameter for parameter in new if parameter not in kept):
        if not default and kind not in VARIADIC:
            yield f"now requires {name}"
        elif gathers and kind in POSITIONAL:
            yield f"takes {name} out of its other arguments"


def _breaks(path, old):
    module, _, name = path.partition(":")
    owner, _, member = name.partition(".")
    thing = _find(f"{module}:{owner}")
    if thing is MISSING or (member and not (inspect.isclass(thing) and _describe_member(thing, member))):
        yield "is gone"
        return
    if old["is"] == "value":
        return
    new = _describe_member(thing, member) if member else _describe(thing)
    widened = {("attribute", "class attribute"), ("method", "class method"), ("function", "class")}
    if old["is"] != new["is"] and (old["is"], new["is"]) not in widened:
        yield f"went from {old['is']} to {new['is']}"
        return
    if "parameters" in old:
        yield from _broken_calls(old["parameters"], new["parameters"])
    if old["is"] == "class":
        yield from (f"lost its base {base}" for base in old["bases"] if _find(base) not in thing.__mro__)
        yield from (f"has a new abstract method {name}" for name in new["abstract"] if name not in old["abstract"])


def breaks(snapshot):
    return [f"{path} {problem}" for path, old in snapshot.items() for problem in _breaks(path, old)]
