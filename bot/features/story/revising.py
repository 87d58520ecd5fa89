"""Editing and deleting a post: in the row that the log refers to, and in the channel."""

import zlib
from dataclasses import dataclass

from bot.core.fight import FightContext, load_fight
from bot.core.work import UnitOfWork
from bot.features.story import messages
from bot.narration import story
from bot.narration.events import Published, Said
from bot.play import non_steps
from bot.storage import pictures, post_messages, steps, texts
from bot.storage.post_messages import PostMessage
from bot.storage.records import Step, Text
from bot.text import prose
from bot.text.post import Dialog, Post
from rules.event_types import Prose
from rules.events import Event
from rules.views import Report


@dataclass(frozen=True)
class StoredPost:
    here: FightContext
    message: PostMessage
    step: Step  # that published it
    text: Text | None  # the row of its words
    origin: Step  # in which it was written: an earlier one, if it was posted ahead or sealed

    @property
    def event(self) -> Event:
        return self.step.record.events[self.message.event]

    @property
    def say(self) -> str:
        return Prose.read(self.event.seen).say or ""

    @property
    def published(self) -> Published:
        return Published.read(self.event.seen)

    @property
    def kept(self) -> bool:
        """Whether the message is a member's own, which the bot never changes."""
        return bool(Said.read(self.event.seen).kept) or self.published.original == self.message.message_id


async def find(work: UnitOfWork, message_id: int) -> StoredPost:
    if (message := await post_messages.find(work.db, message_id)) is None:
        raise messages.NotAPost()
    here = await load_fight(work, message.encounter_id)
    step = await steps.at_revision(work.db, message.encounter_id, message.revision)
    text = await steps.post_text(work.db, step, message.event)
    origin = await steps.at_revision(work.db, step.encounter, text.revision) if text else step
    return StoredPost(here, message, step, text, origin)


async def _find_own(work: UnitOfWork, message_id: int) -> StoredPost:
    post = await find(work, message_id)
    if not (post.here.gm or post.origin.actor == work.actor):
        raise messages.NotYourPost()
    return post


async def _find_editable(work: UnitOfWork, message_id: int) -> StoredPost:
    post = await _find_own(work, message_id)
    if post.kept:
        raise messages.EditTheMessage()
    if post.step.voided:
        raise messages.PostUndone()
    if not (post.say or post.published.image):
        raise messages.PostDeleted()
    return post


async def who(work: UnitOfWork, message_id: int) -> Post:
    post = await find(work, message_id)
    return messages.authorship(work.t, post.origin.actor, post.origin.actor_name, post.origin.at, post.published.editor)


async def edit_form(work: UnitOfWork, message_id: int) -> Dialog:
    post = await _find_editable(work, message_id)
    return messages.edit_form(work.t, message_id, post.say, rolled=bool(post.published.rolls))


async def edit(work: UnitOfWork, message_id: int, say: str) -> Post | None:
    post = await _find_editable(work, message_id)
    if not say.strip():
        raise messages.NothingSaid()
    if say.strip() == post.say.strip():
        return Post("✅ " + work.t("That still stands."))
    if prose.dice_in(say) != (rolled := prose.dice_in(post.say)):
        raise messages.RollsStay(text=" ".join(f"[[{each}]]" for each in rolled)) if rolled else messages.NoNewRolls()
    shown = await post_messages.of_post(work.db, post.step.encounter, post.step.revision, post.message.event)
    shown = [each for each in shown if each.message_id != post.published.original]
    change = _amendment(post, await reword(post, say))
    if len(prose.parts(change.text)) > len(shown):
        raise messages.EditTooLong()
    work.say(post.message.channel_id, change, post.step.encounter)
    return None


async def delete(work: UnitOfWork, message_id: int, confirmed: messages.DeletePostButton | None = None) -> Post | None:
    """Erase a post. Its words are handed back, but a picture cannot be, so a post with one is asked about first."""
    post = await _find_own(work, message_id)
    # The words of someone who was forgotten are gone from the record, but still in the channel.
    if not (post.say or post.published.image) and post.published.editor is not None:
        raise messages.PostDeleted()
    button = messages.DeletePostButton(message=message_id, words=zlib.crc32(post.say.encode()))
    if confirmed and confirmed != button:
        raise messages.PostChanged()
    if post.published.image and not confirmed:
        return messages.ask_to_delete(work.t, button)
    event = await reword(post, "")
    if post.kept:
        await post_messages.remove(work.db, [message_id])
        return Post("🗑️ " + work.t("It is out of the story. The message itself stays."))
    work.say(post.message.channel_id, _amendment(post, event), post.step.encounter)
    work.followups += [messages.deleted(work.t, post.say)] if post.say or post.published.image else []
    return None


def _amendment(post: StoredPost, event: Event) -> Post:
    t = post.here.work.games.translator_for(post.here.fight.campaign)
    return story.edited_post(
        t, Report(event.kind, event.unit, None, event.seen), post.step.revision, post.message.event
    )


async def reword(post: StoredPost, say: str) -> Event:
    """Change the post's words, and return its event as it now is."""
    here, db = post.here, post.here.work.db
    await non_steps.record(here.work, here.fight.campaign)
    if post.text:
        await texts.edit(db, here.fight.id, post.text.number, say, here.work.actor)
    if not say and post.published.image:
        await pictures.release(db, here.fight.campaign.id, post.published.image)
    return (await steps.at_revision(db, here.fight.id, post.step.revision)).record.events[post.message.event]
