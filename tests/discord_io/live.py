"""One fight on the loopback Discord."""

from tests.loopback import until
from tests.loopback.stored import stored

QUICK = "[delivery]\nmerge_seconds = 0.02\n"
JOINS = "Drone 3 joins"  # what `add` tells the channel
OPENING = (
    "/init start system:cybersuit",
    "/sheet suit name:Drone power:4 mobility:4 defense:20 shield:0 npc:true",
    "/init add sheet:Drone count:2",
    "/init begin",
)


class LiveTable:
    def __init__(self, discord, channel):
        self.discord, self.channel, self.guild = discord, channel, discord.world.channels[channel].guild
        self.messages = f"channels/{channel}/messages$"
        self.edits = rf"channels/{channel}/messages/\d+$"

    @classmethod
    async def open(cls, discord, channel):
        table = cls(discord, channel)
        for line in OPENING:
            assert not (await table.gm(line)).refused
        await table.drained()
        return table

    async def gm(self, line):
        return await self.discord.slash("gm", self.channel, line)

    async def send_hit(self, amount):
        """A public command. Each amount is told once, as `takes 7 damage`."""
        return await self.discord.send("gm", self.channel, f"/damage target:Drone 1 amount:{amount}")

    async def hit(self, amount):
        return await (await self.send_hit(amount)).answer()

    async def add(self):
        """A private command, whose public part, `Drone 3 joins`, is a channel message."""
        return await self.gm("/init add sheet:Drone")

    def said(self, text):
        return self.discord.said(self.channel, text)

    def order(self, *texts):
        """Those of the texts that were said, in the order and as many times as they were."""
        posts = [message for message in self.discord.public(self.channel) if message not in self.trackers]
        return [text for message in posts for text in texts if message.says(text)]

    @property
    def trackers(self):
        return [message for message in self.discord.public(self.channel) if "Cybersuit · " in message.text]

    @property
    def trouble(self):
        return stored(self.discord.folder, "select trouble from encounters where channel_id = ?", self.channel)[-1]

    @property
    def undelivered(self):
        return stored(self.discord.folder, "select id from outbox where channel_id = ?", self.channel)

    @property
    def refusals(self):
        """Requests about this channel that Discord has turned down."""
        return [r for r in self.discord.rest.requests if r[1].startswith(f"channels/{self.channel}") and r[2] >= 400]

    def steps_of(self, interaction):
        return len(stored(self.discord.folder, "select id from steps where interaction_id = ?", interaction.id))

    async def drained(self):
        await until(lambda: not self.undelivered)
