from datetime import UTC, datetime

import pytest


@pytest.fixture
async def ana(table):
    """On Saturday 10 January 2026."""
    await table.ronde()
    await table.wait(9 * 24 + 9)
    return table.ana


async def test_a_doubtful_end_is_refused_by_its_cause(ana):
    for cause, spellings in {
        "already past": "Jan 9; 20 dec; january",
        "time zone": "10 jan; today; 6pm; 18:00; jusqu'à 18h; às 18h; tonight; ce soir; meio-dia; até meio dia; "
        "tomorrow morning; monday 9am EST",
        "neither a length of time nor a date": "dez; sept",
        "day of the week": "monday 13 jan; lundi 13; segunda 13/01",
        "range of dates": "Jan 12-15; 12–15 jan; from Jan 12 to Jan 15; du 12 au 15 janvier; Jan 12 - Feb 5",
    }.items():
        for typed in spellings.split("; "):
            assert cause in await ana.refused("/away", **{"for": typed}), typed


async def test_a_clear_end_is_taken(ana):
    for typed, day in {
        "tuesday 13 jan": (1, 13, 12),
        "mar 13 janv": (1, 13, 12),
        "13-jan-26": (1, 13, 12),
        "the 9th": (2, 9, 12),
        "3 out": (10, 3, 12),
        "10 jan 18:00": (1, 10, 18),
    }.items():
        end = int(datetime(2026, *day, tzinfo=UTC).timestamp())
        assert f"<t:{end}:" in (await ana("/away", **{"for": typed})).text, typed
    assert "<t:" in (await ana("/away for:fortnight")).text
