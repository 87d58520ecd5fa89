"""Plays at a table, and writes down all that anyone there reads."""

import json
import re
from datetime import UTC, datetime

import discord
from simcord.results import ResponseMessage

from tests.components import ROW, controls, nested, unlinked
from tests.table import Answer

EPHEMERAL = discord.MessageFlags(ephemeral=True).value


def buttons(message):
    return controls(message.components)


def drawn(message):
    lines = message.content.splitlines()
    for card in message.embeds:
        lines += [f"card: {card.get('title', '')}", *card.get("description", "").splitlines()]
        lines += [f"small: {line}" for line in card.get("footer", {}).get("text", "").splitlines()]
        lines += [f"picture: {card['thumbnail']['url']}"] if card.get("thumbnail") else []
    for part in nested(message.components):
        if part["type"] == ROW:
            shown = (
                (each["label"], each["custom_id"], discord.ButtonStyle(each["style"]).name)
                for each in part["components"]
            )
            lines.append(" ".join(f"[{' | '.join(button)}]" for button in shown))
        lines += part.get("content", "").splitlines()
    return lines + [f"file: {file['filename']}" for file in message.attachments]


def drawn_form(form):
    for field in form["components"]:
        control = field["component"]
        notes = (
            field.get("description"),
            control.get("required") and "required",
            control.get("style") == discord.TextStyle.paragraph.value and "long",
            control.get("max_length") and f"up to {control['max_length']}",
            control.get("value") and f"filled with {control['value']}",
        )
        yield f"{control['custom_id']}: {field['label']} ({'; '.join(filter(None, notes))})"
        for option in control.get("options", ()):
            yield f"  {'(x)' if option.get('default') else '( )'} {option['label']}"


def drawn_json(text):
    """A unit or an event to a line, so that a diff points at it."""
    for key, value in sorted(json.loads(text).items()):
        if isinstance(value, list) and value and isinstance(value[0], dict):
            yield f"{key}:"
            yield from (f"  {json.dumps(item, ensure_ascii=False, sort_keys=True)}" for item in value)
        else:
            yield f"{key}: {json.dumps(value, ensure_ascii=False, sort_keys=True)}"


class Recorder:
    def __init__(self, table, language):
        self.table, self.lines, self._read = table, [], {}
        self.gm, self.ana, self.bob = seats = [Seat(self, player) for player in (table.gm, table.ana, table.bob)]
        self.names = {seat.player.id: seat.name for seat in seats} | {table.channel.id: "table"}
        for seat in seats:
            seat.player.speaks(language)

    @property
    def messages(self):
        stored = self.table.env.backend.messages.get(self.table.channel.id, {})
        return [stored[key] for key in sorted(stored) if not self._is_pin_notice(stored[key])]

    @staticmethod
    def _is_pin_notice(message):
        return message.type == discord.MessageType.pins_add.value

    def reader(self, message):
        """None for a public message."""
        return self.names[int(message.interaction_metadata["user"]["id"])] if message.flags & EPHEMERAL else None

    def write(self, head, body=()):
        self.lines += [f"  {head}", *(f"    {line}".rstrip() for line in body)]

    def note(self, deed):
        """The deed, then each message that it posted, changed or removed."""
        self.lines += ["", deed]
        now = {message.id: message for message in self.messages}
        for key in sorted(self._read.keys() - now.keys()):
            self.write("deleted:", self._read.pop(key))
        # The answer, the channel and the tracker are served side by side, so only the order within each is fixed.
        for message in sorted(now.values(), key=lambda message: (message.pinned, not self.reader(message))):
            body, before = drawn(message), self._read.get(message.id)
            if body != before:
                self._read[message.id] = body
                self.write(self._heading(message, edited=before is not None), body)

    def _heading(self, message, edited):
        reader = self.reader(message)
        notes = (
            f"private to {reader}" if reader else "tracker" if message.pinned else "public",
            message.webhook_id and not message.interaction_metadata and f"as {message.author_name}",
            edited and "edited",
            # Discord shows everyone the options of a command that is answered in public.
            not reader and message.interaction_metadata and "as the answer",
            message.ping_user_ids and "pings " + " ".join(sorted(self.names[user] for user in message.ping_user_ids)),
            (message.ping_role_ids or message.mention_everyone) and "pings a crowd",
        )
        return ", ".join(filter(None, notes)) + ":"

    async def wait(self, hours):
        await self.table.wait(hours)
        self.note(f"{hours} hours pass")

    async def restart(self):
        await self.table.restart()
        self.note("the bot restarts")

    def transcript(self):
        text = unlinked("\n".join(self.lines)).strip() + "\n"
        for number, name in self.names.items():
            text = text.replace(str(number), name)
        # The simulator's clock starts at the same instant on every run, and moves only when told to.
        return re.sub(r"(?<=<t:)\d+", lambda at: f"{datetime.fromtimestamp(int(at[0]), UTC):%Y-%m-%d %Hh%M}", text)


class Seat:
    """A script says which refusals it means to draw, so that it cannot go astray and be recorded all the same."""

    def __init__(self, recorder, player):
        self.recorder, self.player, self.name = recorder, player, player.actor.name

    def _note(self, deed, answer, refused):
        self.recorder.note(f"{self.name} {deed}")
        if form := answer.dialog:
            self.recorder.write(f"form for {self.name}: {form['title']} | {form['custom_id']}", drawn_form(form))
        assert answer.refused == refused, f"{self.name} {deed}: {answer}"
        return answer

    async def __call__(self, line, refused=False):
        return self._note(f"types {line}", await self.player.tries(line), refused)

    async def click(self, verb, on=None, refused=False):
        """The first button with this verb on an answer, else on the latest message that has one."""
        ids = {message.id for message in on.messages} if on else None
        found = [
            (message, button)
            for message in reversed(self.recorder.messages)
            if self.recorder.reader(message) in (None, self.name) and (ids is None or message.id in ids)
            for button in buttons(message)
            if button["custom_id"].split(":")[1] == verb
        ]
        assert found, f"{self.name} sees no {verb} button"
        message, button = found[0]
        table = self.player.table
        clicked = await self.player.actor.click(ResponseMessage(table.env, message), custom_id=button["custom_id"])
        answer = Answer(table, clicked)
        return self._note(f"clicks [{button['label']} | {button['custom_id']}]", answer, refused)

    async def fill(self, verb, /, **values):
        """Clicks, and submits the form. A menu is given a value or a pattern for a label, or keeps its default."""
        opened = await self.click(verb)
        filled, shown = dict(values), dict(values)
        for control in (field["component"] for field in opened.dialog["components"]):
            if options := control.get("options"):
                wanted = values.get(name := control["custom_id"])
                named = (o for o in options if wanted and (o["value"] == wanted or re.search(wanted, o["label"])))
                option = next(named if wanted else (o for o in options if o["default"]))
                filled[name], shown[name] = [option["value"]], option["label"]
        answer = Answer(self.player.table, await self.player.actor.submit_modal(opened.result, filled))
        return self._note(f"submits {json.dumps(shown, ensure_ascii=False, sort_keys=True)}", answer, False)

    async def export(self, form):
        text = (await (await self(f"/log export format:{form}")).file()).decode()
        self.recorder.write("the file:", drawn_json(text) if form == "json" else text.splitlines())
