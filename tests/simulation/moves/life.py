"""Life around the fight: reading, settings, absences, time and restarts."""

from bot.text.settings import ChoiceSetting
from tests.simulation.moves.scene import NotNow, typed
from tests.simulation.script import NOBODY, Move
from tests.simulation.sitting import GM, PEOPLE

DURATIONS = {"deadline": ["12h", "24h", "off"], "remind-after": ["6h", "off"]}


def look(scene):
    who = scene.pick(PEOPLE) if scene.maybe(0.3) else scene.player()
    log = scene.sometimes("campaign", 0.4)
    command, options = scene.pick(
        [
            ("help", {}),
            ("help", {}),
            ("inbox", {}),
            ("orders show", {}),
            ("campaign show", {}),
            ("catchup", {}),
            ("catchup", {}),
            ("rules", {}),
            ("game export", {}),
            ("status", {}),
            ("status", {"unit": scene.name()}),
            ("log show", {"of": log}),
            ("log export", {"of": log, "format": scene.pick(["json", "markdown"])}),
            ("sheet list", {}),
            ("sheet show", {"sheet": scene.name()}),
            ("sheet export", {}),
        ]
    )
    return typed(who, command, **options)


def roll(scene):
    return typed(scene.player(), "roll", dice="2d6")


def change_setting(scene, name=None):
    settings = scene.table.bot.games.settings
    name = name or scene.pick(settings)
    if scene.twinned and name == "enemy-stats":
        raise NotNow
    values = settings[name].meanings if isinstance(settings[name], ChoiceSetting) else DURATIONS[name]
    return typed(GM, "campaign set", setting=name, value=scene.pick(values))


def go_away(scene):
    if scene.maybe(0.25):
        return typed(GM, "away", user=scene.player())
    return typed(scene.pick(PEOPLE), "away", for_=scene.sometimes("1d", 0.7))


def pause(scene):
    return typed(GM, "campaign resume" if scene.stored.options.paused else "campaign pause")


def wait(scene):
    return Move(NOBODY, "wait", str(scene.pick([1, 13, 25, 50])))


def restart(scene):
    return Move(NOBODY, "restart", str(scene.pick([0, 0, 30])))
