"""Every button and form, with what it assumes, and what it does once things have moved on.

Each situation is played, and its buttons are taken from the screen. Each is clicked at once, and then after:

undo      the steps that it was shown for are taken back
restore   a backup from before those steps is restored, and other steps are played, which would have had the same ids
later     the next round has begun
end       the fight is over

It is then `stale` (refused, with nothing stored and any prose handed back), only `reads`, `asks` the GM, or `acts`
just as it did at once. `says` is from what it answers at once, and whenever it does the same again.
"""

from dataclasses import dataclass, field
from types import SimpleNamespace
from unittest.mock import patch

import pytest

from bot.config import load_config
from bot.core import assumptions
from bot.core.messages.buttons import FightButton, MomentButton
from bot.features.campaigns import service as campaigns
from bot.hosting.backups import Backups
from tests.core.old_buttons import GAME, Control, Database, Screen, click, fight_here, go_back
from tests.games_from_files import toml
from tests.pictures import picture
from tests.stale import deliver

pytestmark = pytest.mark.slow
EVENTS = ("undo", "restore", "later", "end")


@dataclass(frozen=True)
class Row:
    verb: str
    who: str
    assumes: str
    says: str
    after: dict


@dataclass(frozen=True)
class Situation:
    name: str
    buttons: str
    given: list  # before the backup
    shown_for: list  # one step each
    instead: list  # after the restore
    then: list = field(default_factory=list)  # what brings the buttons up
    first: list = field(default_factory=list)  # before the fight can go on
    unseen: tuple = ()  # ids that take a long list or an outage to bring up

    @property
    def rows(self):
        cells = ([cell.strip() for cell in line.split("|")] for line in self.buttons.strip().splitlines())
        return [Row(*row[:4], dict(zip(EVENTS, row[4].split(), strict=True))) for row in cells]


def rolls(*d20):
    async def load(table):
        table.dice(d20=d20)

    return load


async def campaign_elsewhere(table):
    await table.gm.at(table.server.channel("annex"))("/campaign create name:Saga")


async def campaign_without_conditions(table):
    with patch.object(campaigns, "STANDARD", ()):
        await table.gm("/campaign create name:Saga")


async def fight_in_a_deleted_thread(table):
    thread = await table.thread("Alley")
    await table.gm.at(thread)("/init start system:ronde")
    await table.bot.get_channel(thread.id).delete()
    await table.env.settle()


def imports(name):
    return lambda table: table.gm("/sheet import", file=("cast.csv", f"name,weight\n{name},70\n".encode()))


async def reads_the_channel(table):
    """For a notice that has been edited."""
    return SimpleNamespace(messages=table.public(), dialog=None)


def imports_a_game(table):
    return table.gm("/game import", file=toml(GAME.format(hp=10)))


def on_post(who, entry, number):
    return lambda table: table.player(who).menu(entry, table.posts()[number])


async def refused_form(table):
    return await table.gm.submit(await table.gm("/say"), **{"as": "Drone", "say": "[[1d0]]"})


def narrates_a_picture(table):
    return table.gm("/narrate text:Rain.", image=picture(size=(8, 8)))


SAGA = "gm /campaign create name:Saga"
SUITS = [
    "gm /init start system:cybersuit",
    "ana /sheet suit name:Aegis power:8 mobility:4 defense:6",
    "gm /sheet suit name:Drone power:2 mobility:6 defense:4 shield:0 npc:true",
    "ana /init join",
    "gm /init add sheet:Drone",
]
KESTREL = ["bob /sheet suit name:Kestrel power:6 mobility:7 defense:4", "bob /init join"]
BEGIN = "gm /init begin"
DUEL = [*SUITS, rolls(20, 1), BEGIN]
LEA = "ana /sheet person name:Léa weight:60"
STREET = ["gm /init start system:ronde", LEA, "gm /sheet person name:Merc weight:90 npc:true", "ana /init join"]
STREET += ["gm /init add sheet:Merc"]
RIVALS = [SAGA, LEA, "bob /sheet person name:Marc weight:80", "dan /sheet person name:Ivo weight:70"]
RIVALS += ["ana /sheet weapon sheet:Léa name:Pistol damage:20"]
KILL = "gm /damage target:Drone amount:500"

