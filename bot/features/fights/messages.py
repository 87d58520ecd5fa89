"""What a lobby asks of its GM, and what Join asks of a newcomer or of someone with several sheets."""

from collections.abc import Sequence
from dataclasses import replace

from bot.core.fight_view import FightView
from bot.core.messages.buttons import Assumes, FightButton, MomentButton
from bot.core.messages.presenter import GamePresenter
from bot.features.sheets import stats
from bot.features.sheets.messages import SamplesButton
from bot.narration import hiding, notices
from bot.text import terms
from bot.text.button_ids import CustomId
from bot.text.post import Button, Dialog, Menu, Post, Rows, TextInput, lines, row
from bot.text.refusals import Refused
from bot.text.translator import N_, Translator
from rules import limits
from rules.forms import CustomField
from rules.sheet import Sheet
from rules.views import View

OTHER_ENTRIES = ("weapon", "damage", "type", "say", "stats", "what", "reason", "text")  # that are never a stat
MOST_FIELDS = 5  # in one of Discord's forms


class SheetChoiceForm(FightButton, verb="join-as"):
    ASSUMES = Assumes.NOT_OVER


class NewSheetForm(FightButton, verb="join-new"):
    ASSUMES = Assumes.NOT_OVER


class FillLobbyButton(FightButton, verb="lobby-scene"):
    ASSUMES = Assumes.LOBBY


class AmbushButton(MomentButton, verb="ambush"):
    """Answers the question of a fight that only looks won."""

    ASSUMES = Assumes.WON
    hidden: int  # a checksum of the units that the question named
    reveal: bool  # or else the fight ends


class AdoptButton(FightButton, verb="adopt"):
    ASSUMES = Assumes.NOT_OVER
    campaign: int


class AlreadyInUse(Refused):
    WORDS = N_("This new campaign is already in use, so it stays. `/campaign link` can move the channel.")


class NoSheet(Refused):
    WORDS = N_("You have no living sheet for this game. Click Join, or make one with `/sheet`.")


class WhichSheet(Refused):
    WORDS = N_("Say which with `sheet`: {names}.")
    names: list[str]


def choice(t: Translator, submit: CustomId, sheets: Sequence[tuple[int, str]]) -> Dialog:
    options = tuple((str(number), name) for number, name in sheets)
    return Dialog(t("Join the fight"), submit, (Menu("sheet", t("The sheet"), options, options[0][0]),))


def _any_sheet(game: GamePresenter) -> Sheet:
    form, file = game.rules.sheets[0], game.rules.game_file
    lowest = {name: max(form.blank(name, form.custom_under(file)).low, 1) for name in game.newcomer}
    return form.filled({"name": "?", **lowest}, form.custom_under(file), **game.rules.sheet_fields)


def _stat_entries(t: Translator, sheet: Sheet, room: int) -> list[TextInput]:
    """Return an entry for each stat that the game's file adds or, with too little room, one for them all."""
    added = [each for each in sheet.custom_fields(sheet.all_custom) if each.slot in sheet.file.stats]

    def bounds(stat: CustomField) -> str:
        if stat.high == limits.QUANTITY:
            return ""
        lowest = stat.low != -limits.QUANTITY
        return t("From {low} to {high}", low=stat.low, high=stat.high) if lowest else t("Up to {high}", high=stat.high)

    if len(added) <= room and not any(stat.name in OTHER_ENTRIES for stat in added):
        return [TextInput(s.name, s.name, limits.NAME, hint=bounds(s), default=str(s.default)) for s in added]
    listed = "\n".join(f"{stat.name}: {stat.default}" for stat in added)
    return [TextInput("stats", t("Stats"), stats.LONGEST, long=True, default=listed)] if added else []


