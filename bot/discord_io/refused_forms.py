"""Keeps a refused form as a draft that can be opened again, since Discord empties a form as it is sent."""

import logging
from dataclasses import replace

import discord
from sqlalchemy.exc import SQLAlchemyError

from bot.core.transactions import Transactions
from bot.core.work import UnitOfWork
from bot.discord_io.callers import caller_of
from bot.discord_io.failures import brief
from bot.play import drafts
from bot.storage.codec import Codec
from bot.storage.recent import BoundedDict
from bot.text.button_ids import ButtonId
from bot.text.post import Button, Dialog, Rows, row

OPEN_FORMS = 500
FORM: Codec[Dialog] = Codec("form", Dialog)
log = logging.getLogger(__name__)


class ReopenButton(ButtonId, verb="reopen"):
    draft: int


class RefusedForms:
    """Remembers open forms in memory alone, since opening one must never wait for the write lock."""

    def __init__(self, transactions: Transactions) -> None:
        self._transactions = transactions
        self._open = BoundedDict[tuple[int, str], Dialog](OPEN_FORMS)
        self._reopened = BoundedDict[tuple[int, str | None], int](OPEN_FORMS)  # the draft that each came from

    def opened(self, user: int, dialog: Dialog) -> None:
        self._open.pop((user, dialog.custom_id), None)  # so that it counts as the newest
        self._open[user, dialog.custom_id] = dialog

    async def reopen(self, work: UnitOfWork, draft: int) -> Dialog:
        dialog = await drafts.load(work, FORM, draft)
        self._reopened[work.caller.user, dialog.custom_id] = draft
        return dialog

    async def discard_draft(self, work: UnitOfWork, form: str | None) -> None:
        """Delete the draft that the form was opened from, if any, so that it cannot be sent a second time."""
        if draft := self._reopened.get((work.caller.user, form)):
            await drafts.discard(work, draft)

    async def keep(self, interaction: discord.Interaction) -> Rows:
        """Store the form as it was sent, and return the button that opens it again, if it can be had."""
        if (dialog := self._open.get((interaction.user.id, interaction.custom_id or ""))) is None:
            return ()
        caller = await caller_of(interaction)
        filled = tuple(replace(field, default=caller.fields.get(field.name, "")) for field in dialog.fields)
        try:
            async with self._transactions.write(caller) as work:
                await self.discard_draft(work, dialog.custom_id)
                draft = await drafts.save(work, FORM, replace(dialog, fields=filled))
        except (SQLAlchemyError, OSError) as error:
            log.warning("Could not keep a refused form: %s", brief(error))
            return ()
        return row(Button(work.t("Back to the form"), ReopenButton(draft=draft).id, "primary"))