# fmt: off
SITUATIONS = [
    # verb          | who | assumes                    | says                  | undo  restore later end
    Situation("a lobby", """
    join            | dan | not_over                   | Ivo                   | stale stale asks  stale
    join-as         | ana | not_over                   | Léa                   | stale stale asks  stale
    join-new        | cid | not_over                   | Nova                  | stale stale asks  stale
    begin           | gm  | lobby                      | Round 1               | stale stale stale stale
    desk-begin      | gm  | lobby                      | Round 1               | stale stale stale stale
    lobby-scene     | gm  | lobby, with no NPC or zone | joins                 | stale stale stale stale
    bestiary        | gm  | samples are missing        | Sample NPCs           | acts  acts  acts  acts
    """,
        given=[SAGA, LEA, "ana /sheet person name:Zoé weight:50", "bob /sheet person name:Marc weight:80",
               "dan /sheet person name:Ivo weight:70"],
        shown_for=["gm /init start system:ronde", "bob /init join"],
        then=["ana click Join", "cid click Join", "gm /help", "gm /gm desk"],
        instead=["gm /init start system:ronde name:Other", "ana /init join sheet:Zoé"]),
    Situation("a first fight", """
    pace            | gm  | no pace was set by hand    | **sides**             | acts  stale acts  acts
    """,
        given=[SAGA], shown_for=["gm /init start"], then=["gm sees Brisk"],
        instead=["gm /init start", "gm /campaign set setting:deadline value:36h"]),
    Situation("a new channel", """
    adopt           | gm  | not_over, no sheet yet     | belongs to **Saga**   | stale stale stale stale
    """,
        given=[campaign_elsewhere], shown_for=["gm /init start system:ronde"], instead=["gm /init start name:Other"]),
    Situation("a private lobby", """
    open            | gm  | private_lobby              | opens a Cybersuit     | stale stale stale stale
    """,
        given=[SAGA], shown_for=["gm /init start name:Heist private:true"],
        instead=["gm /init start name:Other private:true"]),
    Situation("a turn", """
    act             | ana | running, moment            | Aegis attacks         | stale stale stale stale
    acted           | ana | running, moment            | Drone                 | stale stale stale stale
    move            | ana | running, moment            | Aegis moves           | stale stale stale stale
    end-turn        | ana | running, moment            | Kestrel               | stale stale stale stale
    more            | ana | running                    | Aegis                 | stale reads reads stale
    offer           | ana | running, moment            | Flee                  | stale stale stale stale
    offered         | ana | running, moment            | Aegis                 | stale stale stale stale
    units           | gm  | running                    | Who acts?             | stale reads reads stale
    actions         | gm  | running                    | Drone                 | stale reads reads stale
    plan            | bob | turn_to_come               | Kestrel, when         | stale stale reads stale
    planned         | bob | running                    | Drone                 | stale acts  acts  stale
    plan-offer      | bob | turn_to_come               | Flee                  | stale stale reads stale
    planned-offer   | bob | running                    | Kestrel               | stale acts  acts  stale
    later           | bob | running, round or the next | Drone 2               | stale stale acts  stale
    """,
        given=[*SUITS, "gm /init add sheet:Drone", *KESTREL, rolls(20, 2, 1, 15)], shown_for=[BEGIN],
        then=["ana click Attack", "ana click Move", "gm click More…", "gm pick Drone 2",
              "bob click More…", "bob pick Flee, when my turn comes", "bob click Attack", "bob click Move",
              "bob tries /attack target:Drone 2", "ana click More…", "ana pick Flee"],
        instead=[rolls(10, 2, 1, 20), BEGIN]),
    Situation("two turns at once", """
    end-turns       | ana | running, moment, its units | Drone                 | stale stale stale stale
    """,
        given=[*SUITS, "gm /campaign set setting:turns value:sides",
               *(f"ana {line}" for name in ("Bolt", "Cog") for line in (
                   f"/sheet suit name:{name} power:1 mobility:4 defense:6", f"/init join sheet:{name}")),
               rolls(20, 1, 15, 14), BEGIN],
        shown_for=["ana /turn end unit:Cog"], then=["ana click End turn"], instead=["ana /turn end unit:Bolt"]),
    Situation("a target out of reach", """
    close-in        | ana | running, moment, its zone  | Yard                  | stale stale stale stale
    map             | ana | nothing                    | Quay                  | reads reads reads reads
    replace-scene   | gm  | not_over, both scenes      | replaces              | stale stale acts  stale
    """,
        given=[*SUITS, "ana /sheet weapon sheet:Aegis name:Blade damage:1d10 type:melee", "gm /zone add name:Quay",
               "gm /zone add name:Yard next-to:Quay", "gm /zone add name:Roof next-to:Quay", rolls(20, 1), BEGIN,
               "gm /init set unit:all place:Quay", "gm /init save name:Heist"],
        shown_for=["gm /init set unit:Drone place:Yard"],
        then=["ana tries /attack target:Drone weapon:Blade", "gm /init save name:Heist"],
        instead=["gm /init set unit:Drone place:Roof"]),
    Situation("a plan", """
    orders          | bob | not_over                   | 📋                    | reads reads reads stale
    withdraw        | bob | not_over, its orders       | cleared               | stale stale acts  stale
    """,
        given=[*SUITS, *KESTREL, rolls(20, 1, 15), BEGIN], shown_for=["bob /orders set target:Drone"],
        then=["bob /inbox", "bob /orders show"], instead=["bob /orders set do:pass"]),
    Situation("the NPCs' turn", """
    run             | gm  | players_done, moment       | Drone                 | stale stale stale stale
    desk-run        | gm  | players_done, moment       | Drone                 | stale stale stale stale
    """,
        given=DUEL, shown_for=["ana /turn end"], then=["gm /gm desk"], instead=["gm /turn skip"]),
    Situation("a round that is ready", """
    next            | gm  | players_done, moment       | Round 2               | stale stale stale stale
    desk-next       | gm  | players_done, moment       | Round 2               | stale stale stale stale
    """,
        given=[*STREET, BEGIN, "gm /action pass unit:Merc"], shown_for=["ana /action pass"], then=["gm /gm desk"],
        instead=["gm /round next force:true", "ana /action pass"]),
    Situation("a deadline", """
    deadline        | gm  | overdue, moment            | Aegis                 | stale stale stale stale
    quiet           | ana | nothing                    | No more reminders     | acts  acts  acts  acts
    """,
        given=[*SUITS, "gm /campaign set setting:on-deadline value:ask-gm",
               "gm /campaign set setting:deadline value:36h", rolls(20, 1)],
        shown_for=[BEGIN], then=[24, 12], instead=[rolls(19, 2), BEGIN, 24, 12]),
    Situation("a missing player", """
    absent-away     | gm  | player_missing             | is away until         | stale stale acts  stale
    absent-npc      | gm  | player_missing             | played by the GM      | stale stale acts  stale
    absent-remove   | gm  | player_missing             | **Aegis** leaves      | stale stale acts  stale
    """,
        given=[*DUEL, "gm /turn skip unit:Aegis", "gm /turn skip unit:Drone"], shown_for=["gm /turn skip unit:Aegis"],
        instead=["ana /turn end"]),
    Situation("requests", """
    approve         | gm  | request_waits              | Drone                 | stale stale acts  stale
    refuse          | gm  | request_waits              | Drone                 | stale stale acts  stale
    desk-approve    | gm  | request_waits, its effect  | Aegis                 | stale stale acts  stale
    desk-why        | gm  | request_waits              | Refuse                | stale stale reads stale
    desk-because    | gm  | request_waits              | Aegis                 | stale stale acts  stale
    desk-all        | gm  | its requests and effects   | desk                  | reads reads acts  reads
    desk            | gm  | nothing                    | desk                  | reads reads reads reads
    """,
        given=[*DUEL, "gm /damage target:Aegis amount:10"],
        shown_for=["ana /heal target:Aegis amount:5", "ana /damage target:Drone amount:3"],
        then=["gm /inbox", "gm /gm desk", "gm click 1. Refuse"],
        instead=["ana /damage target:Aegis amount:9", "ana /damage target:Drone amount:50"]),
    Situation("a suit about to blow", """
    eject           | ana | request_waits              | eject                 | stale stale acts  stale
    """,
        given=DUEL, shown_for=["gm /damage target:Aegis amount:300"], instead=["gm /damage target:Aegis amount:400"]),
    Situation("a fight that is won", """
    end             | gm  | won, moment                | over                  | stale stale stale stale
    desk-end        | gm  | won, moment                | over                  | stale stale stale stale
    """,
        given=DUEL, shown_for=[KILL], then=["gm /gm desk"], instead=["gm /damage target:Drone amount:5"]),
    Situation("an ambush", """
    ambush          | gm  | won, moment, who is hidden | Sniper                | stale stale stale stale
    desk-ambush     | gm  | won, moment, who is hidden | Sniper                | stale stale stale stale
    """,
        given=[*DUEL, "gm /sheet suit name:Sniper power:5 mobility:5 defense:2 npc:true", KILL],
        shown_for=["gm /init add sheet:Sniper hidden:true"], then=["gm click End the fight", "gm /gm desk"],
        instead=["gm /init add sheet:Drone hidden:true"]),
    Situation("a channel that is gone", """
    desk-abandon    | gm  | cut_off                    | desk                  | stale stale stale stale
    """,
        given=[SAGA], shown_for=[fight_in_a_deleted_thread], then=["gm /gm desk"], first=["gm /campaign link fight:#1"],
        instead=[fight_in_a_deleted_thread]),
    Situation("a grave wound", """
    desk-treat      | gm  | its wound                  | regains               | stale stale acts  acts
    desk-die-ask    | gm  | its wound                  | Does **Léa** die      | stale stale reads reads
    desk-die        | gm  | its wound                  | ☠️ **Léa**            | stale stale acts  acts
    """,
        given=[SAGA, LEA], shown_for=["gm /damage target:Léa amount:70"],
        then=["gm /gm desk", "gm click 1. Dies of wounds"], instead=["gm /damage target:Léa amount:80"]),
    Situation("an import", """
    make-npcs       | gm  | its sheets                 | Thug                  | stale stale acts  acts
    undo-import     | gm  | its step is the last       | Thug                  | stale stale stale stale
    rewind          | gm  | its steps are the last     | Thug                  | stale stale stale stale
    delete          | gm  | no step since              | deleted the campaign  | stale stale stale stale
    """,
        given=[SAGA], shown_for=[imports("Thug")], then=["gm /undo", "gm /campaign delete"], instead=[imports("Hero")]),
    Situation("a saved scene", """
    saved-scene     | gm  | its name, and no fight     | Drone                 | stale stale stale acts
    ready-scene     | gm  | no fight                   | joins                 | stale acts  stale acts
    delete-scene    | gm  | its scene                  | **Heist** is deleted  | acts  stale acts  acts
    """,
        given=[*SUITS], shown_for=["gm /init end"],
        then=["gm /undo steps:1", "gm /init save name:Heist", "gm /init end", "gm /help",
              "gm /scene delete name:Heist"],
        instead=["gm /init save name:Other", "gm /init end"]),
    Situation("a game's rules", """
    own-game        | gm  | nothing                    | My own game           | reads reads reads reads
    game-template   | gm  | nothing                    | adds the game         | acts  acts  acts  acts
    game-edit       | gm  | its game                   | Duel                  | reads reads reads reads
    game-text       | gm  | the text that it showed    | 50                    | stale stale acts  acts
    game-confirm    | gm  | its text and consequences  | stats.luck            | stale stale acts  acts
    """,
        given=[SAGA, imports_a_game, "ana /sheet create name:Nell"],
        shown_for=["gm /game set rule:figures.hp value:20"],
        then=["gm /help", "gm click 📜 My own game", "gm /game edit", "gm /game set rule:stats.luck value:-"],
        instead=["gm /game set rule:figures.hp value:30", "gm /game set rule:stats.wit value:-"]),
    Situation("questions", """
    check           | ana | question_waits             | **Aegis** rolls       | stale stale acts  acts
    answer          | ana | question_waits             | Post in character     | stale stale reads reads
    answered        | ana | question_waits             | Words worth keeping   | stale stale acts  acts
    desk-close      | gm  | question_waits             | no longer waits       | stale stale acts  acts
    """,
        given=[*DUEL], shown_for=["gm /ask who:Aegis text:Well?", "gm /ask who:Aegis check:power"],
        then=["ana /help", "ana click Answer", "gm /gm desk"],
        instead=["gm /ask who:Aegis text:Who?", "gm /ask who:Aegis check:level"]),
    Situation("a roll's post", """
    check-post      | ana | nothing                    | Post in character     | reads reads reads reads
    check-posted    | ana | nothing                    | Words worth keeping   | acts  acts  acts  acts
    """,
        given=[*DUEL, "gm /ask who:Aegis check:power"], shown_for=["ana click Roll"],
        then=["ana click Post in character"], instead=["gm /ask who:Aegis check:level"]),
    Situation("loot", """
    loot            | ana | over                       | Pick a weapon         | stale stale reads reads
    take            | ana | over                       | Cannon                | stale stale asks  asks
    """,
        given=[*DUEL, "gm /sheet weapon sheet:Drone name:Cannon damage:9", "gm /damage target:Drone amount:999"],
        shown_for=["gm /init end"], then=["ana click 🎁 Loot"], instead=["ana /action move"]),
    Situation("a card", """
    card            | ana | its sheet                  | Aegis                 | reads reads reads reads
    card-edit       | gm  | the values that it showed  | Aegis                 | stale stale acts  acts
    card-add        | gm  | its sheet                  | Aegis                 | acts  acts  acts  acts
    card-drop       | gm  | its gear                   | Axe                   | stale stale acts  acts
    card-count      | ana | its counter                | Gold                  | acts  acts  acts  acts
    card-note       | ana | its sheet                  | Words worth keeping   | acts  acts  acts  acts
    """,
        given=[*DUEL, "gm /counter sheet:Aegis name:Gold set:900"],
        shown_for=["gm /sheet weapon sheet:Aegis name:Axe damage:3"],
        then=["gm /sheet show sheet:Aegis", "gm click 🎒 Gear", "gm pick Axe", "gm click ✏️ 1",
              "gm /sheet show sheet:Aegis", "gm click 🎒 Gear", "gm click ➕ Weapon",
              "ana /sheet show", "ana click 🪙 Counters", "ana click 📖 Notes", "ana /sheet show"],
        instead=["gm /sheet weapon sheet:Aegis name:Maul damage:3"]),
    Situation("a draft, and a request that has grown", """
    submit-sheet    | bob | its sheet is a draft       | Wren                  | stale stale asks  asks
    approve-version | gm  | request_waits              | Level                 | stale stale acts  stale
    keep-columns    | gm  | its draft and sheets       | Kept on 1 sheet       | stale stale acts  acts
    """,
        given=[*DUEL, "gm /campaign set setting:sheets value:approved"],
        shown_for=["bob /sheet suit name:Wren power:1 mobility:1 defense:1",
                   "ana /sheet edit sheet:Aegis field:power value:9", "ana /sheet edit sheet:Aegis field:level value:2",
                   lambda table: table.gm("/sheet import", file=("a.csv", b"name,weight,Gold\nThug,70,3\n"))],
        then=[reads_the_channel], instead=["ana /sheet edit sheet:Aegis field:power value:19"]),
    Situation("a challenge", """
    accept          | bob | challenge_waits            | duel begins           | acts  stale stale acts
    challenge       | bob | challenge_waits            | Pistol                | reads stale reads reads
    decline         | bob | challenge_waits            | declines              | acts  stale acts  acts
    """,
        given=[*RIVALS], shown_for=["gm /campaign set setting:npc-turns value:auto"],
        then=["ana /attack target:Marc", "bob /inbox"],
        instead=["ana /attack target:Ivo"]),
    Situation("a duel", """
    side-with       | dan | running                    | Ivo                   | asks  stale asks  stale
    admit           | bob | request_waits              | Cyd                   | acts  stale acts  stale
    relent          | bob | running, an offer stands   | agrees to stop        | stale stale acts  stale
    """,
        given=[*RIVALS, "cid /sheet person name:Cyd weight:70", "ana /attack target:Marc"],
        shown_for=["gm /campaign set setting:npc-turns value:auto"],
        then=["bob click Accept", "cid /init join", "cid click With Léa", "dan /init join", "ana /init end"],
        instead=["gm /init start"]),
    Situation("a GM who plays", """
    only-play       | ana | not_over                   | only a player         | stale stale acts  stale
    """,
        given=[SAGA, LEA, "gm /campaign gm user:ana"], shown_for=["gm /init start system:ronde", "ana /init join"],
        instead=["gm /init start system:ronde name:Other"]),
    Situation("posts", """
    say             | ana | its speaker                | Words worth keeping   | acts  acts  acts  acts
    narrate         | gm  | nothing                    | Words worth keeping   | acts  acts  acts  acts
    edit-post       | ana | its post stands            | Words worth keeping   | stale stale acts  acts
    delete-post     | gm  | its post and words         | are deleted           | acts  stale acts  acts
    open-say        | ana | nothing                    | Post in character     | reads reads reads reads
    """,
        given=[*SUITS, "ana /help", rolls(20, 1), BEGIN], shown_for=["ana /action move say:Go."],
        then=[narrates_a_picture, on_post("ana", "Edit post", 0), on_post("gm", "Delete post", 1), "ana /say",
              "gm /narrate"],
        instead=["ana /action move say:Stay.", narrates_a_picture]),
    Situation("pages, and what is not about a fight", """
    back            | ana | nothing                    | back                  | acts  reads acts  acts
    forget          | ana | nothing                    | has forgotten you     | acts  acts  acts  acts
    define-standard | gm  | its campaign lacks them    | stunned               | acts  acts  acts  acts
    help            | ana | nothing                    | What you can do       | reads reads reads reads
    commands        | ana | nothing                    | More commands         | reads reads reads reads
    rules           | ana | nothing                    | Cybersuit             | reads reads reads reads
    reread          | ana | nothing                    | Earlier               | reads reads reads reads
    readon          | ana | nothing                    | What you missed       | reads reads reads reads
    leave-mine      | ana | nothing                    | alone                 | reads reads reads reads
    strand          | ana | nothing                    | Elsewhere             | reads reads reads reads
    status          | ana | nothing                    | Aegis                 | reads reads reads reads
    log             | ana | nothing                    | Aegis                 | reads reads reads reads
    logof           | ana | nothing                    | Aegis                 | reads reads reads reads
    playerslog      | gm  | nothing                    | record                | reads reads reads reads
    story           | ana | nothing                    | story                 | reads reads reads reads
    story-own       | ana | nothing                    | This version          | reads reads reads reads
    inbox           | ana | nothing                    | Waiting on you        | reads reads reads reads
    sheets          | ana | nothing                    | Aegis                 | reads reads reads reads
    scenes          | gm  | nothing                    | Scenes                | reads reads reads reads
    conditions      | gm  | nothing                    | condition             | reads reads reads reads
    campaign        | ana | nothing                    | Saga                  | reads reads reads reads
    relay           | ana | nothing                    | Nothing               | reads reads reads reads
    reopen          | gm  | its draft has not expired  | Post in character     | reads stale reads reads
    """,
        given=[campaign_without_conditions, *DUEL], shown_for=["ana /action move"],
        then=["ana /away", "ana /help", "ana click More commands", "ana /rules", "ana /catchup", "ana /privacy forget",
              "gm /condition list", refused_form],
        unseen=("rk:readon:0", "rk:status:1:1", "rk:log:0:0", "rk:logof:1:0:0:0", "rk:playerslog:1:0",
                "rk:story:0:0:0:1", "rk:story-own:0:0:0:1", "rk:inbox:1", "rk:sheets:1", "rk:scenes:1",
                "rk:conditions:1", "rk:campaign:0", "rk:relay",
                "rk:strand:1:1", "rk:leave-mine"),
        instead=["ana /turn end"]),
]
# fmt: on
ROWS = [row for situation in SITUATIONS for row in situation.rows]


