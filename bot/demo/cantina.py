"""The playground's second channel, where nobody plays by themselves: a place to try duels, checks and a second GM."""

from collections.abc import Callable

from simcord.builders import ChannelHandle

from bot.core.messages import buttons
from bot.demo.guide import Advice, PageButton
from bot.demo.server import Server
from bot.demo.stage import GM, Stage
from bot.storage import fights
from bot.text.translator import Translator

NAME, SECOND_GM = "cantina", "Eli"
REGULARS = {"Cyd": "Nadia", "Dan": "Orso"}  # the players, and their characters
CHECK = f"/ask who:{', '.join(REGULARS.values())} check:d10 against:6"
NEW_RULE = "/game set game:ronde rule:figures.hp value:60"


async def open_(setup: Stage, kind: Callable[[Server, Translator, ChannelHandle], Stage] = Stage) -> Stage:
    """Open the channel, in the campaign of the one where sheets are made."""
    server, t = setup.server, setup.t
    stage = kind(server, t, server.channel(NAME, category=setup.category))
    await setup.type(GM, f"/campaign gm user:{SECOND_GM}")
    for player, name in REGULARS.items():
        await setup.type(player, f"/sheet person name:{name} weight:70")
        await setup.type(player, f"/sheet weapon sheet:{name} damage:35", name=t("Pistol"))
    await stage.type(GM, "/campaign set setting:chat value:character here:True")
    await stage.type(
        GM, "/narrate", text=t("The cantina is full tonight, and two of its regulars have a score to settle.")
    )
    return stage


async def play_an_evening(stage: Stage) -> None:
    """Play a check, a change of rule, and a duel under that rule."""
    t, (challenger, challenged) = stage.t, REGULARS
    await stage.type(GM, CHECK, text=t("Who notices the fifth ace?"))
    for player in REGULARS:
        await stage.click(player, buttons.RollCheckButton.VERB)
    await stage.type(GM, NEW_RULE)
    await stage.type(challenger, f"/attack target:{REGULARS[challenged]}", say=t("Five aces, Orso? Outside. Now."))
    await stage.click(challenged, buttons.AcceptButton.VERB, say=t("*Orso finishes his drink first.*"))
    for player in REGULARS:
        await stage.type(player, "/init end")


async def advise(stage: Stage, seat: str) -> Advice:
    t, now = stage.t, await stage.standing()
    async with stage.bot.database.read() as db:
        awaiting = {
            player: await fights.awaiting_user(
                db, stage.server.guild.id, stage.server.member(player).id, (), 9, plans=True
            )
            for player in REGULARS
        }
    camps = {player: [fight.state for fight in its if fight.is_camp] for player, its in awaiting.items()}
    due = [
        player
        for player, its in camps.items()
        if (now and not now.decisions and stage.due(player, now))
        or any(q.owed_by(stage.server.member(player).id) for camp in its for q in camp.questions)
        or any(c.to.name == REGULARS[player] for camp in its for c in camp.challenges)
    ]
    if seat in due:
        verbs = (buttons.AcceptButton.VERB, buttons.RollCheckButton.VERB, buttons.ActButton.VERB)
        return Advice(t("It is up to you. `/inbox` has all that waits on you."), verbs)
    if due or (now and now.decisions and seat not in (GM, SECOND_GM)):
        other = due[0] if due else GM
        label = t("Take {player}'s seat", player=other) if due else t("Take the GM's seat")
        return Advice(
            t("Here nobody plays by themselves: take their seat to answer."), offers=(PageButton(label, "seat", other),)
        )
    if now and now.decisions:
        return Advice(t("The fight waits for you, the GM."), (buttons.ApproveButton.VERB,))
    names = [name for player, name in REGULARS.items() if player != seat]
    if seat in (GM, SECOND_GM):
        lines = (CHECK, NEW_RULE)
        text = t("Ask for a check, or change a rule of the game and then play a duel under it.")
        return Advice(
            text,
            offers=tuple(PageButton(line.partition(" who")[0].partition(" game:")[0], "type", line) for line in lines),
        )
    line = f"/attack target:{names[0]}"
    return Advice(
        t("No GM is needed for a duel: attack another player's character."), offers=(PageButton(line, "type", line),)
    )
