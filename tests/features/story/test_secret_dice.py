async def test_a_post_with_a_secret_roll_is_handed_back(table):
    await table.cybersuit()
    for line, option in (("/say", "text"), ("/attack target:Drone", "say")):
        refusal = await table.ana.refused(line, **{option: "She listens. [[d20 secret]]"})
        assert "asks for a secret roll" in refusal
        assert "She listens." in refusal
    assert not table.said("She listens")
    await table.ana("/say", text="She knocks. [[d20 # secret door]]")
    assert table.said("She knocks")
