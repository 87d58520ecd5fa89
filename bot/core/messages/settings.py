"""The settings of every campaign, whatever its game."""

from typing import Literal

from bot.text.settings import ChoiceSetting, DurationSetting, Setting
from bot.text.translator import LANGUAGES, N_
from rules import switches
from rules.switches import Switch

LANGUAGE = ChoiceSetting(
    Switch("language", LANGUAGES),
    N_("Language of public messages"),
    {"en": "English", "fr": "Français", "pt-BR": "Português do Brasil"},
    by_channel=False,
    routine=True,
)
REMIND_AFTER = DurationSetting("remind-after", N_("Time before a reminder"), N_("No reminders"), default=str(24 * 3600))
DEADLINE = DurationSetting("deadline", N_("Time allowed for a move"), N_("No deadline"))
ON_DEADLINE = ChoiceSetting(
    Switch[Literal["orders", "pass", "ask-gm"]]("on-deadline", ("orders", "pass", "ask-gm")),
    N_("What happens at the deadline"),
    {
        "orders": N_("Standing orders apply; with none, a character passes and an NPC attacks"),
        "pass": N_("The unit passes"),
        "ask-gm": N_("The GM is pinged, and decides"),
    },
    routine=True,
)
NPC_TURNS = ChoiceSetting(
    switches.NPC_TURNS,
    N_("Who plays the NPCs"),
    {"gm": N_("NPCs wait for a GM"), "auto": N_("NPCs play their orders as soon as they are due")},
    routine=True,
)
NPC_AIM = ChoiceSetting(
    switches.NPC_AIM,
    N_("Target of NPCs with no orders"),
    {
        "attacker": N_("An NPC attacks whoever hit it last, else the weakest"),
        "spread": N_("An NPC attacks the enemy least attacked this round"),
    },
    routine=True,
)
NPC_DEATHS = ChoiceSetting(
    switches.NPC_DEATHS,
    N_("Approval of NPCs' deaths"),
    {"approve": N_("A GM approves each NPC's death"), "auto": N_("NPCs die with no approval")},
    routine=True,
)
ENEMY_STATS = ChoiceSetting(
    switches.ENEMY_STATS,
    N_("Numbers of the other side"),
    {
        "hidden": N_("Players see only a health band for other sides"),
        "shown": N_("Players see every visible unit's numbers"),
    },
    routine=True,
)
SHEETS = ChoiceSetting(
    switches.SHEETS,
    N_("Approval of players' sheets"),
    {
        "free": N_("A player's new sheet can play at once"),
        "approved": N_("A player's new sheet is a draft until a GM approves it"),
    },
    by_channel=False,
)

DUELS = ChoiceSetting(
    Switch[Literal["consent", "open", "off"]]("duels", ("consent", "open", "off")),
    N_("Duels between players"),
    {
        "consent": N_("A duel begins when its challenge is accepted"),
        "open": N_("A sheet that has fought or been approved can attack unasked"),
        "off": N_("Only a GM opens a fight"),
    },
)
VOICES = ChoiceSetting(
    Switch[Literal["character", "bot"]]("voices", ("character", "bot")),
    N_("Who appears to post"),
    {
        "character": N_("Posts go out under the character's name and portrait"),
        "bot": N_("Posts go out as the bot's own messages"),
    },
    routine=True,
)
CHAT = ChoiceSetting(
    Switch[Literal["ignored", "story", "character"]]("chat", ("ignored", "story", "character")),
    N_("Ordinary messages in a channel"),
    {
        "ignored": N_("The bot reads no ordinary message"),
        "story": N_("The bot reads ordinary messages, and keeps them in the story as they are"),
        "character": N_("The bot reads ordinary messages, and posts each again as its writer's character"),
    },
)
SETTINGS: tuple[Setting, ...] = (
    LANGUAGE,
    VOICES,
    CHAT,
    REMIND_AFTER,
    DEADLINE,
    ON_DEADLINE,
    NPC_TURNS,
    NPC_AIM,
    NPC_DEATHS,
    ENEMY_STATS,
    SHEETS,
    DUELS,
)