@pytest.fixture
def database_settings():
    return ""


@pytest.fixture
def backups(table, tmp_path):
    (tmp_path / "host.toml").touch()
    with patch.dict("os.environ", clear=True):
        return Backups(load_config(tmp_path / "host.toml"))


async def undo(table, steps):
    question = await table.gm(f"/undo steps:{steps}")
    if "Undo and delete" in question.buttons:
        await table.gm.click("Undo and delete", question)


async def begin_a_fight(table):
    """Unless one is under way."""
    if not await fight_here(table):
        await table.gm("/init start system:ronde")
    state = await fight_here(table)
    if state.private:
        await table.gm("/init open")
    if state.phase == "lobby":
        sheet = "person weight:70" if state.system == "ronde" else "suit power:1 mobility:1 defense:1"
        for line in (f"/sheet {sheet} name:Extra npc:true", "/init add sheet:Extra", "/init begin"):
            await table.gm(line)


async def go_to_the_next_round(table):
    await begin_a_fight(table)
    was = (await fight_here(table)).round
    await table.gm("/round next force:true")
    assert (await fight_here(table)).round > was


async def end_the_fight(table):
    if not await fight_here(table):
        await begin_a_fight(table)
    for request in (await fight_here(table)).requests:
        if request.personal:
            await table.gm(f"/gm refuse request:{request.unit.name}")
    await table.gm("/init end")


