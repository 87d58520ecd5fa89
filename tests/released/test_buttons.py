"""The public buttons that a release posted still do what they said. A private one does so too, or is stale.

Every id is written out by hand, and meets the database that the release left in 0.1.0/mid-fight. Never edit a
public one. A private one whose shape changes moves to RETIRED.

          fight  moment  round  units                                                     requests
dock      3      10      2      Aegis 7 (due), Kestrel 8, Drones -1 and -2, Sniper -3     a death 11, damage 12
street    4      6       3      Léa 9, Marc 10, Merc -1, Ghost -2                         a mishap 5
orbit     5      4       3      Aube 11, Hydre -1
Ivo, sheet 6, lies gravely wounded between fights. The next fight opened is 6, and the campaign is 1.
"""

import re
from pathlib import Path

import pytest

from bot.core.messages.forms import menu_value
from rules.commands import Attack, Flee, Move, Pass, PickUp, Use
from rules.cybersuit.commands import Manoeuvre
from rules.ronde.commands import Deploy, Hold, Recall, RondeAttack
from tests.released import mid_fight
from tests.stale import deliver
from tests.table import buttons_of

RELEASED = Path(__file__).parent


class Case:
    """`who` is `player@channel`. An effect is the facts of a new event, a form's id, or words that someone reads.

    With `form`, the id is a form's and these are its values. `after` is lines typed first, or hours to wait;
    `then` is lines that bring the effect out. `on` is the text of the old message, and `lacks` what must not happen.
    """

    def __init__(self, who, action, *effects, form=None, after=(), then=(), lacks=()):
        self.who, self.action, self.effects = who, action, effects
        self.form, self.after, self.then, self.lacks = form, after, then, lacks


def event(kind, unit=None, target=None, **facts):
    return {"kind": kind} | {role: name for role, name in (("unit", unit), ("target", target)) if name} | facts


def choice(kind, *targets, **details):
    """What a menu sends for that action."""
    action = kind.with_details(details)
    return menu_value(action.aimed_at(*targets) if targets else action)


TRIP, FLEE, MOVE = Manoeuvre(unit=0, manoeuvre="trip").key, Flee(unit=0).key, Move(unit=0).key
DOGFIGHT = choice(RondeAttack, -1, part="fighters", using="fighters")


def declared(unit, do, target=None, **facts):
    return event("declared", unit, target, do=do, **facts)


AEGIS_ENDS = ["ana /turn end"]  # Kestrel's plan fires at moment 13, so Drone 1 is due at 14
ALL_DECLARED = ["bob /action pass", "gm /action pass unit:Merc"]
LATE = [
    "bob /orders set do:move to:the roof when:late",
    "gm /campaign set setting:on-deadline value:ask-gm",
    "gm /campaign set setting:deadline value:36h",
    36,
]
SUIT_LOBBY = ["gm /init end", "gm /init start system:cybersuit"]
RONDE_LOBBY = ["gm /init end", "gm /init start system:ronde"]
STREET_WON = ["gm /init remove unit:Ghost", "gm /action surrender unit:Merc"]
DOCK_WON = ["gm /init remove unit:Sniper", "gm /damage target:Drone 1 amount:500"]

