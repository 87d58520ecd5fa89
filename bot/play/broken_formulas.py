"""Telling the GM which of a game's formulas has refused a player's move."""

from bot.core import pacing
from bot.core.work import UnitOfWork
from bot.storage import fights, notes
from bot.text.markup import mention
from bot.text.post import Post
from bot.text.refusals import explain
from rules.refusals import FormulaFailed


async def tell_the_gm(work: UnitOfWork, failure: FormulaFailed) -> None:
    """Ping the GM of this channel's fight, once for each formula and edition of the game."""
    fight = await fights.running(work.db, work.caller.channel)
    if fight is None or fight.gm is None or work.caller.runs(fight.campaign):
        return
    key, told = f"{notes.non_step_prefix(fight.campaign.id)}formula", f"{fight.id}:{fight.state.edition}"
    where, *rules = (await notes.read(work.db, key) or "").split("\n")
    if where == told and failure.rule in rules:
        return
    await notes.write(work.db, key, "\n".join((told, *(rules if where == told else ()), failure.rule)))
    t = work.games.translator_for(fight.campaign)
    post = Post(
        "⚠️ " + t("{gm}, a move was refused. {why}", gm=mention(fight.gm), why=explain(t, failure)), pings=(fight.gm,)
    )
    work.say(fight.channel, pacing.with_send_flags(fight, post, fight.channel, work.now), fight.id)
