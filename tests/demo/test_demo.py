import io
import re

from rich.console import Console

from bot.demo import show


async def test_the_demo_tells_one_story_with_the_five_main_commands():
    screen = io.StringIO()
    await show.play("en", Console(file=screen, width=100))
    story = screen.getvalue()
    assert {"attack", "damage", "init", "shield", "deploy-fighters"} <= set(re.findall(r"› /([a-z-]+)", story))
    assert (story.count("The fight is over"), story.count("☠️")) == (4, 3)
    beats = ("Three in the morning", "Reminder", "Time is up for Kestrel", "signed Vargas", "has cannons", "in two")
    beats += ("Nadia rolls", "figures.hp = 60", "60/60 HP", "A duel begins", "The duel has no winner")
    places = [" ".join(story.split()).index(beat) for beat in beats]
    assert places == sorted(places)
    assert not re.search(r"<@|<t:|{|it is your turn", story)
    assert not re.search(r"› /(?!orders|init start).*\n\n\w+ ›", story)  # a command that came to nothing
    assert "/gm run" not in story  # on the brisk pace the GM only decides deaths
    assert "bombers · d10" in story
    assert len(story.splitlines()) < 340