# fmt: off
CASES = [
    # Joining, beginning and ending
    Case("ana@dock", "rk:join:6", event("joined", "Aegis"), after=SUIT_LOBBY),
    Case("ana@street", "rk:join:6", "rk:join-as:6", after=RONDE_LOBBY),
    Case("cid@dock", "rk:join:6", "rk:join-new:6", after=SUIT_LOBBY),
    Case("ana@street", "rk:join-as:6", event("joined", "Léa"), form={"sheet": "9"}, after=RONDE_LOBBY),
    Case("cid@street", "rk:join-new:6", event("joined", "Zoé"), after=RONDE_LOBBY,
         form={"name": "Zoé", "weight": "58", "weapon": "", "damage": ""}),
    Case("gm@dock", "rk:begin:6", event("round", round=1), after=[*SUIT_LOBBY, "ana /init join"]),
    Case("gm@dock", "rk:desk-begin:6", event("round", round=1), "GM's desk", after=[*SUIT_LOBBY, "ana /init join"]),
    Case("gm@dock", "rk:end:3:10", event("ended"), after=DOCK_WON),
    Case("gm@dock", "rk:end:3:10", "Sniper", after=DOCK_WON[1:], lacks=[event("ended")]),
    Case("gm@dock", "rk:end:3:10", "🚫"),
    Case("gm@street", "rk:end:4:6", event("ended"), after=STREET_WON),
    Case("gm@dock", "rk:saved-scene:2011472671", "Drone", after=["gm /init save name:Heist", "gm /init end"]),
    Case("ana@dock", "rk:help", "What you can do"),

    # A Cybersuit turn
    Case("ana@dock", "rk:act:3:10", "rk:acted:3:10:7"),
    Case("bob@dock", "rk:act:3:10", "rk:planned:3:8"),
    Case("ana@dock", "rk:act:3:4", "🚫"),
    Case("ana@dock", "rk:acted:3:10:7", event("attack", "Aegis", "Drone 1", weapon="Lance", say="Ha!"),
         event("attack", "Kestrel"),
         form={"self": choice(Attack, -1), "weapon": "Lance", "then": "end", "say": "Ha!"}),
    Case("ana@dock", "rk:acted:3:10:7", event("attack", "Aegis", "Kestrel"),
         form={"self": choice(Attack, 8), "then": "keep", "say": ""}, lacks=[event("attack", "Kestrel")]),
    Case("ana@dock", "rk:acted:3:10:7", event("passed", "Aegis", say="No."),
         form={"self": choice(Pass), "then": "end", "say": "No."}),
    Case("ana@dock", "rk:move:3:10", f"rk:offered:3:10:7:{MOVE}"),
    Case("ana@dock", f"rk:offered:3:10:7:{MOVE}", event("moved", "Aegis", to="the crane", say="Go."),
         form={"to": "the crane", "say": "Go."}),
    Case("ana@dock", "rk:end-turn:3:10:7", event("turn-ended", "Aegis")),
    Case("ana@dock", "rk:end-turn:3:10:0", event("turn-ended", "Aegis")),
    Case("ana@dock", "rk:end-turn:3:10:8", "🚫"),
    Case("bob@dock", "rk:planned:3:8", event("attack", "Kestrel", "Aegis", weapon="Mortar", say="Sorry."),
         form={"self": choice(Attack, 7), "weapon": "Mortar", "say": "Sorry."}, then=AEGIS_ENDS),
    # As a form that was opened before the upgrade sends it.
    Case("bob@dock", "rk:planned:3:8", event("attack", "Kestrel", "Aegis", say="Sorry."),
         form={"self": "attack:7", "say": "Sorry."}, then=AEGIS_ENDS),
    Case("gm@dock", "rk:run:3:14", event("attack", "Drone 1"), after=AEGIS_ENDS),
    Case("gm@dock", "rk:desk-run:3:14", event("attack", "Drone 1"), "GM's desk", after=AEGIS_ENDS),
    Case("bob@dock", "rk:eject:3:13", event("ejected", "Kestrel"), after=["gm /damage target:Kestrel amount:300"]),

    # A Ronde round
    Case("bob@street", "rk:act:4:6", "rk:acted:4:6:10"),
    *(
        Case("bob@street", "rk:acted:4:6:10", effect | {"say": "Now!"},
             form={"self": value, "weapon": weapon, "to": "the door", "say": "Now!"})
        for value, weapon, effect in (
            (choice(Attack, -1), "Shotgun", declared("Marc", "attack", "Merc", intent="damage", weapon="Shotgun")),
            (choice(Attack, -1, intent="disarm"), "Bare hands",
             declared("Marc", "attack", "Merc", intent="disarm", weapon="Bare hands")),
            (choice(Move), "Shotgun", declared("Marc", "move", to="the door")),
            (choice(Pass), "Shotgun", declared("Marc", "pass")),
            (choice(PickUp, weapon="Knife"), "Shotgun", declared("Marc", "pickup", weapon="Knife")),
            (choice(Use, 10, item="Stim: mk2"), "Shotgun", declared("Marc", "use", item="Stim: mk2")),
        )
    ),
    Case("gm@street", "rk:next:4:6", event("round", round=4), after=ALL_DECLARED),
    Case("gm@street", "rk:desk-next:4:6", event("round", round=4), "GM's desk", after=ALL_DECLARED),
    Case("gm@street", "rk:deadline:4:6:1", declared("Marc", "move", to="the roof"), after=LATE),
    Case("gm@street", "rk:deadline:4:6:0", declared("Marc", "pass"), after=LATE),

    # A ship's bridge
    Case("ana@orbit", "rk:act:5:4", "rk:acted:5:4:11"),
    *(
        Case(f"{who}@orbit", "rk:acted:5:4:11", declared("Aube", "attack", "Hydre", using=using, part=part, say="Go!"),
             form={menu: choice(RondeAttack, -1, part=part, using=using), "say": "Go!"})
        for who, menu, using, parts in (
            ("ana", "self", "cannons", ("hull", "cannons", "fighters")),
            ("ana", "fighters", "fighters", ("cannons", "fighters")),
            ("bob", "bombers", "bombers", ("hull", "cannons", "fighters")),
        )
        for part in parts
    ),
    *(
        Case("ana@orbit", "rk:acted:5:4:11", effect | {"say": "Go!"}, declared("Aube", "attack", using="fighters"),
             form={"self": value, "fighters": DOGFIGHT, "say": "Go!"})
        for value, effect in (
            (choice(Deploy), declared("Aube", "deploy", fighters=100)),
            (choice(Recall), declared("Aube", "recall", fighters=300, bombers=20)),
            (choice(Move), declared("Aube", "move")),
            (choice(Pass), declared("Aube", "pass")),
        )
    ),
    Case("bob@orbit", "rk:acted:5:4:11", event("holds", "Aube", wing="bombers"),
         form={"bombers": choice(Hold, wing="bombers"), "say": ""}),
    Case("ana@orbit", "rk:acted:5:4:11", event("spoke", "Aube", say="Adieu."), form={"say": "Adieu."}),

    # Requests, and the desk
    Case("gm@dock", "rk:approve:3:11", event("died", "Drone 2")),
    Case("gm@dock", "rk:approve:3:12", event("damaged", "Drone 1", damage=7)),
    Case("gm@dock", "rk:refuse:3:11", event("spared", "Drone 2")),
    Case("gm@dock", "rk:desk-why:3:12:0", "rk:desk-because:3:12:0", "Refuse"),
    Case("gm@street", "rk:desk-why:4:5:1", "rk:desk-because:4:5:1", "Narrate"),
    Case("gm@dock", "rk:desk-because:3:12:0", event("refused", "Drone 1", reason="No."), form={"reason": "No."}),
    Case("gm@street", "rk:desk-because:4:5:1", event("mishap-told", "Merc", reason="Oof."), form={"reason": "Oof."}),
    Case("gm@dock", "rk:desk:0", "**1.**", "Drone 2", "Ivo"),

    # Pages. The log's are the fight's (0) or the campaign's (1), up to a step or (0) the latest.
    Case("gm@dock", "rk:log:0:0", "A falling crate"),
    Case("gm@dock", "rk:log:0:26", "**Kestrel** joins", lacks=["Drone"]),
    Case("gm@dock", "rk:log:1:0", "Aube", lacks=["A falling crate"]),
    Case("gm@dock", "rk:log:1:4", "Sniper", lacks=["Merc"]),
    Case("ana@dock", "rk:status:3:0", "Aegis", after=["gm /init add sheet:Drone count:60"], lacks=["Sniper"]),
    Case("gm@street", "rk:status:4:1", "Merc 61", after=["gm /init add sheet:Merc count:60"], lacks=["Léa"]),
    Case("ana@dock", "rk:campaign:0", "GMs"),
    Case("gm@dock", "rk:sheets:0", "Aegis", "Hydre"),
    Case("ana@dock", "rk:inbox:0", "Aegis", "Aube"),
    Case("ana@dock", "rk:rules:0", "The rules, topic by topic"),

    # Since 0.2.0. The chooser: fight, moment, unit, the action's key, and how many targets to skip.
    Case("ana@dock", "rk:more:3", "**Aegis**"),
    Case("gm@dock", "rk:units:3:0", "Who acts?"),
    Case("gm@dock", "rk:actions:3:-1:0", "**Drone 1**"),
    Case("ana@dock", f"rk:offer:3:10:7:{TRIP}:0", f"rk:offered:3:10:7:{TRIP}", "Trip"),
    Case("ana@dock", f"rk:offered:3:10:7:{TRIP}", event("contest", "Aegis", "Drone 1", manoeuvre="trip", say="Ha!"),
         form={"targets": "-1", "say": "Ha!"}),
    Case("bob@dock", "rk:plan:3:8:0:0", "rk:planned:3:8"),
    Case("bob@dock", "rk:plan:3:8:1:0", f"rk:planned-offer:3:8:{MOVE}"),
    Case("bob@dock", f"rk:planned-offer:3:8:{MOVE}", event("moved", "Kestrel", to="the crane"),
         form={"to": "the crane", "say": ""}, then=AEGIS_ENDS),
    Case("gm@dock", "rk:rewind:0:1:36:36", event("undone", steps=1)),
    Case("gm@dock", "rk:playerslog:3:0", "record", lacks=["⚠️"]),
    Case("ana@dock", "rk:readon:1", "Aegis"),
    Case("ana@dock", "rk:reread:0", "Aegis"),
    Case("gm@dock", "rk:make-npcs:1:12:12", "**Thug**", after=["gm /sheet person name:Thug weight:80"]),
]
RETIRED = [  # of private answers
    "rk:desk-end:4", "rk:end-anyway:3:10", "rk:reveal:3:10", "rk:desk-reveal:3:10", "rk:desk-approve:3:12",
    "rk:desk-all:562319719", "rk:desk-treat:6:30:1767225600", "rk:desk-die-ask:6", "rk:desk-die:6", "rk:undo:3:14",
    "rk:queue:3:2:8:7:0:0:0:0", "rk:keep:3:1:1", "rk:delete:1", "rk:withdraw:3:8:0", "rk:close-in:3:10:7:1349333539",
    "rk:later:3:7:2:1349333539", "rk:moved:3:10:7", "rk:planned-move:3:8",
]
UNPROMISED = {  # only private answers have them, and no release had them in another shape
    "ambush", "delete-post", "delete-scene", "desk-abandon", "desk-ambush", "end-turns", "replace-scene", "story-own",
}
UNRELEASED = {  # tests/core/test_stale_buttons.py has them
    "answer", "answered", "approve-version", "card", "card-add", "card-count", "card-drop", "card-edit", "card-note",
    "check", "check-post", "check-posted", "desk-close", "keep-columns", "loot", "submit-sheet", "take",
    "accept", "admit", "challenge", "leave-mine", "decline", "only-play", "relent", "side-with", "strand",
}
# fmt: on
RULES = {  # the CRC-32 of a chapter's or a topic's key, and its title
    1058903036: "Cybersuit",
    1484095161: "Ronde",
    670505777: "Ronde: ships",
    328004795: "Every game",
    3440411710: "Attack rolls and AC",
    2602106217: "Damage and MBA",
    3074532281: "HP, self-destruction and ejection",
    2487450605: "Shield charges",
    2352473858: "Initiative and turn order",
    1973999049: "Actions in a turn",
    4170893412: "Manoeuvres and holds",
    1973348000: "Throws, blasts and reactions",
    3412466375: "Hacking a suit",
    2970088255: "Declaring and resolving a round",
    2118788490: "The attack roll and its results",
    2443440742: "Weight, priority and disarming",
    2927032354: "Armour and its wear",
    656005721: "Shield points",
    1396198486: "HP, wounds and care",
    1862051533: "Falling to 0 HP, and death",
    4150039643: "Cruisers and stations",
    2775433381: "Cannon fire",
    1483736113: "Fighters and bombers",
    1636429572: "Dogfights and fighter superiority",
    2569507214: "Joining and ending a fight",
    189027227: "Weapons, items and damage types",
    4015227682: "Direct damage and temporary HP",
    4100327849: "Conditions and their length",
    3081033438: "What a GM must approve",
    3409083156: "Secrets and hidden units",
    3845127662: "Orders, and how NPCs play",
    1208621903: "Reminders, deadlines and absence",
    3815816178: "Taking a step back",
}


