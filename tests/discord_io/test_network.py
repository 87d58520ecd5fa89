"""Discord fails, is slow, or repeats itself."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from tests.discord_io.live import JOINS, LiveTable
from tests.loopback import until

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest.mark.parametrize(
    ("how", "options"),
    [(429, {}), (500, {"lands": True}), (503, {}), (503, {"lands": True}), ("reset", {"lands": True})],
)
async def test_a_channel_message_that_fails_is_posted_once_and_in_order(discord, live, how, options):
    fault = discord.fail("POST", live.messages, how, **options)
    await live.add()
    await live.hit(7)
    await live.drained()
    assert fault.hits == 1
    assert live.order(JOINS, "takes 7 damage") == [JOINS, "takes 7 damage"]


@pytest.mark.parametrize(
    ("how", "options"), [(429, {}), (500, {"lands": True}), ("reset", {}), ("reset", {"lands": True})]
)
async def test_an_answer_that_fails_is_given_once(discord, live, how, options):
    fault = discord.fail("POST", "interactions", how, **options)
    hit = await live.hit(7)
    await live.drained()
    assert (fault.hits, live.steps_of(hit), live.said("takes 7 damage"), len(hit.replies)) == (1, 1, 1, 1)


async def test_a_private_answer_that_fails_but_lands_is_given_once(discord, live):
    discord.fail("POST", "interactions", "reset", lands=True)
    status = await live.gm("/status")
    await until(lambda: ("POST", f"interactions/{status.id}/{status.id}/callback", 400) in discord.rest.requests)
    await live.hit(1)
    assert len(status.replies) == 1


async def test_an_answer_that_lands_but_is_never_confirmed_is_not_repeated(discord, live):
    discord.fail("POST", "interactions", "hang", lands=True)
    await live.hit(7)
    await live.drained()
    assert live.said("takes 7 damage") == 1


async def test_the_channel_gets_the_result_while_interactions_are_down(discord, live):
    fault = discord.fail("POST", "interactions", 500, times=None)
    hit = await live.send_hit(7)
    await until(lambda: live.said("takes 7 damage"))
    assert fault.hits < 5, "discord.py's own retries were waited out"
    assert live.steps_of(hit) == 1
    fault.mend()
    assert "Done." in (await hit.answer()).text


async def test_the_channel_gets_the_result_of_an_expired_interaction(discord, live):
    discord.rest.deadline = 0
    hit = await live.send_hit(7)
    await until(lambda: live.said("takes 7 damage"))
    await live.drained()
    assert live.steps_of(hit) == 1
    assert sum(path.startswith(f"interactions/{hit.id}") for _, path, _ in discord.rest.requests) == 1


async def test_the_rest_of_a_long_result_goes_to_the_channel_when_the_token_has_expired(discord, live):
    await live.gm("/init add sheet:Drone count:40")
    await live.drained()
    fault = discord.fail("POST", "webhooks", 401, code=50027, times=None)
    await live.gm("/damage target:" + ",".join(f"Drone {n}" for n in range(1, 43)) + " amount:3")
    await live.drained()
    assert fault.hits == 1
    assert all(live.said(f"Drone {n} takes 3 damage") == 1 for n in range(1, 43))


async def test_under_a_long_rate_limit_the_next_command_carries_what_waits(discord, live):
    discord.fail("POST", live.messages, 429, retry_after=600, times=None)
    await live.add()
    await live.hit(7)
    await live.drained()
    assert live.order(JOINS, "takes 7 damage") == [JOINS, "takes 7 damage"]


async def test_a_channel_that_hangs_delays_no_other_and_still_answers(discord, live):
    other = await LiveTable.open(discord, await discord.new_channel(live.guild))
    fault = discord.fail("POST", live.messages, "hang")
    await live.add()
    held = await live.send_hit(7)
    await other.add()
    await other.drained()
    assert (other.said(JOINS), live.said(JOINS)) == (1, 0)
    assert (await held.answer()).deferred
    assert "Done." in held.text
    fault.mend()
    await live.drained()
    assert live.order(JOINS, "takes 7 damage") == [JOINS, "takes 7 damage"]


async def test_a_command_sent_while_the_gateway_is_down_counts_once(discord, live):
    resumed = discord.gateway.resumed
    await discord.gateway.drop()
    hit = await live.hit(7)
    await live.drained()
    assert discord.gateway.resumed == resumed + 1
    assert (live.steps_of(hit), live.said("takes 7 damage")) == (1, 1)


async def test_an_interaction_delivered_twice_counts_once(discord, live):
    hit = await live.send_hit(7)
    await discord.deliver(hit)
    await hit.answer()
    await discord.deliver(hit)
    await live.hit(1)
    assert (live.steps_of(hit), live.said("takes 7 damage"), len(hit.replies)) == (1, 1, 1)


async def test_fifty_commands_and_clicks_at_once(discord, live):
    notice = next(m for m in discord.public(live.channel) if "End turn" in m.buttons and m not in live.trackers)
    hits = [live.gm(f"/damage target:Drone {1 + n % 2} amount:{1 + n // 2}") for n in range(40)]
    answers = await asyncio.gather(*hits, *(discord.click("gm", notice, "End turn") for _ in range(10)))
    await live.drained()
    assert [live.steps_of(hit) for hit in answers[:40]] == [1] * 40
    assert sorted((click.refused, live.steps_of(click)) for click in answers[40:]) == [(False, 1)] + [(True, 0)] * 9
    assert all(live.said(f"Drone {1 + n % 2} takes {1 + n // 2} damage") == 1 for n in range(40))
    assert "290/500" in (await live.gm("/status unit:Drone 2")).text


async def test_a_busy_database_is_deferred_in_time_and_then_answered(discord, live):
    discord.rest.deadline = 3
    with closing(sqlite3.connect(discord.folder / "bot.db")) as rival:
        rival.execute("begin immediate")
        hit = await live.send_hit(7)
        assert await discord.suggest("gm", live.channel, "/damage target:Dr") == ["Drone 1", "Drone 2"]
        await until(lambda: hit.deferred)
        assert hit.original.viewer == "gm"
    assert "Done." in (await hit.answer()).text
    await live.drained()
    assert (live.steps_of(hit), live.said("takes 7 damage")) == (1, 1)
