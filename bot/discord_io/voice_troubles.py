"""Why posts went out as the bot's own. A GM hears it once, in private, with their next command there."""

from collections.abc import Iterable
from functools import partial

from bot.discord_io.delivery_log import DeliveryLog
from bot.storage import voice_troubles
from bot.storage.database import Database
from bot.text.markup import small
from bot.text.post import Post, lines
from bot.text.translator import N_, Translator

PERMISSION, FULL, NAME, SLOW, DELETING = "permission", "full", "name", "slow", "deleting"
_REMEDIES = {
    PERMISSION: N_("The bot lacks the permission Manage Webhooks here. A server admin can give it to the bot's role."),
    FULL: N_("There is no room for one more webhook. A server admin can delete one, under Integrations."),
    NAME: N_(
        "Discord refuses some names, such as those with “Discord” or “Clyde” in them. `/sheet edit` renames a sheet."
    ),
    DELETING: N_(
        "To post ordinary messages in character, the bot needs Manage Messages and Read Message History here."
    ),
    SLOW: N_("Discord was slowing webhooks down. That passes by itself."),
}


class VoiceTroubles:
    def __init__(self, database: Database, deliveries: DeliveryLog) -> None:
        self._database, self._deliveries = database, deliveries
        self._known: dict[int, dict[str, bool]] = {}  # in memory, since every command looks here

    async def load(self) -> None:
        async with self._database.read() as db:
            self._known = await voice_troubles.load(db)

    def _set(self, channel: int, reasons: dict[str, bool]) -> None:
        if reasons != self._known.get(channel, {}):
            self._known[channel] = reasons
            self._deliveries.record(partial(voice_troubles.save, channel=channel, reasons=reasons))

    def record(self, channel: int, reason: str) -> None:
        self._set(channel, {reason: False} | self._known.get(channel, {}))

    def clear(self, channel: int) -> None:
        """Forget a channel's troubles with permissions and room, now that a post has gone through its webhook."""
        self._set(channel, {r: told for r, told in self._known.get(channel, {}).items() if r in (NAME, SLOW, DELETING)})

    def untold(self, scope: Iterable[int]) -> list[int]:
        return [channel for channel in scope if not all(self._known.get(channel, {}).values())]

    def tell(self, t: Translator, channel: int) -> Post:
        """Return advice on why posts here lack their character's name, and mark it as given."""
        reasons = self._known[channel]
        self._set(channel, dict.fromkeys(reasons, True))
        return Post(
            lines(
                "🎭 " + t("A post here went out without the character's name and portrait."),
                (t(_REMEDIES[reason]) for reason, told in reasons.items() if not told),
                small(t("Nothing was lost. To keep it that way, use `/campaign set setting:voices value:bot`.")),
            )
        )