def new_sheet(t: Translator, submit: CustomId, game: GamePresenter) -> Dialog:
    """Return a newcomer's form. It is filled in but for the name, and ends with a first post if there is room."""
    starter = game.starter(t)
    fields = [
        TextInput(name, terms.plain(t, t.words.fields, name), limits.NAME, required=True, hint=game.hint(t, name))
        for name in ("name", *game.newcomer)
    ]
    sheet, arms = game.rules.equip(_any_sheet(game)), []
    if len(fields) < MOST_FIELDS - 1 and game.asks_for_a_weapon(sheet):
        optional = t("Optional: everyone has bare hands") if any(each.name for each in sheet.innate) else ""
        kinds = t("A number or dice, then one of: {types}", types=", ".join(map(t, terms.TYPES.values())) + "…")
        arms = [
            TextInput("weapon", t("Weapon"), limits.NAME, hint=optional),
            TextInput("damage", t("Its damage, and the type"), limits.FORMULA, hint=kinds),
        ]
    fields += [*_stat_entries(t, sheet, MOST_FIELDS - len(fields) - len(arms) - 1), *arms]
    fields.append(TextInput("say", t("Your first post"), limits.SAY, long=True, hint=t("Optional: make your entrance")))
    filled = (replace(field, default=starter.get(field.name, field.default)) for field in fields[:MOST_FIELDS])
    return Dialog(t("Make a sheet and join"), submit, tuple(filled))


def lobby_advice(t: Translator, view: View) -> str:
    """Return what the lobby's GM should do next."""
    if view.private:
        return t(
            "No player knows of this lobby. Prepare it with `/zone add` and `/init add`, try it with `/map` and "
            "`/forecast`, and keep it with `/init save`."
        )
    if all(unit.controller is not None for unit in view.units):
        return t("Make NPCs with `/sheet` (`npc:True`) or load the samples, put them in with `/init add`, then Begin.")
    if all(unit.controller is None for unit in view.units):
        return t("Your players can now click Join in the channel; then click Begin. To try it alone, join it yourself.")
    return t("Click Begin once everyone has joined. Latecomers can still ask to join.")


def next_in_lobby(t: Translator, shown: FightView) -> tuple[str, Rows]:
    """Return the lobby's advice and buttons. The ready scene comes first while the lobby has no zones or NPCs."""
    view, buttons = shown.view, notices.buttons(t, shown)
    advice, samples = lobby_advice(t, view), Button(t("Load sample NPCs"), SamplesButton().id)
    bare = not (view.zones or any(unit.controller is None for unit in view.units))
    if bare and (ready := shown.game.sample_scene(t)):
        scene = Button(f"🎬 {ready.name}", FillLobbyButton(fight=shown.fight).id, "primary")
        advice = lines(t("The ready scene brings its zones and NPCs in one click."), advice)
        return advice, row(scene, samples) + buttons
    return advice, buttons + row(samples)


def ambush_question(t: Translator, shown: FightView) -> Post:
    hidden = hiding.hidden_contenders(shown)
    button = AmbushButton(fight=shown.fight, moment=shown.view.moment, hidden=hiding.checksum(hidden), reveal=True)
    end = Button(t("End it anyway"), replace(button, reveal=False).id, "danger")
    reveal = Button(t("Reveal"), button.id, "primary")
    return Post(hiding.reminder(t, hidden), row(reveal, end if shown.can_end else None))


class LobbyNotBare(Refused):
    WORDS = N_("A ready scene needs a lobby with no zones and no NPCs.")


class NobodyHidden(Refused):
    WORDS = N_("There is no hidden unit to reveal.")


class NoPrivateLobby(Refused):
    WORDS = N_("There is no private lobby here. A GM prepares one with `/init start private:True`.")


class OnlyPlayButton(FightButton, verb="only-play"):
    ASSUMES = Assumes.NOT_OVER


class NoOtherGm(Refused):
    WORDS = N_("No other GM is left to run this fight, so you stay one.")


class NotALobby(Refused):
    WORDS = N_("The fight has begun. `/action flee` or `/action surrender` takes you out of it.")


def offer_to_only_play(t: Translator, fight: int) -> Post:
    text = t(
        "Another GM runs this fight. You can be only a player in it, with no secrets and no rulings until it ends."
    )
    return Post(f"🎭 {text}", row(Button(t("Be only a player"), OnlyPlayButton(fight=fight).id, "primary")))
