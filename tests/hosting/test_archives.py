"""An archive through the command line."""

from bot.core.work import Caller
from bot.discord_io import callers
from tests.files import archive_of, filed
from tests.hosting.tools import names, roundkeeper


async def test_the_host_moves_a_campaign_that_discord_cannot_carry(table, discord, config_file, tmp_path, monkeypatch):
    await table.cybersuit()
    await table.ana("/say text:Hold the line")
    _, small = await archive_of(table.gm)
    with monkeypatch.context() as patch:
        patch.setattr(callers, "Caller", lambda **fields: Caller(**fields | {"upload_limit": 100}))
        assert "export-campaign 1 " in await table.gm.refused("/campaign export")
    file, new = tmp_path / "saga.gz", table.second_server()
    code, _ = await roundkeeper(discord, "export-campaign", "1", file, "--config", config_file)
    assert (code, file.read_bytes()) == (0, small)
    where = "--server", str(new.server.guild.id), "--gm", str(new.gm.id), "--config", config_file
    await table.bot.database.claim.release()  # as if it were stopped
    code, (what, line) = await roundkeeper(discord, "import-campaign", file, *where)
    assert code == 0 and "as campaign 2" in what and "had no campaign" in what and "/campaign link" in line
    await new.gm("/campaign link fight:#3")
    assert (await new.state(), await filed(new)) == (await table.state(), await filed(table))
    assert b"Hold the line" in await (await new.gm("/story export")).file()
    await new.gm("/damage target:Aegis amount:1")


async def test_what_cannot_be_done_is_one_line(table, discord, config_file, tmp_path, url):
    await table.cybersuit()
    (whole := tmp_path / "whole.gz").write_bytes((await archive_of(table.gm))[1])
    (cut := tmp_path / "cut.gz").write_bytes(whole.read_bytes()[:-40])
    server, gm, other = str(table.server.guild.id), str(table.gm.id), str(10**18)
    await table.bot.database.claim.release()
    for arguments, words in (
        (("export-campaign", "9", tmp_path / "new.gz"), "no campaign 9"),
        (("export-campaign", "1", tmp_path / "no" / "new.gz"), "no folder"),
        (("export-campaign", "1", cut), "already exists"),
        (("import-campaign", cut, "--server", server, "--gm", gm), "damaged"),
        (("import-campaign", tmp_path / "none.gz", "--server", server, "--gm", gm), "no file"),
        (("import-campaign", whole, "--server", "12", "--gm", gm), "too short"),
        (("import-campaign", whole, "--server", other, "--gm", server), "swapped"),
        (("import-campaign", whole, "--server", str(table.ana.id), "--gm", other), "swapped"),
    ):
        code, (line,) = await roundkeeper(discord, *arguments, "--config", config_file)
        assert code == 2 and words in line
    assert len(await names(url)) == 1