@pytest.fixture
def database_settings():
    return ""


@pytest.fixture
async def channels(table, tmp_path):
    return await mid_fight.upgrade(table, RELEASED / "0.1.0" / "mid-fight", tmp_path, migrated=True)


async def play(table, lines):
    for line in lines:
        if isinstance(line, int):
            await table.wait(line)
        else:
            typist, command = line.split(" ", 1)
            await table.player(typist)(command)


@pytest.mark.slow
@pytest.mark.parametrize("case", CASES, ids=lambda case: case.action)
async def test_an_old_id_does_what_it_said(table, channels, case):
    name, place = case.who.split("@")
    table.channel = channels[place]
    await play(table, case.after)
    logged = len((await table.state())["events"])
    posted = len(table.public()) + 1  # with the old message

    answer = await deliver(table.player(name), case.action, case.form)
    await play(table, case.then)

    assert answer.refused == ("🚫" in case.effects), answer
    words = answer.dialog["title"] if answer.dialog else answer.text
    words += "".join(f"\n{message.content}" for message in table.public()[posted:])
    facts = [e["facts"] | e for e in (await table.state())["events"][logged:]]

    def happened(effect):
        if isinstance(effect, dict):
            return any(effect.items() <= new.items() for new in facts)
        return effect == answer.dialog["custom_id"] if effect.startswith("rk:") else effect in words

    assert [effect for effect in case.effects if not happened(effect)] == [], f"{words!r}\n{facts}"
    assert [effect for effect in case.lacks if happened(effect)] == [], f"{words!r}\n{facts}"


