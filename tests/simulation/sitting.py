"""A GM and three players on the simulated server, or a whole world of them, making the moves that they are given."""

import copy
import logging
import random
from contextlib import asynccontextmanager, nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
import simcord
from simcord.results import ResponseMessage

from bot.demo.server import SETTLE_SECONDS, simulated_bot, speaking
from bot.discord_io.permissions import INVITE
from tests.hosting import postgres
from tests.shortcuts import shortcuts
from tests.simulation.beat import Beat
from tests.simulation.ledger import Ledger
from tests.simulation.screen import Form, Message
from tests.simulation.script import DEN, TABLE
from tests.table import Table, private_thread

GM, PLAYERS = "gm", ("ana", "bob", "cid")
PEOPLE = (GM, *PLAYERS)
GMS = (GM, "eli", "rol")  # of a world. The last is one by a role
CROWD = (*PLAYERS, "dan", "eva", "fay", "gus", "hal", "ida", "joe", "kim", "lou")
WHISPERS, WHISPERERS = "whispers", CROWD[:5]  # a private thread, and the players in it
MEMORY = Path("/dev/shm")


class NotOnScreen(Exception):
    """The move needs a button, a choice or a form that is not there, as happens in a script that was cut down."""


class Dice(random.Random):
    def roll(self, sides):
        return self.randint(1, sides)


class Errors(logging.Handler):
    """Any that is logged, and the bot's own warnings, such as that of an answer which Discord rejected."""

    def __init__(self):
        super().__init__(logging.WARNING)
        self.found = []

    def emit(self, record):
        if record.levelno >= logging.ERROR or record.name.startswith("bot."):
            self.found.append(self.format(record))


def is_world(seed):
    return seed % 8 in (5, 7)


@asynccontextmanager
async def sitting(seed):
    dice, locales, errors = Dice(), {}, Errors()
    with (
        TemporaryDirectory(dir=MEMORY if MEMORY.is_dir() else None) as folder,
        postgres.new_database() if postgres.SERVER else nullcontext() as url,
        speaking(locales),
        shortcuts(),
    ):

        def new_bot():
            return simulated_bot(Path(folder), dice, f'[database]\nurl = "{url}"\n' if url else "")

        async with simcord.run(new_bot(), settle_timeout=SETTLE_SECONDS, check_errors=False) as env:
            table = Sitting(seed, Table(env, dice, locales, new_bot), errors)
            if is_world(seed):
                await table.open_the_world()
            logging.getLogger().addHandler(errors)
            try:
                yield table
            finally:
                logging.getLogger().removeHandler(errors)
                table.ledger.close()
                await env.bot.database.close()


