"""Every slash command in the docs exists as it is named, and is accepted if it comes with values."""

import re

import pytest

from bot.reference import commands
from tests.docs.pages import PAGES, language_of, slash_commands
from tests.table import GAMES

OPTIONS = {c.qualified_name: {p.display_name: p for p in getattr(c, "parameters", ())} for c in commands(GAMES)}
RUN_ELSEWHERE = PAGES["docs/recipes.md"].splitlines()  # its blocks, by tests/features/actions/test_abilities.py
UNDERSTOOD = {"unit": "Aegis"}  # where a page quotes only the option that matters


@pytest.fixture
def database_settings(database_settings):
    """A host who lets the bot read messages, as the pages on ordinary messages assume."""
    return database_settings + "[discord]\nread_messages = true\n"


def parts(line):
    """The command, and the options named, each with its value or None. `/a b [c] d:` names two with none."""
    head, *pairs = re.split(r" ([a-z][a-z_-]*):", line.removeprefix("/"))
    words = head.replace("[", "").replace("]", "").split()
    length = 2 if " ".join(words[:2]) in OPTIONS else 1
    given = {name: value or None for name, value in zip(pairs[::2], pairs[1::2], strict=True)}
    return " ".join(words[:length]), dict.fromkeys(words[length:]) | given


def runnable(page):
    lines = dict.fromkeys(slash_commands(page))
    return [line for line in lines if any(parts(line)[1].values()) and line not in RUN_ELSEWHERE]


def stale(line):
    name, given = parts(line)
    return name not in OPTIONS or not given.keys() <= OPTIONS[name].keys()


class Reader:
    """Someone who types a page's commands in order, at a table that has each game's ready scene under way."""

    def __init__(self, table, language):
        self.table, self.t, self.threads, self.prepared = table, GAMES.languages[language], {}, None
        for player in (table.gm, table.ana):
            player.speaks("en-US" if language == "en" else language)

    async def _fight(self, game, character):
        """In which it is Ana's move."""
        if game not in self.threads:
            self.threads[game] = await self.table.thread(game)
            gm, ana = (player.at(self.threads[game]) for player in (self.table.gm, self.table.ana))
            await gm(f"/init start scene:{GAMES[game].sample_scene(self.t).name}")
            await ana.submit(await ana.click(self.t("Join")), name=character)
            self.table.dice(d20=[1, 2, 3, 20])
            await gm("/init begin")
        return self.threads[game]

    async def _places(self, line):
        """A fight that the page opens itself is where its next commands go."""
        if line.startswith("/init start"):
            self.prepared = await self.table.thread(f"Fight {len(self.table.channel.threads)}")
        if self.prepared:
            yield self.prepared
        yield await self._fight("cybersuit", "Aegis")
        yield await self._fight("ronde", "Léa")

    async def refusals(self, player, line):
        """Empty if it is accepted somewhere."""
        name, given = parts(line)
        needed = [option for option, each in OPTIONS[name].items() if each.required and option not in given]
        line += "".join(f" {option}:{UNDERSTOOD[option]}" for option in needed)
        for option, typed in given.items():  # a guide names a choice by the start of what its reader sees
            picked = (c.value for c in OPTIONS[name][option].choices if typed and self.t(c.name).startswith(typed))
            line = line.replace(f"{option}:{typed}", f"{option}:{next(picked, typed)}")
        heard = []
        async for place in self._places(line):
            if not (answer := await player.at(place).tries(line)).refused:
                return []
            heard.append(answer.text)
        return heard


@pytest.mark.parametrize("page", PAGES)
def test_each_command_and_option_that_a_page_names_exists(page):
    assert list(filter(stale, slash_commands(page))) == []


@pytest.mark.parametrize("page", [page for page in PAGES if runnable(page)])
async def test_each_command_that_a_page_spells_out_is_accepted(table, page):
    reader, player = Reader(table, language_of(page)), table.ana if "player." in page else table.gm
    refused = {line: heard for line in runnable(page) if (heard := await reader.refusals(player, line))}
    assert refused == {}


async def test_a_stale_command_is_caught(table):
    assert all(map(stale, ("/initiative", "/init launch", "/attack foe:Drone", "/away [until]", "/roll die:")))
    assert await Reader(table, "en").refusals(table.ana, "/attack target:Nobody")
