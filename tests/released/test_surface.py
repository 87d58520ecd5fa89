"""What people and programs build on: it may grow, but nothing in it may go or change."""

import json
from pathlib import Path

import pytest
from discord import AppCommandType, app_commands

from bot import reference
from bot.config import Config
from bot.discord_io.command_sync import CommandTranslator
from bot.text.settings import ChoiceSetting

SNAPSHOT = Path(__file__).parent / "surface.txt"


def surface(bot):
    facts = {f"button {verb}" for verb in bot.clicks.routes} | {f"setting {name}" for name in bot.games.settings}
    choices = {name: each.switch.values for name, each in bot.games.settings.items() if isinstance(each, ChoiceSetting)}
    facts |= {f"setting {name} = {value}" for name, values in choices.items() for value in values}
    facts |= {f"config {section}.{key}" for section, keys in Config().model_dump().items() for key in keys}
    facts |= {f"menu {menu.name}" for menu in bot.tree.get_commands(type=AppCommandType.message)}
    for command in (command for command in bot.tree.walk_commands() if isinstance(command, app_commands.Command)):
        required = " ".join(option.display_name for option in command.parameters if option.required)
        facts.add(f"/{command.qualified_name} needs [{required}]")
        for option in command.parameters:
            facts.add(f"/{command.qualified_name} {option.display_name}: {option.type.name}")
            facts |= {f"/{command.qualified_name} {option.display_name} = {choice.value}" for choice in option.choices}
    return facts


def test_nothing_released_is_removed_or_renamed(simcord_bot):
    assert set(SNAPSHOT.read_text().splitlines()) - surface(simcord_bot) == set()


async def test_choices_that_became_suggestions_are_still_offered(table):
    await table.ronde(begin=False)
    assert {"cybersuit", "ronde"} <= set(await table.gm.suggestions("init start", "system"))
    assert {"poor", "average", "good", "exceptional"} <= set(await table.gm.suggestions("sheet armour", "quality"))
    assert {"power", "mobility", "defense", "scanner", "dexterity"} <= set(
        await table.gm.suggestions("action task", "check")
    )


def test_whatever_is_added_joins_the_snapshot(simcord_bot):
    new = sorted(surface(simcord_bot) - set(SNAPSHOT.read_text().splitlines()))
    if new:
        pytest.fail("\n".join([f"Add these lines to {SNAPSHOT}:", *new]), pytrace=False)


@pytest.mark.parametrize("name", reference.pages())
def test_generated_pages_are_current(name):
    assert (reference.DOCS / name).read_text(encoding="utf-8") == reference.pages()[name], "run `make docs`"


def longest_size(node):
    """Checks Discord's limits on the way, and returns the characters that count towards a command's 8,000."""
    size = 0
    for key in ("name", "description"):
        texts = [node.get(key, ""), *node.get(f"{key}_localizations", {}).values()]
        assert max(map(len, texts)) <= 100, texts
        size += max(map(len, texts))
    if "description" in node:
        assert len(node["name"]) <= 32
        assert set(node["description_localizations"]) == {"fr", "pt-BR"}
    options, choices = node.get("options", []), node.get("choices", [])
    assert max(len(options), len(choices)) <= 25
    assert not (choices and node.get("autocomplete"))
    required = [option.get("required", False) for option in options]
    assert required == sorted(required, reverse=True)
    return size + len(str(node.get("value", ""))) + sum(map(longest_size, [*options, *choices]))


async def test_the_commands_fit_discords_limits_in_every_language(table):
    tree = table.bot.tree
    payloads = [
        await command.get_translated_payload(tree, CommandTranslator(table.bot.games.languages))
        for command in tree.get_commands()
    ]
    assert 20 < len(payloads) <= 100
    for payload in json.loads(json.dumps(payloads)):
        assert longest_size(payload) <= 8000
        assert payload["contexts"] == [0]
