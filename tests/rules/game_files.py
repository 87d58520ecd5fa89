"""Fights in a game that is written on the spot."""

from dataclasses import replace
from functools import cache

import pytest

from rules import commands as c
from rules.encounter.zones import Zone
from rules.game_file.mistakes import BadGameFileError
from rules.game_file.sections import dotted
from rules.homebrew.game import HOMEBREW
from rules.homebrew.sheet import SCHEMA, Character
from rules.odds import odds
from tests.rules.table import ANA, Table, fitted


@cache
def game_of(text):
    return HOMEBREW.under("own:1", SCHEMA.load(text))


def mistakes_in(text, schema=SCHEMA):
    """The key and the code of each."""
    with pytest.raises(BadGameFileError) as caught:
        schema.load(text)
    return [(dotted(path), cause.code) for path, cause in caught.value.mistakes]


def character(game, name, *gear, owner=None, **stats):
    return replace(fitted(game.new_sheet(Character, {"name": name, **stats}), *gear), owner=owner)


def lobby(text, ours=(), theirs=(), *, gear=(), their_gear=(), **switches):
    """Ana's Kit and the GM's Ogre, each with these stats."""
    game = game_of(text)
    kit, ogre = (
        character(game, "Kit", *gear, owner=ANA, **dict(ours)),
        character(game, "Ogre", *their_gear, **dict(theirs)),
    )
    return Table(game, kit, ogre, **switches)


def bout(text, ours=(), theirs=(), *faces, **options):
    """Round 1, after any dice for initiative."""
    table = lobby(text, ours, theirs, **options)
    table.do(c.Begin(), *faces)
    return table


def chances(table, name="Kit", target="Ogre", **options):
    return odds(table.game, table.state, table.command(c.Attack, name, target, **options), table.settings)


def in_zones(table, *, cover=0, apart=False):
    """Begin the fight with everyone in one zone, or with Kit in another."""
    zones = (Zone(name="Yard", next_to=("Wall",)), Zone(name="Wall", next_to=("Yard",), cover=cover))
    units = (replace(u, place="Yard" if apart and u.name == "Kit" else "Wall") for u in table.state.units)
    table.state = replace(table.state, zones=zones, units=tuple(units))
    table.do(c.Begin())
    return table
