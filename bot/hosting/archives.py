"""Exports and imports, from the command line, a campaign that is too large for Discord."""

import os
from pathlib import Path
from tempfile import NamedTemporaryFile

from bot.core.registry import Registry
from bot.core.work import Caller
from bot.features.archives import archive, exporting, importing
from bot.hosting.offline import opened
from bot.play.summaries import JobProgress
from bot.storage import campaigns
from bot.storage.database import takes_two_writers
from bot.storage.errors import StorageError

SMALLEST_ID = 1 << 50  # an id counts milliseconds from 2015 in its upper bits, so this one is of 4 January 2015


async def export(url: str, games: Registry, campaign_id: int, file: Path) -> str:
    """Write the campaign's archive, and return what to tell the host. The file gets its name only once it is whole."""
    if file.exists():
        raise StorageError(f"{file} already exists. Choose another name.")
    if not file.parent.is_dir():
        raise StorageError(f"There is no folder {file.parent}.")
    async with opened(url, games) as transactions, transactions.snapshot(Caller(guild=0)) as work:
        if (campaign := await campaigns.by_id_on_any_server(work.db, campaign_id)) is None:
            raise StorageError(f"There is no campaign {campaign_id}. `/campaign export` gives a large one's number.")
        places = await exporting.places_noted(work, campaign_id)
        with NamedTemporaryFile(dir=file.parent, suffix=".partial", delete=False) as out:
            try:
                await exporting.write(work, campaign, places or exporting.Places(), out, JobProgress())
                out.flush()
                os.fsync(out.fileno())
                out.close()
                Path(out.name).replace(file)
            finally:
                out.close()
                Path(out.name).unlink(missing_ok=True)
    caveat = (
        "\nIt does not say which channels all the players could read, which the book needs. `/campaign export` notes "
        "that for a campaign that it finds too large; a smaller one is better moved by its GM."
    )
    return f"Wrote {campaign.name} to {file}. It holds the GM's secrets.{'' if places else caveat}"


async def import_(url: str, games: Registry, file: Path, server: int, gm: int) -> str:
    """Import a campaign from its archive, and return what to tell the host."""
    if (least := min(server, gm)) < SMALLEST_ID:
        raise StorageError(f"{least} is too short for a Discord id. Copy ids from Discord, with Developer Mode on.")
    if not file.is_file():
        raise StorageError(f"There is no file {file}.")
    caller = Caller(guild=server, user=gm)
    with file.open("rb") as source:
        async with (
            opened(url, games, alone=not takes_two_writers(url)) as transactions,
            importing.staging(transactions, caller, archive.read(source, None, JobProgress())) as staged,
            transactions.write(caller) as work,
        ):
            people = {*staged.unpacked.options.gms, *(filed.sheet.owner for filed in staged.unpacked.sheets)}
            if server in people or await campaigns.names(work.db, gm):
                raise StorageError("--server takes a server's id and --gm a person's. These look swapped.")
            first = not await campaigns.names(work.db, server)
            campaign = await importing.activate(work, staged)
    where = f"server {server}" + (", which had no campaign here" if first else "")
    return (
        f"Imported {campaign.name} ({staged.unpacked.steps} steps) as campaign {campaign.id} of {where}, "
        f"with user {gm} as GM.\n"
        "In the channel where it is to be played, the GM now uses `/campaign link fight:`, or with Manage Channels "
        "`/campaign link campaign:`."
    )
