"""Posts in character on a `LiveTable`."""

from tests.loopback import until

SENDING = r"webhooks/\d+/[\w-]{60,}$"
REVISING = r"webhooks/\d+/[\w-]{60,}/messages/\d+$"


async def say(live, text, name="Drone 1"):
    answer = await live.gm(f"/say as:{name} text:{text}")
    await until(lambda: live.said(text))
    await live.drained()
    return answer


async def edit(live, post, text):
    return await live.discord.submit(await live.discord.menu("gm", post, "Edit post"), say=text)


def posts(live, text=""):
    return [message for message in live.discord.public(live.channel) if message.webhook and message.says(text)]


def hooks(live):
    return [hook for hook in live.discord.world.webhooks.values() if hook["guild_id"] == str(live.guild)]
