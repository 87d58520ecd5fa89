import socket

import pytest
from playwright.async_api import expect

from bot.config import ConfigError
from bot.demo.playground import playground
from rules.dice import RandomDice
from tests.browser import CHROMIUM, phone


@pytest.mark.skipif(not CHROMIUM, reason="needs Chromium on the PATH")
async def test_a_visitor_plays_the_scene_by_buttons_on_a_phone_and_takes_the_story_home():
    async with playground("fr", dice=RandomDice(1)) as url, phone(url) as screen:
        page = screen.page
        assert url.startswith("http://127.0.0.1:")
        assert (await page.request.post(url.rsplit("/", 2)[0] + "/do", data={"do": "day"})).status == 404
        await expect(screen.guide).to_contain_text("Vous êtes Ana")
        await screen.click("English")
        await expect(screen.guide).to_contain_text("You are Ana, who plays Aegis")
        await expect(screen.messages.locator(".picture")).to_have_count(2)  # the hangar, and its zones
        await screen.press(screen.next)
        await screen.form.get_by_label("Your post").fill("<i>Light</i> them up.")
        menu = screen.form.locator("select").first
        chosen = await menu.select_option(index=1)
        await page.reload()
        await expect(menu).to_have_value(chosen[0])
        await expect(screen.form.get_by_label("Your post")).to_have_value("<i>Light</i> them up.")
        pressed = []
        while (label := await screen.next.inner_text()) != "Download the story":
            pressed.append(label)
            assert len(pressed) < 15
            await screen.press(screen.next)
            assert await page.evaluate("document.documentElement.scrollWidth") <= 390
        assert pressed.count("Let a day pass") == 2
        assert pressed[-3:] == ["Take the GM's seat", "Approve", "End the fight"]
        for words in ("<i>Light</i> them up.", "Reminder", "Time is up for Kestrel", "Cerberus is destroyed"):
            await expect(screen.messages).to_contain_text(words)
        assert await screen.messages.locator("img.face").count() >= 6
        assert await page.evaluate("[...document.images].every((image) => image.naturalWidth > 0)")

        async with page.expect_download() as download:
            await screen.next.click()
        file = await download.value
        story = (await file.path()).read_text(encoding="utf-8")
        assert file.suggested_filename.endswith(".html")
        for words in ("The thing in Hangar 9", "&lt;i&gt;Light&lt;/i&gt; them up.", "is destroyed", "data:image/webp"):
            assert words in story

        page.once("dialog", lambda question: question.dismiss())
        await screen.click("Next fight")
        await expect(screen.guide).to_contain_text("That was a whole fight")
        page.once("dialog", lambda question: question.accept())
        await screen.click("Firefight")
        await expect(screen.guide).to_contain_text("You are Ana, who plays Léa")
        await page.locator("#line").fill("/odd")
        await page.locator("#suggestions button").first.click()
        await page.locator("#line").press_sequentially("Vargas")
        await screen.click("Send")
        await expect(screen.messages).to_contain_text("Léa against Vargas")
        assert screen.errors == []


async def test_a_port_that_is_taken_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(ConfigError, match=f"--port {port}: "):
            async with playground("en", port):
                pass
