"""What becomes of a message that a member, or another bot, has written in the message box."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from bot.core.fight import FightContext, load_camp, load_fight_or_camp
from bot.core.messages.settings import VOICES
from bot.core.refusals import NoCampaign
from bot.core.work import POST, UnitOfWork
from bot.features.campaigns.chat_setting import mode_in
from bot.features.story import messages, revising, speakers
from bot.features.story import service as story
from bot.features.story.speakers import Speaker
from bot.images.pictures import Illustration
from bot.narration.events import Narrated, Published, Said
from bot.play import impersonation, non_steps, publishing, questions, steps
from bot.storage import chat, post_messages
from bot.storage import steps as step_rows
from bot.storage.post_messages import PostMessage
from bot.storage.records import Campaign, Record
from bot.text.markup import clip, dotted, mention, small
from bot.text.post import Original, Post
from bot.text.refusals import explain
from rules import limits
from rules.encounter import Unit
from rules.events import Event
from rules.names import fold
from rules.refusal import Refusal

ASIDES = ("((", "//")


@dataclass(frozen=True)
class Message:
    """A message that the bot did not send."""

    id: int
    text: str  # with mentions as names
    typed: str
    at: int
    author: int | None  # None for another bot's, if nobody is known to have written it
    name: str
    roles: frozenset[int]
    voice: str = ""  # the character that another bot posted it as
    files: int = 0
    pictures: Sequence[Illustration] = ()
    replies_to: str | None = None
    checksum: int = 0


def is_aside(text: str) -> bool:
    return text.lstrip().startswith(ASIDES)


async def read_channels(work: UnitOfWork) -> dict[int, int]:
    return await chat.read_channels(work.db)


async def mode_for(work: UnitOfWork) -> str:
    """Return what is done with the caller's messages in this channel."""
    try:
        campaign = await work.campaign()
    except NoCampaign:
        return "ignored"
    if await chat.opted_out(work.db, work.caller.guild, work.caller.user):
        return "ignored"
    mode = mode_in(campaign, work.caller.scope)
    as_bot = VOICES.of(campaign.options.at(work.caller.channel).settings) == "bot"
    return "story" if mode == "character" and as_bot else mode


async def opt(work: UnitOfWork, *, out: bool) -> Post:
    await chat.opt(work.db, work.caller.guild, work.caller.user, out=out)
    if out:
        return Post(
            "🔒 "
            + work.t("The bot leaves your ordinary messages alone on this server. `/privacy messages` changes that.")
        )
    return Post(
        "📖 " + work.t("The bot reads your ordinary messages again, in the channels where a GM has asked it to.")
    )


def _named(text: str, known: Sequence[Speaker], user: int | None) -> tuple[Speaker | None, str]:
    """Return the speaker of `Name: words` and the words. A GM who names a player's character is addressing them."""
    name, _, words = text.partition(":")
    own = (each for each in known if each.owner in (None, user) or each.rank < speakers.Rank.OTHER)
    speaker = next((each for each in own if fold(each.name) == fold(name)), None) if words.strip() else None
    return (speaker, words.strip()) if speaker else (None, text)


async def _speaker(work: UnitOfWork, text: str) -> tuple[Speaker | None, str]:
    """Return whom the caller's message is from, which for narration is nobody, and its words. Refuse if in doubt."""
    known, gm = await speakers.for_caller(work)
    speaker, words = _named(text, known, work.actor)
    name, _, rest = text.partition(":")
    if (
        gm
        and not speaker
        and rest.strip()
        and len(name) <= limits.NAME
        and impersonation.is_gm_voice(await work.campaign(), name)
    ):
        speaker, words = speakers.choose(known, name, gm=True), rest.strip()
    if speaker and gm:
        await impersonation.remember_gm_voice(work, await work.campaign(), speaker.name)
    if speaker or gm:
        return speaker, words
    return speakers.choose(known, await speakers.last_spoken_as(work, known, gm=False), gm=False), words


async def _event(
    here: FightContext, speaker: Speaker | None, words: str, *, kept: bool | None
) -> tuple[Event, Unit | None]:
    if speaker is None:
        return Narrated(say=words, kept=kept).about(), None
    unit = await speakers.unit_of(here, speaker)
    return await story.speech_event(here, speaker, unit, Said(say=words, kept=kept)), unit


