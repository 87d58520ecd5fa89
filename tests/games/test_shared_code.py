"""Shared source names nothing that belongs to one game."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
THEIR_OWN = ("rules/cybersuit/", "rules/ronde/", "rules/shields.py", "bot/games/", "bot/demo/")
STORED_NAMES = ("bot/storage/upgrades.py", "bot/storage/migrations/")
THINGS = "mba shield wing fighter bomber cannon hull craft hack feat armour pilot suit ship cybersuit ronde manoeuvre"
THINGS += " defense"
NAMED = re.compile(rf'(?<![a-z])(?:{"|".join(THINGS.split())})s?(?![a-z])|"(?:task|weight)"')  # fonts have a weight
EXCEPTIONS = {
    ("bot/client.py", "shield"),  # asyncio's
    ("bot/features/campaigns/service.py", "armour"),  # a setting's name may be typed as `armor`
    ("bot/storage/text_fields.py", "armour"),  # a stored fact
    ("rules/switches.py", "cybersuit"),  # two settings are named after the book that has their turn structure
    ("rules/switches.py", "ronde"),
    ("bot/narration/workings.py", "defense"),  # the other spelling of a roll's name
    ("rules/game_file/__init__.py", "defense"),
    ("rules/conditions.py", "mba"),  # a released field of the export
}


def things_in(source):
    return set(NAMED.findall(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", source).lower()))


def test_a_thing_is_found_in_any_kind_of_name():
    assert things_in("class SetShield: max_hull = WINGS  # drawing, ownership") == {"shield", "hull", "wings"}


def test_shared_source_names_no_games_things():
    paths = (path.relative_to(ROOT).as_posix() for top in ("bot", "rules") for path in (ROOT / top).rglob("*.py"))
    shared = (path for path in paths if not path.startswith(THEIR_OWN + STORED_NAMES))
    assert {(path, thing) for path in shared for thing in things_in((ROOT / path).read_text("utf-8"))} == EXCEPTIONS
