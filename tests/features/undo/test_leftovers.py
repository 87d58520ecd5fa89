from tests.table import buttons_of


async def test_undoing_the_end_and_then_the_beginning_leaves_nothing_that_misleads(table):
    await table.cybersuit()
    notice = table.last.id
    await table.gm("/undo")
    old = next(message for message in table.public() if message.id == notice)
    assert not buttons_of(old) and old.content.splitlines()[-1].startswith("-# ")
    assert "takes back" in table.last.content and "Begin" in buttons_of(table.last)
    await table.gm("/init begin")
    await table.gm("/init end")
    assert "its summary above no longer stands" in (await table.gm("/undo")).text
