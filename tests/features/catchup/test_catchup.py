async def test_catchup_tells_what_happened_what_it_cost_and_what_to_do(table):
    await table.cybersuit()
    await table.ana("/action move to:the ridge")
    await table.ana("/turn end")
    table.dice(d20=18, d8=5)
    await table.gm("/gm run")
    answer = await table.ana("/catchup")
    assert "ridge" not in answer.text
    for words in ("**Drone** hits **Aegis** for **14**", "136/150 HP · 🛡️ 0 · was 150 HP", "it is your turn"):
        assert words in answer.text
    await table.ana.click("End turn", answer)
    assert "**Aegis**'s turn ends" in table.last.content
