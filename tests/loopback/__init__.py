"""A small Discord on 127.0.0.1, against which the real bot runs as a process.

    async with loopback(tmp_path) as discord:
        bot = await discord.start()                      # ready when it returns
        channel = await discord.new_channel()
        reply = await discord.slash("gm", channel, "/init start system:ronde")
        discord.fail("POST", f"channels/{channel}/messages", 503)
        await until(lambda: discord.said(channel, "Round 1"))
        await bot.kill(); await bot.start()              # or `await bot.terminate()`, which gives the exit code

`start` may be called again for more processes. `config` is TOML added to the file, `database` a URL, `environment`
overrides; `cli=True` goes through `roundkeeper run`. A process is sent the events of the shards that it identifies
as: `await discord.new_guild(shard=1, shards=2)`, then `new_channel(guild)`.
"""

from tests.loopback.process import Bot
from tests.loopback.server import Loopback, loopback, until
from tests.loopback.world import Interaction, Message

__all__ = ["Bot", "Interaction", "Loopback", "Message", "loopback", "until"]
