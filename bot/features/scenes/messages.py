"""The buttons, refusals and messages of scenes."""

import zlib
from collections import Counter
from collections.abc import Iterable, Sequence

from bot.core.messages.buttons import Assumes, FightButton
from bot.text import terms
from bot.text.button_ids import ButtonId, PageButton
from bot.text.markup import bold, dotted, escape, small
from bot.text.post import MENU, Button, Picker, Post, lines, row
from bot.text.refusals import Refused
from bot.text.translator import N_, Translator
from rules.names import fold
from rules.roster.scenes import Scene


class ScenesPage(PageButton, verb="scenes"): ...


class ReadySceneButton(ButtonId, verb="ready-scene"):
    game: int  # see `game_key`


class SavedSceneButton(ButtonId, verb="saved-scene"):
    name: int  # see `name_key`


class DeleteSceneButton(ButtonId, verb="delete-scene"):
    campaign: int
    scene: int  # see `checksum`


class ReplaceSceneButton(FightButton, verb="replace-scene"):
    """Replaces a saved scene, if both it and the fight's zones and NPCs are still as they were shown."""

    ASSUMES = Assumes.NOT_OVER
    old: int  # see `checksum`
    new: int


class SceneChanged(Refused):
    WORDS = N_("That button is out of date: the scene has changed since. Nothing was done; type the command again.")


class TooManyScenes(Refused):
    WORDS = N_("A campaign keeps {limit} scenes at most. Make room with `/scene delete`.")
    limit: int


class NothingToSave(Refused):
    WORDS = N_("A scene keeps a fight's zones and NPCs, and this fight has neither.")


class SceneOfOtherGame(Refused):
    WORDS = N_("{name} is a {system} scene. Leave `system` out.")
    name: str
    system: str


class ReadySceneStays(Refused):
    WORDS = N_("{name} comes with the bot, and cannot be deleted.")
    name: str


def game_key(scene: Scene) -> int:
    """Return the scene's game as a number that stays the same whatever other games a bot has."""
    return zlib.crc32(scene.system.encode())


def name_key(name: str) -> int:
    return zlib.crc32(fold(name).encode())


def checksum(scene: Scene) -> int:
    return zlib.crc32(repr(scene).encode())


def ask_to_delete(t: Translator, campaign_id: int, scene: Scene) -> Post:
    question = t("Delete the scene {name}? This cannot be undone.", name=bold(scene.name))
    button = DeleteSceneButton(campaign=campaign_id, scene=checksum(scene))
    return Post(lines(f"⚠️ {question}", summary(t, scene)), row(Button(t("Delete the scene"), button.id, "danger")))


def ask_to_replace(t: Translator, fight_id: int, old: Scene, new: Scene) -> Post:
    button = ReplaceSceneButton(fight=fight_id, old=checksum(old), new=checksum(new))
    text = lines(
        "⚠️ " + t("There is already a scene called {name}. Replace it? This cannot be undone.", name=bold(old.name)),
        t.pair(t("Saved scene"), summary(t, old)),
        t.pair(t("This fight"), summary(t, new)),
        small(t("To keep both, save this fight under another name.")),
    )
    return Post(text, row(Button(t("Replace the scene"), button.id, "danger")))


def saved_picker(t: Translator, names: Sequence[str]) -> Picker | None:
    choices = tuple(Button(name, SavedSceneButton(name=name_key(name)).id) for name in names[:MENU])
    return Picker(t("Open a saved scene in this channel"), choices) if choices else None


def open_button(title: str, scene: Scene) -> Button:
    label = dotted(f"🎬 {title}", scene.name)
    return Button(label, ReadySceneButton(game=game_key(scene)).id, "primary")


def summary(t: Translator, scene: Scene) -> str:
    counts = Counter(role.name for role in scene.cast)
    cast = [escape(name) + (f" ×{count}" if count > 1 else "") for name, count in counts.items()]
    hidden = sum(role.hidden for role in scene.cast)
    return dotted(
        t.words.games.get(scene.system),
        scene.zones and t.n("{n} zone", "{n} zones", len(scene.zones)),
        cast and terms.short_list(t, cast),
        hidden and t.n("{n} hidden", "{n} hidden", hidden),
    )


def aimed_at(t: Translator, names: Sequence[str]) -> str:
    message = N_("Orders against {names} are kept. Until their target joins the fight, they aim at someone else.")
    return "📋 " + terms.fill(t, message, {"names": list(names)})


def left_out(t: Translator, names: Iterable[str]) -> str:
    message = N_(
        "Left out of the scene, since the sheet is deleted, dead, in another fight or no longer an NPC: {names}."
    )
    return "⚠️ " + terms.fill(t, message, {"names": list(dict.fromkeys(names))})


def entry(t: Translator, scene: Scene, missing: Sequence[str], *, ready: bool) -> str:
    head = dotted(f"🎬 {bold(scene.name)}", ready and t("ready to play"))
    return lines(head, small(summary(t, scene)), small(left_out(t, missing)) if missing else "")
