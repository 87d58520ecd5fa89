"""`/say`, `/narrate` and the message menus."""

from functools import partial

import discord

from bot.core.work import ReadOnlyWork, UnitOfWork
from bot.discord_io import uploads
from bot.discord_io.cog import BaseCog, Option, Say, message_menu, on_click, public, slash
from bot.discord_io.responder import Responder
from bot.features.story import messages, revising, service, speakers
from bot.features.story.messages import DeletePostButton, EditForm, NarrateForm, SayForm
from bot.text.post import Reply
from bot.text.translator import N_

TEXT = public("Your post; leave it out for a form with paragraphs. [[2d6]] rolls dice")


class StoryCog(BaseCog):
    @slash(
        "say",
        "Post as your character, in or out of a fight",
        text=TEXT,
        as_=public(Option("One of your characters; for a GM, also an NPC or any name", speakers.suggest)),
    )
    async def say(self, work: UnitOfWork, text: Say = "", as_: str | None = None) -> Reply:
        if not text:
            return await service.say_form(work, as_)
        await service.say(work, text, as_)
        return None

    @on_click
    async def said(self, work: UnitOfWork, _: SayForm) -> None:
        await service.say(work, work.caller.fields["say"], work.caller.fields["as"])

    @slash("narrate", "GM: post narration", text=TEXT, image=public("A picture to go with it"))
    async def narrate(self, responder: Responder, text: Say = "", image: discord.Attachment | None = None) -> None:
        async with self.dispatcher.transactions.read(responder.caller) as work:
            await work.campaign_as_gm()
        if text:
            await self._narrate(responder, text, image)
            return
        await responder.ask(messages.narrate_form(responder.t, picture=bool(image)))

    @on_click
    async def narrated(self, responder: Responder, _: NarrateForm) -> None:
        await self._narrate(responder, responder.caller.fields["say"], uploads.in_form(responder.interaction))

    async def _narrate(self, responder: Responder, text: str, image: discord.Attachment | None) -> None:
        picture = await uploads.illustration(image) if image else None
        await self.dispatcher.commit(responder, partial(service.narrate, text=text, image=picture))

    @message_menu(N_("Edit post"), "For its author or a GM: change its words. Its rolls and its outcome stay")
    async def edit(self, work: ReadOnlyWork, message: discord.Message) -> Reply:
        return await revising.edit_form(work, message.id)

    @on_click
    async def edited(self, work: UnitOfWork, form: EditForm) -> Reply:
        return await revising.edit(work, form.message, work.caller.fields["say"])

    @message_menu(N_("Delete post"), "For its author or a GM: take its words out of the channel and the record")
    async def delete(self, work: UnitOfWork, message: discord.Message) -> Reply:
        return await revising.delete(work, message.id)

    @on_click
    async def delete_confirmed(self, work: UnitOfWork, button: DeletePostButton) -> Reply:
        return await revising.delete(work, button.message, button)

    @message_menu(N_("Who posted this"), "For anyone: who wrote a post, whatever name it bears")
    async def who(self, work: ReadOnlyWork, message: discord.Message) -> Reply:
        return await revising.who(work, message.id)