def test_every_verb_is_listed_once(simcord_bot):
    assert sorted(row.verb for row in ROWS) == sorted(simcord_bot.clicks.routes)


def test_the_list_gives_what_each_button_of_a_fight_declares(simcord_bot):
    for row in ROWS:
        button, words = simcord_bot.clicks.routes[row.verb][0], row.assumes.split(", ")
        if issubclass(button, FightButton):
            assert (words[0], "moment" in words) == (button.ASSUMES.name.lower(), issubclass(button, MomentButton))


def test_a_button_of_a_fight_must_say_what_it_assumes():
    with pytest.raises(TypeError, match="Careless must say what it ASSUMES"):

        class Careless(FightButton, verb="careless"): ...


@pytest.mark.parametrize("situation", SITUATIONS, ids=lambda situation: situation.name)
async def test_an_old_button_is_stale_or_does_what_it_said(table, backups, tmp_path, situation):
    screen, database, rows = Screen(table), Database(tmp_path / "roundkeeper.db"), situation.rows
    await screen.play(situation.given)
    backup = await backups.take("manual")
    await screen.play([*situation.shown_for, *situation.then])
    controls = screen.controls | {each.split(":")[1]: Control(each) for each in situation.unseen}
    database.save("as-shown")

    async def click_each(rows):
        return {row.verb: await click(table, database, table.player(row.who), controls[row.verb]) for row in rows}

    at_once, wrong = await click_each(rows), []
    wrong += [
        (r.verb, "at once", got) for r in rows if (got := at_once[r.verb]).verdict == "stale" or r.says not in got.words
    ]

    with patch.object(assumptions, "_assumption_holds", return_value=False):
        checked = [row for row in rows if issubclass(table.bot.clicks.routes[row.verb][0], FightButton)]
        wrong += [
            (verb, "unchecked", got) for verb, got in (await click_each(checked)).items() if got.verdict != "stale"
        ]

    events = {
        "undo": [*situation.first, lambda table: undo(table, len(situation.shown_for))],
        "later": [*situation.first, go_to_the_next_round],
        "end": [*situation.first, end_the_fight],
        "restore": [lambda table: go_back(table, backups, backup), *situation.instead],
    }
    for event, lines in events.items():
        database.put_back("as-shown")
        await Screen(table).play(lines)
        for row, got in zip(rows, (await click_each(rows)).values(), strict=True):
            as_said = got.verdict != at_once[row.verb].verdict or row.says in got.words
            as_before = got.verdict != "acts" or at_once[row.verb].effect in (None, got.effect)
            if not (got.verdict == row.after[event] and as_said and as_before):
                wrong.append((row.verb, event, got, at_once[row.verb].effect))
    assert not wrong, "\n".join(map(str, wrong))


