"""Someone who reads only French or Portuguese meets no English word, but for the names of commands and options."""

import re
from functools import cache

import pytest

from bot.locales.messages import wanted
from bot.text.synonyms import Synonyms
from tests.docs.pages import PAGES, language_of
from tests.docs.test_slash_commands import OPTIONS, Reader, runnable
from tests.recorded import fights
from tests.recorded.recorder import Recorder
from tests.table import GAMES, Player

NAMES = {
    word for command, options in OPTIONS.items() for name in (command, *options) for word in re.split("[ _-]", name)
}
DISCORDS = {"true", "false", "csv", "toml", "json", "html", "markdown", "bbcode", "utc"}
_CODE = re.compile(r"`[^`\n]*`")
_UNREAD = re.compile(r"<[^<>\n]*>|https?://\S+|\{\w+\}")


def words(text):
    return set(re.findall(r"[^\W\d_]{3,}", _UNREAD.sub(" ", text).lower()))


@cache
def english(language):
    """The words of the English messages and of the rules that this language's own sentences never use."""
    t, messages = GAMES.languages[language], {m for found in wanted(list(GAMES)).values() for m in found}
    pairs = [(m, t.template(m)) if isinstance(m, str) else (m[1], t.n(*m, 2, **blanks(m))) for m in messages]
    tables = (table for table in vars(t.words).values() if table is not t.words.refusals)
    rules = " ".join(
        (
            *(key for table in tables for key in table),
            *(v for s in GAMES.settings.values() for v in getattr(s, "meanings", ())),
        )
    )
    synonyms = Synonyms(GAMES.languages.folders, language)
    own = [
        word
        for setting in GAMES.settings
        for listed in synonyms.table(f"settings.{setting}").values()
        for word in listed
    ]
    own += (
        word
        for name in ("headings", "heading_words", "cells", "answers")
        for listed in synonyms.table(name).values()
        for word in listed
    )
    return (
        words(" ".join((rules, *(ours for ours, _ in pairs))))
        - words(" ".join((*own, *(_CODE.sub("", theirs) for _, theirs in pairs))))
        - DISCORDS
    )


def blanks(message):
    return dict.fromkeys(set(re.findall(r"\{(\w+)\}", " ".join(message))) - {"n"}, "")


def in_english(language, read, typed=""):
    """Each English word that was read, with a line that has it. What someone typed is theirs."""
    found, foreign = {}, english(language) - words(typed)
    for line in read.splitlines():
        found |= dict.fromkeys(words(_CODE.sub("", line)) & foreign, line)
        found |= dict.fromkeys((words(" ".join(_CODE.findall(line))) - NAMES) & foreign, line)
    return found


def values_in(line):
    """Of a command as typed, without those that the rules have a word for."""
    free = r"name|say|text|reason|to|what|place|intent|maker|weapon|say"
    return " ".join(re.findall(rf"\b(?:{free}):(.*?)(?= [a-z-]+:|$)", line))


@pytest.mark.parametrize("language", ["fr", "pt-BR"])
@pytest.mark.parametrize("script", [fights.cybersuit, fights.people, fights.ships])
async def test_a_recorded_fight(table, script, language):
    game = Recorder(table, language)
    await script(game, table.dice)
    extras = [
        await table.gm(line) for line in ("/campaign show", "/sheet export format:csv", "/sheet export format:toml")
    ]
    files = [(await each.file()).decode("utf-8-sig") for each in extras[1:]]
    lines = game.transcript().splitlines()
    deeds = [line for line in lines if line and not line.startswith(" ")]
    typed = " ".join(values_in(line) if " types " in line else line.partition(" submits ")[2] for line in deeds)
    shown = (
        re.sub(
            r" \| rk:[^\]]*|^ *(card|small|picture|file|\w+):|\((required|long|up to|filled with)[^)]*\)|; .*\)$",
            "",
            line,
        )
        for line in lines
        if line.startswith("    ")
    )
    assert in_english(language, "\n".join((*shown, extras[0].text, *files)), typed + " table") == {}


@pytest.mark.parametrize("page", [page for page in PAGES if "/guides/" in page and language_of(page) != "en"])
async def test_a_guide(table, page, monkeypatch):
    read, answer_to = [], Player.answer_to

    async def listening(player, deed):
        answer = await answer_to(player, deed)
        read.extend((answer.text, answer.told, *answer.buttons))
        return answer

    monkeypatch.setattr(Player, "answer_to", listening)
    reader, player = Reader(table, language_of(page)), table.ana if "player." in page else table.gm
    for line in runnable(page):
        await reader.refusals(player, line)
    typed = " ".join(map(values_in, runnable(page)))
    assert (
        in_english(
            language_of(page), "\n".join((*read, *(f"`{line}`" for line in runnable(page)))), typed + " fight table"
        )
        == {}
    )


@pytest.mark.parametrize("language", ["fr", "pt-BR"])
async def test_the_rules_and_what_a_slip_is_told(table, language):
    await table.ronde()
    table.gm.speaks(language)
    slips = (
        "/sheet armour sheet:Léa name:Gilet quality:x",
        "/sheet edit sheet:Léa field:zzz value:1",
        "/sheet edit sheet:Léa field:weight value:x",
        *(f"/campaign set setting:{name} value:zzz" for name in GAMES.settings),
    )
    read = [await table.gm.refused(line) for line in slips]
    for option in ("setting", "value"):
        read += (
            await table.gm.suggestions("campaign set", option, **{"setting": "turns"} if option == "value" else {})
        ).values()
    for topic in await table.gm.suggestions("rules", "topic"):
        read.append((await table.gm(f"/rules topic:{topic}")).text)
    assert in_english(language, "\n".join(read), "table") == {}


def test_an_english_word_is_caught():
    assert in_english("fr", "règle `npc-turns` sur **sealed**, avec `/init start`").keys() == {"turns", "sealed"}
