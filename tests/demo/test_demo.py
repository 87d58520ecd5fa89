import io
import re

import pytest
from playwright.async_api import expect
from rich.console import Console

from bot.demo import show
from bot.demo.playground import playground
from bot.text.documents import plain
from bot.text.translator import LANGUAGES
from rules.dice import RandomDice
from tests.browser import CHROMIUM, phone
from tests.table import GAMES


@pytest.mark.parametrize("language", LANGUAGES)
async def test_the_demo_plays_all_three_fights_to_their_end(language):
    t, screen = GAMES.languages[language], io.StringIO()
    await show.play(language, Console(file=screen, width=200))
    transcript = screen.getvalue()
    assert transcript.count(plain(t("**The fight is over**"))) == 3
    for words in (t("Time is up for {unit}", unit="Marc"), t("Exact, for this one attack."), "forecast.png", "☠️"):
        assert words in transcript
    assert not re.search("🚫|<@|{", transcript)


@pytest.mark.skipif(not CHROMIUM, reason="needs Chromium on the PATH")
async def test_a_turn_is_played_in_the_playground_on_a_phone():
    async with playground("en", dice=RandomDice(3)) as preview, phone(preview.url) as screen:
        for who, button in (("Ana", "Join"), ("Bob", "Join"), ("GM", "Begin"), ("Ana", "Attack")):
            await screen.be(who)
            await screen.click(button)
        await screen.submit(**{"Your post": "Light them up."})
        await screen.sees("Aegis hits Drone 2 for 32")
        await screen.sees("Light them up.")
        await expect(screen.messages.locator("img[src^='blob:']").last).to_be_visible()  # her portrait
        assert await screen.page.evaluate("document.documentElement.scrollWidth") <= 390