async def _keep(work: UnitOfWork, campaign: Campaign, message: Message) -> str:
    """Add the caller's message to the story as it is, at its own date. Return the name that it is under."""
    publishing.check_length(message.text)
    theirs = replace(work, now=message.at)
    camp = await load_camp(theirs, campaign)
    try:
        speaker = Speaker(clip(message.voice, limits.NAME), owner=work.actor)
        speaker_or_gm = speaker if message.voice else (await _speaker(theirs, message.text))[0]
    except Refusal:
        event, name = Said(say=message.text, kept=True).about(), message.name
    else:
        on_sheet = speaker_or_gm and replace(speaker_or_gm, unit=speaker_or_gm.sheet)
        event, _ = await _event(camp, on_sheet, message.text, kept=True)
        name = on_sheet.name if on_sheet else work.t("Narrator")
    event = publishing.with_facts(event, await story.shown(work, campaign, next(iter(message.pictures), None)))
    after, _ = await steps.write(camp, camp.state, Record(events=(event,)), camp.fight.shows)
    await post_messages.add(
        work.db, PostMessage(message.id, work.caller.channel, None, after.id, after.revision, 0, False)
    )
    work.stepped = True
    return name


async def add_to_story(work: UnitOfWork, message: Message) -> Post:
    """Keep a message that someone has picked, as its author's step, so that they can erase it."""
    campaign, t = await work.campaign(), work.t
    if message.author != work.actor and not work.caller.runs(campaign):
        raise messages.NotYourPost()
    if not message.text.strip():
        raise messages.NoWordsToKeep()
    if await post_messages.find(work.db, message.id):
        publishing.check_length(message.text)
        post = await revising.find(work, message.id)
        if post.say == message.text or not post.kept:
            raise messages.AlreadyInStory()
        await revising.reword(post, message.text)
        return messages.kept(t, "", again=True, files=bool(message.files))
    writer = (
        replace(work.caller, user=message.author, name=message.name, roles=message.roles) if message.author else None
    )
    with work.acting_as(writer or work.caller):
        name = await _keep(work, campaign, message)
    work.spoke.clear()  # it may be older than any question
    await non_steps.record(work, campaign)
    return messages.kept(t, name, again=False, files=bool(message.files))


async def _repost(work: UnitOfWork, campaign: Campaign, message: Message) -> None:
    speaker, words = await _speaker(work, message.typed)
    event, unit = await _event(here := await load_fight_or_camp(work), speaker, words, kept=None)
    event = publishing.with_facts(event, Published(original=message.id))
    # A post has one picture, so each further one is a post of its own.
    first, *rest = [await story.shown(work, campaign, each) for each in message.pictures] or [Published()]
    more = [publishing.with_facts(replace(event, seen=event.seen | {"say": ""}), each) for each in rest]
    event = publishing.with_facts(event, replace(first, replies_to=message.replies_to))
    after = await story.post(here, event, words, unit, *more, pictured=bool(message.pictures))
    copies = sum(bool(item.post and POST.loads(item.post).voice) for item in work.outgoing)
    original = Original(message.id, message.checksum, after.revision, copies)
    work.say(work.caller.channel, Post("", replaces=original), after.id)


async def hear(
    work: UnitOfWork, message: Message, *, repost: bool, marking: bool, why_not: Refusal | None = None
) -> None:
    """Take in the caller's message, once. `why_not` is why it could not be posted again, which its writer is told."""
    if marking:
        await chat.mark_read(work.db, work.caller.channel, message.id)
    heard = await step_rows.already_taken(work.db, message.id) or await post_messages.find(work.db, message.id)
    if heard or (mode := await mode_for(work)) == "ignored" or not (message.text.strip() or message.pictures):
        return
    campaign = await work.campaign()
    if repost and mode == "character":
        await _repost(work, campaign, message)
    else:
        await _keep(work, campaign, message)
    if why_not and not isinstance(why_not, messages.NoVoice):
        t = work.games.translator_for(campaign)
        told = dotted(mention(work.caller.user), t("Your message stays as it is."), explain(t, why_not))
        work.say(work.caller.channel, Post(small(told)), (await load_fight_or_camp(work)).fight.id)
    await questions.answer_by_posts(work)


async def follow(work: UnitOfWork, message_id: int, text: str) -> None:
    """Give a kept message's post the words that it now has, or none. What has been erased stays so."""
    if not await post_messages.find(work.db, message_id) or not (post := await revising.find(work, message_id)).kept:
        return
    text, author = "" if is_aside(text) else text[: limits.SAY], post.origin.actor or 0
    if text and (text == post.say or not post.say or await chat.opted_out(work.db, work.caller.guild, author)):
        return
    with work.acting_as(replace(work.caller, user=author)):
        await revising.reword(post, text)
    if not text:
        await post_messages.remove(work.db, [message_id])


async def last_read(work: UnitOfWork) -> int:
    return await chat.last_read(work.db, work.caller.channel)


async def missing(work: UnitOfWork, present: Collection[int], first: int, last: int) -> set[int]:
    """Return the posts' messages, from one id to another, that the channel no longer has."""
    return await post_messages.not_by_webhook(work.db, work.caller.channel, first, last) - {*present}
