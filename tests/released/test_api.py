"""The names that a release showed to the author of a separate game still work as they did."""

import importlib.util
import json
import re
import sys
from functools import cache
from pathlib import Path

import pytest

from tests.released import api

SAMPLE = """
from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Protocol

LIMIT = 3
def roll(sides: int, times=1, *, bonus=0): ...

class Dice(Protocol):
    def throw(self): ...

class Base(ABC):
    watched = True
    def __init__(self): self.faces = []
    def begin(self, now): ...

class Game(Base):
    def end(self): ...
    @property
    def title(self): ...

@dataclass
class Unit:
    name: str
    crew: dict = field(default_factory=dict)
"""
HOMONYMS = {"rules.actions:work"}  # the docs have these words, but as the names of other things


@cache
def shown_names():
    root = Path(__file__).parents[2]
    pages = [root / "docs" / "adding-a-game.md", *(root / "examples").rglob("*.py")]
    return {word for page in pages for word in re.findall(r"\w+", page.read_text(encoding="utf-8"))}


@pytest.mark.parametrize("path", sorted(Path(__file__).parent.glob("*/api.json")), ids=lambda path: path.parent.name)
def test_nothing_released_would_break_its_caller(path):
    snapshot = json.loads(path.read_text(encoding="utf-8"))
    promised = {name: facts for name, facts in snapshot.items() if set(re.split(r"\W", name)[1:]) <= shown_names()}
    assert {"bot:create_bot", "rules.game:Game.waiting", "rules.encounter:Unit.able"} <= promised.keys()
    assert api.breaks({name: promised[name] for name in promised.keys() - HOMONYMS}) == []


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("LIMIT = 3", "LIMIT = 4\nMORE = 5", None),
        ("LIMIT = 3", "from errno import EPERM as LIMIT", None),
        ("sides: int", "sides: float", None),
        ("times=1, *,", "times=1, keep=0, *, low=False,", None),
        ("times=1, *,", "times=1,", None),
        ("class Game(Base):\n    def end(self): ...", "    def end(self): ...\nclass Game(Base):", None),
        ("default_factory=dict)", "default_factory=dict)\n    hp: int = 0", None),
        ("LIMIT = 3", "", "LIMIT is gone"),
        ("watched = True", "", "Base.watched is gone"),
        ("self.faces", "self.rolls", "Base.faces is gone"),
        ("sides: int", "faces: int", "roll no longer takes sides"),
        (", *, bonus=0", "", "roll no longer takes bonus"),
        ("times=1,", "keep=0, times=1,", "roll takes times in another place"),
        ("times=1, *,", "*, times=1,", "roll takes times in another place"),
        ("times=1", "times", "roll changed the default of times from 1"),
        ("bonus=0", "bonus=1", "roll changed the default of bonus from 0"),
        ("bonus=0", "bonus=0, keep", "roll now requires keep"),
        ("default_factory=dict", "default_factory=list", "Unit changed the default of crew from {}"),
        ("name: str", "label: str", "Unit.name is gone"),
        ("    @property\n", "", "Game.title went from attribute to method"),
        ("def end(self)", "def begin(self): ...\n    def end(self)", "Game.begin no longer takes now"),
        ("Game(Base)", "Game", "Game lost its base sample:Base"),
        ("    def begin", "    @abstractmethod\n    def begin", "Base has a new abstract method begin"),
        ("def throw(self)", "def seed(self): ...\n    def throw(self)", "Dice has a new abstract method seed"),
    ],
)
def test_the_check_bites_only_on_what_breaks(tmp_path, monkeypatch, old, new, problem):
    def load(file, source):
        (tmp_path / file).write_text(source)
        spec = importlib.util.spec_from_file_location("sample", tmp_path / file)
        monkeypatch.setitem(sys.modules, "sample", module := importlib.util.module_from_spec(spec))
        spec.loader.exec_module(module)
        return module

    snapshot = api.of_module(load("before.py", SAMPLE))
    assert old in SAMPLE
    load("after.py", SAMPLE.replace(old, new))
    found = api.breaks(snapshot)
    assert f"sample:{problem}" in found if problem else found == []
