"""A visitor with no browser, who reads what the page is sent and does what it would."""

from contextlib import asynccontextmanager

from bot.demo.stage import simulator
from bot.demo.visit import Visit

MOST_CLICKS = 80


class Visitor:
    def __init__(self, visit):
        self.visit, self.clicks, self.advised = visit, 0, []

    async def do(self, deed, **details):
        self.page = await self.visit.answer({"do": deed, **details})
        self.clicks += deed != "look"
        self.advised.append(self.page["advice"]["text"])
        return self.page

    @property
    def text(self):
        return "\n".join(m["html"] + "".join(card["html"] for card in m["cards"]) for m in self.page["messages"])

    @property
    def controls(self):
        boxed = [(m["id"], p) for m in self.page["messages"] for part in m["layout"] for p in part.get("box", [part])]
        return [(message, control) for message, part in boxed for control in part.get("row", ())]

    async def press(self, *verbs):
        found = [
            each
            for verb in verbs
            for each in reversed(self.controls)
            if verb in (each[1]["id"], each[1]["id"].split(":")[1], each[1]["id"].rstrip("0123456789"))
        ]
        assert found, f"No button for {verbs}: {self.page['advice']['text']}"
        await self.do("click", message=found[0][0], control=found[0][1]["id"])

    async def send_form(self, choose=None):
        def as_it_opens(options):
            return next((option for option in options if option.get("default")), options[0])

        pick, fields = choose or as_it_opens, self.page["form"]["fields"]
        values = {f["id"]: [pick(f["options"])["value"]] if f["options"] else f["value"] for f in fields}
        await self.do("submit", values=values)

    async def follow(self, until=lambda advice: False):
        """Does as the guide says, up to the story."""
        for _ in range(MOST_CLICKS):
            advice = self.page["advice"]
            if self.page["form"]:
                await self.send_form()
            elif until(advice):
                return
            elif advice["verbs"]:
                await self.press(*advice["verbs"])
            elif advice["offers"][0]["do"] == "story":
                return
            else:
                await self.do(advice["offers"][0]["do"], value=advice["offers"][0]["value"])
            assert not self.page["mistake"]
        raise AssertionError(f"The guide leads nowhere: {self.advised[-4:]}\n{self.text[-1500:]}")

    async def wander(self, random, clicks):
        """Presses anything that stays in this scene."""
        for _ in range(clicks):
            if self.page["form"]:
                await self.send_form(random.choice)
                if self.page["form"]:
                    await self.do("cancel")
            elif random.random() < 0.25 or not self.controls:
                await self.do(random.choice(["seat", "seat", "day"]), value=random.choice([*self.page["seats"]]))
            else:
                message, control = random.choice(self.controls[-8:])
                choice = {"choice": random.choice(control["options"])["value"]} if "options" in control else {}
                await self.do("click", message=message, control=control["id"], **choice)
        await self.do("cancel")


@asynccontextmanager
async def visiting(dice, scene="hangar", language="en"):
    async with simulator(dice) as simulated:
        visitor = Visitor(Visit(simulated))
        await visitor.visit.open(scene, language)
        await visitor.do("look")
        yield visitor
