"""Discord empties a form as it is sent, so a refused one is kept for a while, to be opened again."""

from collections.abc import Mapping
from dataclasses import replace

from bot.storage.recent import Recent
from bot.text.button_ids import ButtonId
from bot.text.post import Button, Dialog, Rows, row
from bot.text.refusals import Refused
from bot.text.translator import N_, Translator

KEPT = 500  # forms that are open, and as many that were refused


class ReopenButton(ButtonId, verb="reopen"):
    draft: int  # the interaction that was refused


class DraftLost(Refused):
    WORDS = N_("The bot no longer has that form. Open a new one, and copy your post from its refusal.")


class Drafts:
    def __init__(self) -> None:
        self._open = Recent[tuple[int, str], Dialog](KEPT)
        self._refused = Recent[tuple[int, int], Dialog](KEPT)

    def opened(self, user: int, dialog: Dialog) -> None:
        self._open.pop((user, dialog.custom_id), None)  # so that it counts as the newest
        self._open[user, dialog.custom_id] = dialog

    def keep(self, t: Translator, user: int, form: str, draft: int, values: Mapping[str, str]) -> Rows:
        """The button that opens it again; none if it was opened before a restart."""
        if (dialog := self._open.get((user, form))) is None:
            return ()
        filled = tuple(replace(field, default=values.get(field.name, "")) for field in dialog.fields)
        self._refused[user, draft] = replace(dialog, fields=filled)
        return row(Button(t("Back to the form"), ReopenButton(draft=draft).id, "primary"))

    def filled_in(self, user: int, draft: int) -> Dialog:
        if (dialog := self._refused.get((user, draft))) is None:
            raise DraftLost()
        return dialog
