"""Posts that are not moves. Each is a step in the log that changes nothing, so `/undo` passes over it."""

from bot.core.fight import FightContext, load_camp, load_fight_or_camp
from bot.core.work import UnitOfWork
from bot.features.story import messages, speakers
from bot.features.story.speakers import Speaker
from bot.images import pictures
from bot.narration.events import Narrated, Published, Said
from bot.play import impersonation, publishing, steps
from bot.storage import fights
from bot.storage.records import Campaign, Fight, Record
from bot.text.post import Dialog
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
    await post(here, await speech_event(here, speaker, unit, Said(say=text)), text, unit)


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
        await post(here, await speech_event(here, speaker, unit, Said(say=text)), text, unit)


async def speech_event(here: FightContext, speaker: Speaker, unit: Unit | None, said: Said) -> Event:
    """Return a speaker's post as an event. Its unit is not hidden and has no side: it tells only a name and a face."""
    face = await publishing.portrait(here, speaker.sheet, unit.sheet.portrait if unit else "")
    event = publishing.with_facts(said.about(Who(speaker.unit, speaker.name, "")), Published(portrait=face))
    return await impersonation.mark_if_misleading(here, event, speaker.owner)


async def shown(work: UnitOfWork, campaign: Campaign, image: pictures.Illustration | None) -> Published:
    """Store a post's picture, and return the facts that name it."""
    digest = await pictures.store(work, campaign.id, image.data, shown=True) if image else None
    return Published(image=digest, spoiler=(image and image.spoiler) or None)


async def narrate(work: UnitOfWork, text: str, image: pictures.Illustration | None) -> None:
    event = publishing.with_facts(Narrated(say=text).about(), await shown(work, await work.campaign_as_gm(), image))
    await post(await load_fight_or_camp(work), event, text, None, pictured=bool(image))


async def post(
    here: FightContext, event: Event, text: str, speaker: Unit | None, *more: Event, pictured: bool = False
) -> Fight:
    publishing.check_new(here, text, speaker)
    if not (text.strip() or pictured):
        raise messages.NothingSaid()
    rolled, faces = await publishing.roll_post(here, text, speaker)
    event = publishing.with_facts(event, rolled)
    return await steps.store(
        here, here.state, Record(events=(event, *more), faces=tuple(faces)), shows=here.fight.shows
    )
