"""The pings go to someone who is still a GM."""

import pytest


@pytest.fixture
async def deputy(table):
    """Cid runs a fight by role alone."""
    role = table.server.guild.create_role("Referee")
    cid = table.player("deputy", roles=[role])
    await table.gm("/campaign create name:Siege")
    await table.gm("/campaign gm", role=role)
    table.gm, owner = cid, table.gm
    await table.cybersuit()
    table.gm = owner
    return cid, role


async def pinged(table):
    await table.ana("/turn end")
    assert table.last.content.count("<@") == 1
    return [user.id for user in table.last.mentions]


async def test_while_they_hold_the_role(table, deputy):
    assert await pinged(table) == [deputy[0].id]


async def test_when_the_campaign_drops_the_role(table, deputy):
    await table.gm("/campaign gm remove:true", role=deputy[1])
    assert await pinged(table) == [table.gm.id]


async def test_when_the_server_takes_the_role_from_them(table, deputy):
    table.env.backend.remove_member_role(table.server.guild.id, deputy[0].id, deputy[1].id)
    assert await pinged(table) == [table.gm.id]
