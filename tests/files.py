import zlib

from bot.features.game_files import editions
from bot.features.sheet_files import reading
from bot.features.sheet_files.assembly import Assembler
from bot.features.sheet_files.headings import Headings
from bot.storage import campaigns, sheets
from bot.storage.tables import metadata, pictures
from tests.table import GAMES

HEADINGS = Headings(GAMES)


def upload(text, name="sheets.csv", encoding="utf-8"):
    return name, text.encode(encoding)


def playing(*texts, held=None):
    """The headings of a campaign with these game files, which last played the first."""
    games = {game.rules.id: game for game in GAMES.all_of(None)}
    files = [editions.read(GAMES, text).stored for text in texts]
    systems = [file.based_on or f"own:{number}" for number, file in enumerate(files, 1)]
    games |= {system: GAMES.under(system, file) for system, file in zip(systems, files, strict=True)}
    return HEADINGS.for_campaign([*games.values()], systems[0], held or {})


def assembled(name, content, words=HEADINGS):
    """The file's entries as new sheets, by default of no campaign, and its findings."""
    drafts, findings = reading.read(words, name, content)
    entries = Assembler(words, drafts, findings, 0).entries(words.last, [None] * len(drafts))
    return [entry for entry in entries if entry], findings


def read(text, name="sheets.csv", encoding="utf-8", words=HEADINGS):
    entries, findings = assembled(name, text if isinstance(text, bytes) else text.encode(encoding), words)
    assert not findings.problems, findings.problems
    return [entry.sheet for entry in entries]


async def filed(table):
    """The sheets of the server's latest campaign, by name."""
    async with table.bot.database.read() as db:
        campaign = (await campaigns.of_guild(db, table.server.guild.id))[-1]
        return {f.sheet.name: f.sheet for f in (await sheets.load(db, campaign)).values()}


async def everything(table):
    """The whole database as text, decompressed. A picture is there byte for byte."""
    async with table.bot.database.read() as db:
        rows = [(each, row) for each in metadata.sorted_tables for row in await db.execute(each.select())]
    return "\n".join(_as_text(each, value) for each, row in rows for value in row)


def _as_text(source, value):
    if not isinstance(value, bytes):
        return str(value)
    return value.decode("latin-1") if source is pictures else zlib.decompress(value).decode()


async def archive_of(gm):
    return "campaign.roundkeeper.gz", await (await gm("/campaign export")).file()
