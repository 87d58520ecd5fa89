"""A phone-sized Chromium on the playground."""

import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright, expect

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
PATIENCE = 60_000


class Phone:
    def __init__(self, page):
        self.page, self.errors, self.clicks = page, [], 0
        self.messages, self.guide, self.form = (page.locator(each) for each in ("#messages", "#guide", "#form"))
        page.on("pageerror", lambda error: self.errors.append(error))
        page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))

    async def settled(self):
        await expect(self.page.locator("body")).to_have_attribute("aria-busy", "false", timeout=PATIENCE)

    async def press(self, button):
        self.clicks += 1
        await button.click()
        await self.settled()

    async def click(self, label):
        await self.press(self.page.get_by_role("button", name=label, exact=True).last)

    @property
    def next(self):
        """The one thing that the page points at."""
        return self.page.locator("#form[open] .primary, body:not(:has(#form[open])) .next")


@asynccontextmanager
async def phone(url, width=390, height=844, scale=1):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        page = await browser.new_page(viewport={"width": width, "height": height}, device_scale_factor=scale)
        screen = Phone(page)
        await page.goto(url)
        await screen.settled()
        yield screen
        await browser.close()