async def test_a_retired_id_is_stale(table, channels):
    before = await table.steps()
    answers = {action: (await deliver(table.gm.at(channels["dock"]), action)).text for action in RETIRED}
    assert {action: text for action, text in answers.items() if "out of date" not in text} == {}
    assert await table.steps() == before


@pytest.mark.parametrize(
    ("lobby", "form", "words"),
    [
        (
            "cybersuit",
            {"name": "Nova", "power": "9", "mobility": "7", "defense": "3"},
            ["Power **9**", "Mobility **7**", "Defense **3**"],
        ),
        (
            "ronde",
            {"name": "Nova", "weight": "58", "weapon": "Bow", "damage": "3d10"},
            ["Weight **58**", "**Bow** · 3d10"],
        ),
    ],
)
async def test_a_newcomers_form(table, lobby, form, words):
    await table.gm(f"/init start system:{lobby}")
    assert "**Nova** joins" in (await deliver(table.ana, "rk:join-new:1", form)).text
    card = (await table.ana("/sheet show sheet:Nova")).text
    assert [word for word in words if word not in card] == []


async def test_every_page_of_the_rules(table):
    titles = {tag: (await deliver(table.ana, f"rk:rules:{tag}")).message.embeds[0].title for tag in RULES}
    assert {tag: title for tag, title in titles.items() if RULES[tag] not in title} == {}


