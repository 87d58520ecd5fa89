"""A line on each command, and the few that `/help` shows at each moment."""

from bot.core.fight_view import FightView
from bot.text.translator import N_

ATTACK = N_("`/attack` and `/action` do what the buttons do")
ORDERS = N_("`/orders set` to post a move ahead")
ODDS = N_("`/odds` your chances")
ROLL = N_("`/roll` any dice")
UNDO = N_("`/undo` for a slip")
SAY = N_("`/say` to post in character")
SHEET = N_("`/sheet` to make, equip and show a character")
GIVE = N_("`/counter` and `/give` for money and gear")
PORTRAIT = N_("`/sheet portrait` for a face")
BOOK = N_("`/story export` the campaign as a book")
STATUS = N_("`/status` where things stand")
CATCHUP = N_("`/catchup` what you missed")
INBOX = N_("`/inbox` every fight that waits on you")
AWAY = N_("`/away` for holidays")
RULES = N_("`/rules` the rules")
PRIVACY = N_("`/privacy` your data")
START = N_("`/init start` opens a fight of your own")
ADD = N_("`/init add` puts NPCs in")
ZONES = N_("`/zone add` lays out the field")
BESTIARY = N_("`/sheet import` reads your spreadsheet")
FORECAST = N_("`/forecast` how it may go")
DESK = N_("`/gm desk` all that waits for your decision")
NARRATE = N_("`/narrate` to tell the story")
ASK = N_("`/ask` for a check, or what someone does")
REWARD = N_("`/counter` hands out XP or money")
RULINGS = N_("`/damage`, `/heal`, `/repair`, `/condition add` for rulings")
SKIP = N_("`/turn skip` goes on without someone")
END = N_("`/init end` to finish")
PACE = N_("`/campaign pace` for a round a day")
SETTINGS = N_("`/campaign show` GMs, channels and settings")
EDIT_GAME = N_("`/game edit` changes your game's rules")
RECORD = N_("`/log export` the record")

FOR_ALL = {
    N_("In a fight"): (ATTACK, ORDERS, ODDS, ROLL, UNDO),
    N_("Your character"): (SAY, SHEET, GIVE, PORTRAIT, BOOK),
    N_("Keeping up"): (STATUS, CATCHUP, INBOX, AWAY, RULES, PRIVACY),
}
FOR_GMS = {
    N_("GM: preparing"): (START, ADD, ZONES, BESTIARY, FORECAST, PACE, SETTINGS, EDIT_GAME),
    N_("GM: running a fight"): (DESK, RULINGS, SKIP, END, RECORD),
    N_("GM: the story"): (NARRATE, ASK, REWARD),
}

NO_CAMPAIGN = (START, INBOX)
GM_AT_REST = (START, DESK, NARRATE)
PLAYER_AT_REST = (SAY, SHEET, INBOX)


def in_fight(shown: FightView, *, gm: bool, due: bool) -> tuple[str, ...]:
    lobby = shown.view.phase == "lobby"
    if gm:
        if lobby:
            return () if shown.view.private else (NARRATE, FORECAST, PACE)
        if shown.decided and shown.can_end:
            return (DESK, END, BOOK)
        file = shown.game.rules.game_file
        own_game = (EDIT_GAME,) if file and not file.based_on else ()
        return (DESK, NARRATE, SKIP if shown.stage == "players" else UNDO, *own_game)
    if not any(unit.able for unit in shown.own):
        return (STATUS, CATCHUP, RULES)
    if lobby:
        return (PORTRAIT, SHEET, RULES)
    return (CATCHUP, ODDS, RULES) if due and not shown.decided else (SAY, CATCHUP, AWAY)
