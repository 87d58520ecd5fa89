"""Changing a post's words after the event: in the record, in every copy that waited there, and in the channel."""

import zlib
from dataclasses import dataclass, fields, is_dataclass, replace
from typing import Any, TypeVar, cast

from bot.core.fight import FightContext, load_fight
from bot.core.work import UnitOfWork
from bot.features.story import messages
from bot.narration import story
from bot.narration.events import Published, Said
from bot.play import non_steps, publishing
from bot.storage import pictures, post_messages, steps
from bot.storage.post_messages import PostMessage
from bot.storage.records import Step
from bot.text import prose
from bot.text.post import Dialog, Post
from rules.encounter import Encounter
from rules.event_types import Prose
from rules.events import Event
from rules.views import PUBLIC, Report, Sight

T = TypeVar("T")
WAITING, ECHOED = "say", "posted"  # a unit's fields for words that are still to come, and for those that have been


@dataclass(frozen=True)
class Found:
    here: FightContext
    message: PostMessage
    step: Step  # that published it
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
        return bool(Said.read(self.event.seen).kept)


def _swapped(value: T, field: str, old: str, new: str) -> T:
    """Wherever a game keeps words in a unit."""
    if isinstance(value, dict):
        return cast(T, {key: _swapped(each, field, old, new) for key, each in value.items()})
    if not is_dataclass(value) or isinstance(value, type):
        return value
    held = {each.name: getattr(value, each.name) for each in fields(value) if each.name != "sheet"}
    swapped = {
        name: new if (name, each) == (field, old) else _swapped(each, field, old, new) for name, each in held.items()
    }
    return value if swapped == held else replace(value, **swapped)


def _in_unit(state: Encounter[Any], event: Event, field: str, new: str) -> Encounter[Any]:
    old, unit_id = event.seen["say"], event.unit.id if event.unit else 0
    return replace(state, units=tuple(_swapped(u, field, old, new) if u.id == unit_id else u for u in state.units))


async def _state(here: FightContext, revision: int) -> Encounter[Any]:
    return await steps.state_at(here.work.db, here.fight.id, revision, here.state.system)


async def _origin(here: FightContext, step: Step, event: Event) -> Step:
    """Stored words are not signed, but steps are: the author took the first of those through which they waited."""

    async def waits(revision: int) -> bool:
        state = await _state(here, revision) if revision and event.seen["say"] else None
        return state is not None and _in_unit(state, event, WAITING, "") != state

    origin = step
    if not await waits(step.revision):  # else a plan has the same words, and is still to be played
        while await waits(origin.parent):
            origin = await steps.at_revision(here.work.db, step.encounter, origin.parent)
    return origin


async def find(work: UnitOfWork, message_id: int) -> Found:
    if (message := await post_messages.find(work.db, message_id)) is None:
        raise messages.NotAPost()
    here = await load_fight(work, message.encounter_id)
    step = await steps.at_revision(work.db, message.encounter_id, message.revision)
    return Found(here, message, step, await _origin(here, step, step.record.events[message.event]))


async def _own(work: UnitOfWork, message_id: int) -> Found:
    post = await find(work, message_id)
    if not (post.here.gm or post.origin.actor == work.actor):
        raise messages.NotYourPost()
    return post


async def _editable(work: UnitOfWork, message_id: int) -> Found:
    post = await _own(work, message_id)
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
    post = await _editable(work, message_id)
    return messages.edit_form(work.t, message_id, post.say, rolled=bool(post.published.rolls))


async def edit(work: UnitOfWork, message_id: int, say: str) -> Post | None:
    post = await _editable(work, message_id)
    if not say.strip():
        raise messages.NothingSaid()
    if say.strip() == post.say.strip():
        return Post("✅ " + work.t("That still stands."))
    if prose.dice_in(say) != (rolled := prose.dice_in(post.say)):
        raise messages.RollsStay(text=" ".join(f"[[{each}]]" for each in rolled)) if rolled else messages.NoNewRolls()
    shown = await post_messages.of_post(work.db, post.step.encounter, post.step.revision, post.message.event)
    change = _in_channel(post, await reword(post, say))
    if len(prose.parts(change.text)) > len(shown):
        raise messages.EditTooLong()
    work.say(post.message.channel_id, change, post.step.encounter)
    return None


async def delete(work: UnitOfWork, message_id: int, confirmed: messages.DeletePostButton | None = None) -> Post | None:
    """Erase a post. Its words are handed back, but a picture cannot be, so a post with one is asked about first."""
    post = await _own(work, message_id)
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
    work.say(post.message.channel_id, _in_channel(post, event), post.step.encounter)
    work.followups += [messages.deleted(work.t, post.say)] if post.say or post.published.image else []
    return None


def _in_channel(post: Found, event: Event) -> Post:
    t = post.here.work.games.translator_for(post.here.fight.campaign)
    return story.reworded(t, Report(event.kind, event.unit, None, event.seen), post.step.revision, post.message.event)


async def reword(post: Found, say: str) -> Event:
    """The copies go too, or an undo would bring the old words back, and a sealed declaration would keep them."""
    here, old = post.here, post.event
    here.work.require_unheld(here.fight.campaign)
    db, channel = here.work.db, Sight(PUBLIC, None)
    await non_steps.record(here.work, here.fight.campaign)
    seen = {key: value for key, value in old.seen.items() if say or key != "image"}
    new = publishing.marked(replace(old, seen=seen | {"say": say}), Published(editor=here.work.actor))

    def reworded(event: Event) -> Event:
        same = event.unit and old.unit and event.unit.id == old.unit.id and Prose.read(event.seen).say == post.say
        return replace(event, seen=event.seen | {"say": say}) if same else event

    def afterwards(state: Encounter[Any]) -> Encounter[Any]:
        requests = (replace(request, evidence=tuple(map(reworded, request.evidence))) for request in state.requests)
        return replace(_in_unit(state, old, ECHOED, say), requests=tuple(requests)) if post.say else state

    for revision in range(post.origin.revision, post.step.revision + 1):
        step, state = await steps.at_revision(db, here.fight.id, revision), await _state(here, revision)
        events = [e if channel.report(e) or not post.say else reworded(e) for e in step.record.events]
        if revision == post.step.revision:
            events[post.message.event], state = new, afterwards(state)
        else:
            state = _in_unit(state, old, WAITING, say)
        await steps.rewrite(db, replace(step, record=replace(step.record, events=tuple(events))), state)
    for revision in range(post.step.revision + 1, here.fight.revision + 1):
        if (state := await _state(here, revision)) == afterwards(state):
            break
        await steps.rewrite(db, await steps.at_revision(db, here.fight.id, revision), afterwards(state))
    if not say and post.published.image:
        await pictures.release(db, here.fight.campaign.id, post.published.image)
    return new
