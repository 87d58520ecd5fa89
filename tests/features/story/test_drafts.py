BACK = "Back to the form"


async def test_a_refused_form_opens_again_as_it_was_filled_in(table):
    await table.cybersuit(drones=2)
    refused = await table.ana.submit(await table.ana.click("Attack"), self="Drone 2", say="*Fires* [[2d]]")
    assert refused.refused and "[[2d]]" in refused.text
    again = await table.ana.click(BACK, refused)
    assert again.fields["say"] == "*Fires* [[2d]]"
    assert [label[:8] for label in again.fields["self"] if label.startswith("*")] == ["*Drone 2"]
    await table.ana.submit(again, say="*Fires*")
    assert table.posts()[-1].content == "*Fires*" and "Drone 2" in table.posts()[-1].embeds[0].description


async def test_after_a_restart_the_refusal_still_has_the_post(table):
    await table.cybersuit()
    refused = await table.ana.submit(await table.ana("/say"), say="Hello [[2d]]")
    await table.restart()
    assert "no longer has that form" in (await table.ana.click(BACK, refused)).text
    assert "Hello" in refused.text