async def test_the_second_page_of_the_sheets(table, channels):
    rows = "".join(f"Extra number {number},70\n" for number in range(60))
    await table.gm("/sheet import npc:true", file=("extras.csv", f"name,weight\n{rows}".encode()))
    first, second = [(await deliver(table.gm, action)).text for action in ("rk:sheets:0", "rk:sheets:1")]
    assert first == (await table.gm("/sheet list")).text
    assert "Extra number" in second
    assert "Aegis" not in second


async def test_the_second_page_of_the_inbox(table, channels):
    for number in range(24):
        await table.gm.at(table.server.channel(f"room-{number}"))(f"/init start system:ronde name:Brawl {number}")
    first, second = [(await deliver(table.gm, action)).text for action in ("rk:inbox:0", "rk:inbox:1")]
    assert first == (await table.gm("/inbox")).text
    assert "Brawl" in second
    assert second != first


async def test_the_second_page_of_the_campaign(table, channels):
    for number in range(70):
        await table.gm("/campaign link", channel=table.server.channel(f"room-{number}"))
    second = (await deliver(table.ana, "rk:campaign:1")).text
    assert "bomber-damage" in second
    assert "GMs:" not in second


async def test_adopt(table, channels):
    gm = table.gm.at(table.server.channel("annex"))
    await gm("/init start system:ronde")
    assert "now belongs to **Saga**" in (await deliver(gm, "rk:adopt:6:1")).text
    assert "Ivo" in (await gm("/sheet list")).text