class Sitting:
    def __init__(self, seed, table, errors):
        self.seed, self.table, self.env, self._errors = seed, table, table.env, errors
        self.gms, self.players = (GMS, CROWD) if is_world(seed) else ((GM,), PLAYERS)
        self.role = table.server.guild.create_role("Keepers") if is_world(seed) else None
        self.people = {
            name: table.server.member(name, roles=[self.role] if name == GMS[-1] else ())
            for name in (*self.gms, *self.players)
        }
        self.names = {member.id: name for name, member in self.people.items()}
        for name, member in self.people.items():
            table.locales[member.id] = random.Random(f"{seed} {name}").choice(["en-US", "en-US", "fr", "pt-BR"])
        self.channels = {TABLE: table.channel, DEN: self._den()}
        self.ledger = Ledger(self.bot.config.database.url, self.bot.games.codecs)
        self.stored = self._read()
        self.beats = []
        self.screen = {}  # the messages that moves can click on, by id
        self.forms = {}  # each person's open form, with the interaction that opened it and what was stored then
        self.notes = {}  # what checks remember from move to move
        self._copies, self._shown_with, self._interaction = {}, {}, None
        self._listen()

    def _den(self):
        seen = discord.PermissionOverwrite.from_pair(INVITE, discord.Permissions.none())
        overwrites = {
            self.table.server.guild.default_role: discord.PermissionOverwrite(view_channel=False),
            self.bot.user: seen,
        }
        overwrites |= {
            self.people[gm]: discord.PermissionOverwrite(view_channel=True, manage_channels=True) for gm in self.gms
        }
        return self.table.server.channel(DEN, overwrites=overwrites)

    async def open_the_world(self):
        """Add a second channel, a thread, a forum post and a private thread."""
        table = self.table
        forum = table.server.guild.create_forum_channel("tales")
        self.channels |= {
            "docks": table.server.channel("docks"),
            "cantina": await table.thread("cantina"),
            "tale": await table.thread("tale", forum),
            WHISPERS: await private_thread(table, *(self.people[name] for name in (*self.gms, *WHISPERERS))),
        }
        admin = table.server.guild.create_role("Builders", permissions=discord.Permissions(manage_channels=True))
        self.env.backend.get_member(table.server.guild.id, self.people[GM].id).role_ids.append(admin.id)
        self._news()

    def reads(self, who, where):
        return who in self.gms or (where != DEN and (where != WHISPERS or who in WHISPERERS))

    def _listen(self):
        async def keep(interaction):
            self._interaction = interaction

        self.bot.add_listener(keep, "on_interaction")

    @property
    def bot(self):
        return self.env.bot

    @property
    def interaction(self):
        """A copy of the latest, for a dry run."""
        return copy.copy(self._interaction)

    def rules(self, stored):
        """Of the open fight."""
        return self.bot.games.under(stored.state.system, stored.games[stored.state.system]).rules

    def chance(self, what):
        """The same for this move of this seed, whatever came before it."""
        return random.Random(f"{self.seed} {self.beats[-1].move.number} {what}")

    def handle(self, message):
        return ResponseMessage(self.env, self.env.backend.get_message(self.channels[message.where].id, message.id))

    def controls(self, who):
        """All that this person could click on, the newest message first."""
        messages = (m for m in reversed(self.screen.values()) if m.reader in (None, who))
        return [(m, control) for m in messages if self.reads(who, m.where) for control in m.controls]

    def address(self, who, message, control):
        """How a script names it."""
        place = [pair for pair in self.controls(who) if pair[1].verb == control.verb].index((message, control))
        return f"{control.verb}~{place}" if place else control.verb

    async def play(self, move):
        self.table.dice.seed(f"{self.seed} {move.number}")
        beat = await self.probe(move)
        self.beats.append(beat)
        for message in beat.messages:
            # A secret move leaves nothing to click on, or its twin's buttons would be counted otherwise.
            if not move.secret or message.reader is None:
                self.screen[message.id], self._shown_with[message.id] = message, beat.after
        return beat

    async def probe(self, move, on=None):
        """A move that is left out of the script and off the screen. `on` is the message and control to use."""
        before, result, custom_id, shown_with, message = self.stored, None, "", None, None
        match move.verb:
            case "wait":
                await self.table.wait(float(move.what))
            case "restart":
                await self.table.restart(float(move.what) * 3600)
                self._listen()
            case "unhook":
                for webhook in list(self.env.backend.webhooks):
                    self.env.backend.delete_webhook(webhook)
            case "menu":
                entry, _, place = move.what.partition("~")
                if not (posts := self.table.posts()[::-1][int(place or 0) :]):
                    raise NotOnScreen(move)
                self.notes["menu"] = posts[0]
                result = await self.people[move.who].context_menu(self.channels[TABLE], entry, posts[0])
            case "type":
                result = await self._type(move)
            case "submit":
                result, custom_id, shown_with = await self._submit(move)
            case _:
                message, control = on or self._find(move)
                result, custom_id = await self._click(move, message, control), control.custom_id
                shown_with = message.reader and self._shown_with.get(message.id)
        self.stored = self._read()
        form = Form.of(result.modal) if result and result.modal else None
        if form:
            self.forms[move.who] = form, result, self.stored
        fresh = bool(shown_with) and shown_with.rows == before.rows
        answered = result is None or result.acknowledged
        news, errors = self._news(), self._new_errors()
        return Beat(move, before, self.stored, news, form, custom_id, fresh, answered, errors, message)

    async def _type(self, move):
        name = "sheets.csv" if move.file.startswith("name,") else "sheets.toml"
        given = {"file": (name, move.file.encode())} if move.file else {}
        given |= {"role": self.role} if move.what == "/campaign gm" else {}
        return await self.table.server.type(self.people[move.who], self.channels[move.where], move.what, **given)

    def _find(self, move):
        verb, _, place = move.what.partition("~")
        found = [pair for pair in self.controls(move.who) if pair[1].verb == verb][int(place or 0) :]
        if not found:
            raise NotOnScreen(move)
        return found[0]

    async def _click(self, move, message, control):
        person, handle = self.people[move.who], self.handle(message)
        if move.verb == "click":
            return await person.click(handle, custom_id=control.custom_id)
        if not set(move.values["labels"]) <= set(control.labels):
            raise NotOnScreen(move)
        return await person.select(handle, control.values(move.values["labels"]), custom_id=control.custom_id)

    async def _submit(self, move):
        try:
            form, opened, shown_with = self.forms.pop(move.who)
            values = form.filled(move.values)
        except KeyError:
            raise NotOnScreen(move) from None
        if not set(move.values) <= set(values):
            raise NotOnScreen(move)
        return await self.people[move.who].submit_modal(opened, values), form.custom_id, shown_with

    def _read(self):
        return self.ledger.read(self.table.server.guild.id)

    def _news(self):
        news = []
        for where, channel in self.channels.items():
            for stored in self.env.backend.messages.get(channel.id, {}).values():
                look = stored.content, stored.embeds, stored.components
                if self._copies.get(stored.id) != look:
                    self._copies[stored.id] = copy.deepcopy(look)
                    readers = [name for id_, name in self.names.items() if stored.visible_to(id_)]
                    reader = readers[0] if stored.is_ephemeral else None
                    news.append(Message.of(stored, where, reader, self.env.backend.cdn))
        return tuple(news)

    def _new_errors(self):
        found, self._errors.found = self._errors.found, []
        return (*found, *map(repr, self.env.errors))
