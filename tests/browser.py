"""A phone-sized Chromium on the playground."""

import re
import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright, expect

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


class Phone:
    def __init__(self, page):
        self.page = page
        self.messages = page.locator("#channel-message-list")

    async def _done(self, deed):
        async with self.page.expect_response(re.compile(r"/action")) as response:
            await deed
        await (await response.value).finished()
        await self.page.wait_for_timeout(250)

    async def be(self, who):
        picker = self.page.locator("#viewer-picker")
        if (await picker.locator("option:checked").inner_text()) != who:
            await self._done(picker.select_option(label=who))

    async def click(self, label):
        await self._done(self.messages.get_by_role("button", name=label, exact=True).last.click())

    async def submit(self, **texts):
        dialog = self.page.locator("#modal-root")
        for label, text in texts.items():
            await dialog.get_by_label(label).fill(text)
        await self._done(dialog.get_by_role("button", name="Submit").click())

    async def sees(self, text):
        await expect(self.messages).to_contain_text(text)


@asynccontextmanager
async def phone(url, height=844, scale=1):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        page = await browser.new_page(viewport={"width": 390, "height": height}, device_scale_factor=scale)
        await page.goto(url)
        yield Phone(page)
        await browser.close()