async def test_bestiary(table):
    await table.gm("/campaign create name:Saga")
    assert "NPC" not in (await table.gm("/sheet list")).text
    await deliver(table.gm, "rk:bestiary")
    assert "NPC" in (await table.gm("/sheet list")).text


async def test_forget(table, channels):
    await deliver(table.ana, "rk:forget")
    assert {event["by"] for event in (await table.state())["events"]} == {"gm", "bob", None}


async def test_quiet(table, channels):
    await deliver(table.ana, "rk:quiet")
    await table.wait(24)
    reminders = [m for channel in channels.values() for m in table.public(channel) if "Reminder" in m.content]
    assert {user.name for message in reminders for user in message.mentions} == {"gm", "bob"}


async def test_relay(table, channels):
    table.env.inject_error("POST", f"/channels/{table.channel.id}/messages", status=403, code=50013, times=None)
    await table.gm("/init add sheet:Drone")
    assert table.said("**Drone 3** joins") == 0
    await deliver(table.gm, "rk:relay")
    assert table.said("**Drone 3** joins") == 1


async def test_posts(table, channels):
    await deliver(table.ana, "rk:say", {"as": "Aegis", "say": "Hold on."})
    await deliver(table.gm, "rk:narrate:0", {"say": "Rain."})
    await deliver(table.ana, "rk:edit-post:" + str(table.posts()[0].id), {"say": "Hold fast."})
    assert [(post.author.name, post.content) for post in table.posts()] == [
        ("Aegis", "Hold fast."),
        ("Narrator", "Rain."),
    ]
    assert b"Hold fast." in await (await deliver(table.ana, "rk:story:1:0:0:1")).file()
    assert "Hold fast." in (await deliver(table.gm, "rk:logof:3:0:1:0")).text


async def test_the_buttons_of_conditions(table, channels):
    gm = table.gm.at(channels["dock"])
    assert "**stunned**: cannot act" in (await deliver(gm, "rk:define-standard:1")).text
    assert "**jammed**: cannot attack" in (await deliver(gm, "rk:conditions:0")).text