async def test_a_move_kept_for_later_is_not_aimed_at_a_namesake(table):
    screen = Screen(table)
    await screen.play([*SUITS, *KESTREL, rolls(20, 1, 15), BEGIN, "gm /init add sheet:Drone"])
    await screen.play(["bob tries /attack target:Drone 2", "gm /undo steps:1", "gm /init add sheet:Drone"])
    later = screen.controls["later"]
    assert (await table.unit("Drone 2"))["status"] == "active"
    assert "no longer" in (await deliver(table.bob, later.custom_id)).text


async def test_the_approval_of_a_heal_kills_no_pilot_after_a_restore(table, backups):
    await table.cybersuit()
    await table.gm("/damage target:Aegis amount:10")
    backup, screen = await backups.take("manual"), Screen(table)
    await screen.play(["ana /heal target:Aegis amount:5", "gm /gm desk"])
    await go_back(table, backups, backup)
    await table.gm("/damage target:Aegis amount:190")
    for verb in ("approve", "desk-approve"):
        assert (await deliver(table.gm, screen.controls[verb].custom_id)).refused
    aegis = await table.unit("Aegis")
    assert (aegis["hp"], aegis["status"]) == (-50, "dying")


@pytest.mark.parametrize(
    ("damage", "revival"),
    [(500, ["/undo steps:1"]), (500, ["/gm approve request:Drone", "/undo steps:2"]), (100, ["/heal target:Drone"])],
)
async def test_end_the_fight_is_stale_everywhere_once_the_last_enemy_is_back(table, damage, revival):
    await table.cybersuit()
    await table.gm(f"/damage target:Drone amount:{damage}")
    panels = [await table.gm(line) for line in ("/gm desk", "/help", "/status", "/inbox")]
    labels = [next(label for label in panel.buttons if label.endswith("End the fight")) for panel in panels]
    for line in revival:
        await table.gm(line)
    before = await table.steps()
    for label, panel in zip(labels, panels, strict=True):
        assert "out of date" in (await table.gm.click(label, panel)).text
    assert (await table.steps(), (await fight_here(table)).phase) == (before, "running")
