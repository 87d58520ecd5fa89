"""Posts that are not moves. Each is a step in the log that changes nothing, so `/undo` passes over it."""

from dataclasses import dataclass, replace

from bot.core.fight import FightContext, load_camp, load_fight_or_camp
from bot.core.work import UnitOfWork
from bot.features.story import messages, revising, speakers
from bot.features.story.speakers import Speaker
from bot.images import pictures
from bot.narration.events import Narrated, Published, Said
from bot.play import impersonation, non_steps, publishing, steps
from bot.storage import fights, post_messages
from bot.storage.post_messages import PostMessage
from bot.storage.records import Campaign, Record
from bot.text.markup import clip
from bot.text.post import Dialog, Post
from rules import limits
from rules.encounter import Unit
from rules.events import Event, Who


async def say_form(work: UnitOfWork, typed: str | None) -> Dialog:
    known, gm = await speakers.for_caller(work)
    typed = typed or await speakers.last_spoken_as(work, known, gm=gm)
    own = speakers.likely(known)
    name = speakers.choose(known, typed, gm=gm).name if typed or not (own or gm) else own[0].name if own else ""
    return messages.say_form(work.t, name, [speaker.name for speaker in known], gm=gm)


async def say(work: UnitOfWork, text: str, typed: str | None) -> None:
    """Post the text in character, as the speaker named `typed` or else the caller's last or likeliest one."""
    known, gm = await speakers.for_caller(work)
    speaker = speakers.choose(known, typed or await speakers.last_spoken_as(work, known, gm=gm), gm=gm)
    if gm and speaker.owner in (None, work.actor):
        await impersonation.remember_gm_voice(work, await work.campaign(), speaker.name)
    here = await load_fight_or_camp(work)
    unit = await speakers.unit_of(here, speaker)
    await _post(here, await _speech_event(here, speaker, unit, Said(say=text)), text, unit)


async def say_in(work: UnitOfWork, campaign: Campaign, channel: int, sheet: int, text: str) -> None:
    """Post the text as one of the caller's sheets, in another of the campaign's channels."""
    with work.acting_in(channel):
        fight = await fights.running(work.db, work.caller.channel)
        fight = fight if fight and fight.campaign.id == campaign.id else None
        own = (each for each in await speakers.known(work, campaign, fight) if each.sheet == sheet)
        if (speaker := next(own, None)) is None:
            raise messages.NoVoice()
        here = FightContext(work, fight) if fight else await load_camp(work, campaign)
        unit = await speakers.unit_of(here, speaker)
        await _post(here, await _speech_event(here, speaker, unit, Said(say=text)), text, unit)


async def _speech_event(here: FightContext, speaker: Speaker, unit: Unit | None, said: Said) -> Event:
    """Return a speaker's post as an event. Its unit is not hidden and has no side: it tells only a name and a face."""
    face = await publishing.portrait(here, speaker.sheet, unit.sheet.portrait if unit else "")
    event = publishing.with_facts(said.about(Who(speaker.unit, speaker.name, "")), Published(portrait=face))
    return await impersonation.mark_if_misleading(here, event, speaker.owner)


async def narrate(work: UnitOfWork, text: str, image: bytes | None) -> None:
    campaign = await work.campaign_as_gm()
    digest = await pictures.store(work, campaign.id, image, shown=True) if image else None
    event = publishing.with_facts(Narrated(say=text).about(), Published(image=digest))
    await _post(await load_fight_or_camp(work), event, text, None, pictured=bool(image))


async def _post(here: FightContext, event: Event, text: str, speaker: Unit | None, *, pictured: bool = False) -> None:
    publishing.check_new(here, text, speaker)
    if not (text.strip() or pictured):
        raise messages.NothingSaid()
    rolled, faces = await publishing.roll_post(here, text, speaker)
    event = publishing.with_facts(event, rolled)
    await steps.store(here, here.state, Record(events=(event,), faces=tuple(faces)), shows=here.fight.shows)


@dataclass(frozen=True)
class OrdinaryMessage:
    """A message that the bot did not send."""

    id: int
    text: str
    at: int
    author: int | None  # None for another bot's, which has only a name
    name: str
    roles: frozenset[int]
    files: bool


async def keep(work: UnitOfWork, message: OrdinaryMessage) -> Post:
    """Add an ordinary message to the story, as its author's step at its own date, so that they can erase it."""
    campaign, t = await work.campaign(), work.t
    if message.author != work.actor and not work.caller.runs(campaign):
        raise messages.NotYourPost()
    if not message.text.strip():
        raise messages.NoWordsToKeep()
    publishing.check_length(message.text)
    if await post_messages.find(work.db, message.id):
        post = await revising.find(work, message.id)
        if post.say == message.text or not post.kept:
            raise messages.AlreadyInStory()
        await revising.reword(post, message.text)
        return messages.kept(t, "", again=True, files=message.files)
    writer = work.caller
    if message.author:
        writer = replace(writer, user=message.author, name=message.name, roles=message.roles)
    theirs = replace(work, caller=writer, now=message.at)
    camp = await load_camp(theirs, campaign)
    own = [Speaker(clip(message.name, limits.NAME))]
    if message.author:
        own = speakers.likely((await speakers.for_caller(theirs))[0])
    if message.author and writer.runs(campaign):
        event, name = Narrated(say=message.text, kept=True).about(), t("Narrator")
    elif len(own) == 1:
        speaker = replace(own[0], unit=own[0].sheet)
        unit = await speakers.unit_of(camp, speaker)
        event, name = await _speech_event(camp, speaker, unit, Said(say=message.text, kept=True)), speaker.name
    else:
        event, name = Said(say=message.text, kept=True).about(), message.name
    after, _ = await steps.write(camp, camp.state, Record(events=(event,)), camp.fight.shows)
    await post_messages.add(work.db, PostMessage(message.id, writer.channel, None, after.id, after.revision, 0, False))
    await non_steps.record(work, campaign)
    work.stepped = True
    return messages.kept(t, name, again=False, files=message.files)
