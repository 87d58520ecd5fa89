import pytest


@pytest.mark.parametrize("options", [{"dice": "1d100+9000 p"}, {"dice": "d100+9000", "reason": "en secret"}])
@pytest.mark.parametrize("in_a_campaign", [True, False])
async def test_a_roll_that_is_typed_as_secret_reaches_nobody_else(table, options, in_a_campaign):
    if in_a_campaign:
        await table.ronde()
    said = len(table.public())
    table.dice(d100=73)
    answer = await table.bob("/roll", **options)
    assert answer.private
    assert "rolls **9073** in secret" in answer.text
    assert len(table.public()) == said
    if in_a_campaign:
        assert "9073" not in (await table.ana("/log show")).text
        assert "9073" in (await table.gm("/log show")).text