async def test_the_buttons_of_pace(table, channels):
    gm, ana = (player.at(channels["dock"]) for player in (table.gm, table.ana))
    await ana("/turn end")
    assert (await deliver(ana, f"rk:plan-offer:3:7:{FLEE}:0")).dialog["custom_id"] == f"rk:planned-offer:3:7:{FLEE}"
    assert "next move: Flee" in (await deliver(ana, f"rk:planned-offer:3:7:{FLEE}", {"say": ""})).text
    assert "next move: Flee" in (await deliver(ana, "rk:orders:3:7")).text
    await ana("/orders clear")
    for _ in range(2):
        await gm("/round next force:true")
        await gm("/turn skip unit:Aegis")
    assert "played by the GM" in (await deliver(gm, "rk:absent-npc:3:7")).text
    await gm("/undo")
    assert "**Aegis** leaves" in (await deliver(gm, "rk:absent-remove:3:7")).text
    await gm("/undo")
    assert "is away until" in (await deliver(gm, "rk:absent-away:3:7")).text
    assert "Welcome back" in (await deliver(ana, "rk:back:1")).text
    assert "`turns` to **sides**" in (await deliver(gm, "rk:pace:1:1")).text


async def test_the_buttons_of_zones_and_scenes(table, channels):
    gm, ana = (player.at(channels["dock"]) for player in (table.gm, table.ana))
    await gm("/zone add name:Quay")
    assert "📍 **Quay**" in (await deliver(ana, "rk:map:3")).text
    assert "Raid on the depot" in (await deliver(gm, "rk:scenes:0")).text
    assert (await deliver(gm, "rk:open:3")).refused
    for line in ("/init end", "/init start system:ronde private:true"):
        await gm(line)
    await deliver(gm, "rk:open:6")
    assert "Join" in buttons_of(table.public(channels["dock"])[-1])


async def test_the_buttons_of_help(table, channels):
    gm, ana = (player.at(channels["dock"]) for player in (table.gm, table.ana))
    assert "`/catchup`" in (await deliver(ana, "rk:commands")).text
    assert "no longer has that draft" in (await deliver(ana, "rk:reopen:1")).text
    assert (await deliver(ana, "rk:open-say")).dialog["custom_id"] == "rk:say"
    for line in ("/init end", "/init start system:ronde"):
        await gm(line)
    assert "**Saboteur** joins" in (await deliver(gm, "rk:lobby-scene:6")).text
    form = {"name": "Zoé", "weight": "58", "weapon": "Bow", "damage": "9", "type": "ballistic"}
    await deliver(ana, "rk:join-new:6", form)
    assert "**Bow** · 9 · ballistic" in (await gm("/sheet show sheet:Zoé")).text
    await gm("/init end")
    assert "**Duellist** joins" in (await deliver(gm, "rk:ready-scene:1058903036")).text


async def test_the_button_that_undoes_an_import(table, channels):
    gm = table.gm.at(channels["dock"])
    assert "no longer the last step" in (await deliver(gm, "rk:undo-import:1")).text


async def test_the_buttons_of_games_from_files(table, channels):
    gm = table.gm.at(channels["dock"])
    assert "rk:game-template:1" in (await deliver(gm, "rk:own-game")).buttons.values()
    assert "`d100" in (await deliver(gm, "rk:game-template:3")).text
    assert (await deliver(gm, "rk:game-edit:1:1484095161")).dialog["custom_id"].startswith("rk:game-text:1:")
    await deliver(gm, "rk:game-text:1:0:0", {"rules0": 'name = "Duel"\nfigures.hp = 3'})
    assert "Duel" in (await gm.suggestions("game export", "game")).values()
    assert "no longer has that draft" in (await deliver(gm, "rk:game-confirm:1")).text


def test_every_released_button_has_its_case():
    lines = (RELEASED / "surface.txt").read_text().splitlines()
    verbs = {line.removeprefix("button ") for line in lines if line.startswith("button ")}
    delivered = re.findall(r'deliver\([\w.]+, f?"(rk:[^"]+)', Path(__file__).read_text(encoding="utf-8"))
    covered = {action.split(":")[1] for action in (*delivered, *RETIRED, *(case.action for case in CASES))}
    assert verbs - covered <= UNPROMISED | UNRELEASED
