"""One table on the simulated server, so that a test reads like a game."""

import json
import random
from collections import defaultdict, deque

import discord
from simcord.results import to_discord_message

from bot.core.registry import Registry
from bot.demo.server import Server
from bot.games.registry import installed_games
from tests.components import unlinked
from tests.prepared import prepared
from tests.stale import deliver


class LoadedDice:
    """Shows the faces that a test asks for, then seeded ones."""

    def __init__(self):
        self.faces = defaultdict(deque)
        self.rolled = 0
        self._random = random.Random(1)

    def __call__(self, **faces):
        for die, values in faces.items():
            self.faces[int(die[1:])] = deque([values] if isinstance(values, int) else values)

    def roll(self, sides):
        self.rolled += 1
        return self.faces[sides].popleft() if self.faces[sides] else self._random.randint(1, sides)


def _nested(components):
    for component in components:
        yield component
        yield from _nested(getattr(component, "children", ()))


def _controls(message):
    return list(_nested(getattr(message, "message", message).components))


def text_of(message):
    cards = [part for embed in message.embeds for part in (embed.title, embed.description, embed.footer.text)]
    texts = [control.content for control in _controls(message) if isinstance(control, discord.TextDisplay)]
    return unlinked("\n".join(part for part in (message.content, *cards, *texts) if part))


def _spoken(message):
    return not (message.flags.ephemeral or message.is_system()) and (message.content or message.webhook_id)


def buttons_of(message):
    return {control.label: control.custom_id for control in _controls(message) if isinstance(control, discord.Button)}


def choices_of(message):
    """Of its menu, if it has one."""
    return {option.label: option.value for control in _controls(message) for option in getattr(control, "options", ())}


class Answer:
    """What an interaction got back."""

    def __init__(self, table, result, told=()):
        """`told` is what the channel got meanwhile. A post in character has no other answer."""
        assert result.acknowledged, "the interaction was never answered"
        self.table, self.result = table, result
        self.message, self.dialog = result.response, result.modal
        self.messages = [m for m in (result.response, *result.followups) if m]
        self.told = "\n".join(map(text_of, told))
        self.text = "\n".join(map(text_of, self.messages)) or self.told
        self.private = bool(self.message and self.message.ephemeral)
        self.refused = self.private and self.text.startswith("🚫")
        self.buttons = {label: action for m in self.messages for label, action in buttons_of(m).items()}

    @property
    def choices(self):
        return choices_of(self.message)

    @property
    def fields(self):
        """Of its dialog: a menu's labels, with a star before the default, or an entry's text."""
        controls = (label["component"] for label in self.dialog["components"])
        return {
            c["custom_id"]: ["*" * bool(o.get("default")) + o["label"] for o in c["options"]]
            if "options" in c
            else c.get("value", "")
            for c in controls
        }

    async def file(self):
        return await self.messages[-1].message.attachments[0].read()

    def __repr__(self):
        return f"<{'private' if self.private else 'public'}: {self.text}>"


class Player:
    def __init__(self, table, actor, channel=None):
        self.table, self.actor, self.id, self._channel = table, actor, actor.id, channel

    @property
    def channel(self):
        return self._channel or self.table.channel

    def at(self, channel):
        return Player(self.table, self.actor, channel)

    def speaks(self, locale):
        self.table.locales[self.id] = locale

    async def answer_to(self, deed):
        before = set(self.table.env.backend.messages.get(self.channel.id, ()))
        result = await deed
        quiet = not result.modal and (
            result.response is None or result.response.id in before or result.response.ephemeral
        )
        new = set(self.table.env.backend.messages.get(self.channel.id, ())) - before if quiet else ()
        return Answer(
            self.table,
            result,
            [m for m in self.table.read(self.channel, sorted(new)) if _spoken(m) and m.content != "Old"],
        )

    async def tries(self, line, /, **given):
        return await self.answer_to(self.table.server.type(self.actor, self.channel, line, **given))

    async def __call__(self, line, /, **given):
        answer = await self.tries(line, **given)
        assert not answer.refused, answer
        return answer

    async def refused(self, line, /, **given):
        """The words of a refusal, which must be private and store nothing."""
        before = await self.table.steps()
        answer = await self.tries(line, **given)
        assert answer.refused, answer
        assert await self.table.steps() == before
        return answer.text

    async def click(self, label, on=None):
        """On the given answer or message, else on the latest message that has such a button."""
        shown = on.buttons if isinstance(on, Answer) else buttons_of(on) if on else {}
        if label in shown and not any(label in self._buttons_now(m) for m in getattr(on, "messages", [on])):
            return await deliver(self, shown[label])  # from a phone that has not had the edit yet
        candidates = on.messages if isinstance(on, Answer) else [on] if on else self.channel.history(viewer=self.actor)
        message = next(m for m in reversed(candidates) if label in buttons_of(m))
        return await self.answer_to(self.actor.click(message, custom_id=buttons_of(message)[label]))

    def _buttons_now(self, message):
        stored = self.table.env.backend.messages[getattr(message, "message", message).channel.id].get(message.id)
        return buttons_of(to_discord_message(self.table.env, stored)) if stored else {}

    async def pick(self, label, on):
        """From the menu of a private answer."""
        return await self.answer_to(self.actor.select(on.message, [on.choices[label]]))

    async def submit(self, opened, /, **values):
        """Menus keep their default unless given a value, or the start of a label."""
        filled = {}
        for label in opened.dialog["components"]:
            control = label["component"]
            name, wanted = control["custom_id"], values.pop(control["custom_id"], None)
            if "options" in control:
                filled[name] = [
                    next(
                        o["value"]
                        for o in control["options"]
                        if (o["label"].startswith(one) if one else o.get("default"))
                    )
                    for one in (wanted if isinstance(wanted, list) else [wanted])
                ]
            elif wanted is not None or control.get("value"):
                filled[name] = control["value"] if wanted is None else wanted
        assert not values, f"the dialog has no {list(values)}"
        return await self.answer_to(self.actor.submit_modal(opened.result, filled))

    async def menu(self, name, message):
        """An entry of the message's own menu."""
        return await self.answer_to(self.actor.context_menu(self.channel, name, message))

    async def suggestions(self, command, option, typed="", **filled):
        choices = await self.actor.autocomplete(self.channel, command, option, typed, **filled)
        assert len(choices) <= 25
        assert all(1 <= len(choice["name"]) <= 100 and len(choice["value"]) <= 100 for choice in choices)
        return {choice["value"]: choice["name"] for choice in choices}

    async def state(self):
        return json.loads(await (await self("/log export format:json")).file())


class Table:
    def __init__(self, env, dice, locales, new_bot, name="Play by post"):
        self.env, self.dice, self.locales, self._new_bot = env, dice, locales, new_bot
        self.server = Server(env, name)
        self.channel = self.server.channel("table")
        self.gm, self.ana, self.bob, self.cid = map(self.player, ("gm", "ana", "bob", "cid"))
        self.expected_errors = 0
        self.folder = self.untouched = None  # for `prepared`

    @property
    def bot(self):
        return self.env.bot

    def player(self, name, permissions=None, roles=()):
        return Player(self, self.server.member(name, permissions, roles))

    async def thread(self, name, parent=None):
        """Or a forum post. simcord has only bots open them."""
        parent = parent or self.channel
        await self.env.settle()
        channel = self.bot.get_channel(parent.id)
        forum = isinstance(channel, discord.ForumChannel)
        await channel.create_thread(
            name=name, **{"content": name} if forum else {"type": discord.ChannelType.public_thread}
        )
        await self.env.settle()
        return next(thread for thread in parent.threads if thread.name == name)

    def second_server(self):
        return Table(self.env, self.dice, self.locales, self._new_bot, "Elsewhere")

    async def restart(self, down_for=0):
        self.bot.timer.stop()
        await self.env.advance_time(down_for)
        await self.bot.database.close()
        await self.env.restart_bot(self._new_bot())

    async def wait(self, hours):
        await self.env.advance_time(hours * 3600)

    async def steps(self):
        async with self.bot.database.read() as db:
            return (await db.exec_driver_sql("select count(*) from steps")).scalar_one()

    async def state(self):
        return await self.gm.state()

    async def unit(self, name):
        return next(unit for unit in (await self.state())["units"] if unit["name"] == name)

    def public(self, channel=None):
        """The bot's public messages, oldest first, without the tracker and Discord's notice of its pin."""
        return list(filter(_spoken, (channel or self.channel).history()))

    def read(self, channel, ids):
        """Only these, since `history` copies every message."""
        return [to_discord_message(self.env, self.env.backend.messages[channel.id][each]) for each in ids]

    @property
    def last(self):
        return self.public()[-1]

    def pinged_by(self, message):
        """Who was notified. simcord's `mentions` has everyone whom the text names."""
        return set(self.env.backend.messages[message.channel.id][message.id].ping_user_ids)

    def said(self, text):
        return sum(text in text_of(message) for message in self.public())

    def posts(self, channel=None):
        """Those that went through a webhook."""
        return [
            message
            for message in (channel or self.channel).history()
            if message.webhook_id and not message.interaction_metadata
        ]

    @property
    def tracker(self):
        (pinned,) = self.channel.pinned_messages()
        return text_of(pinned)

    @prepared
    async def cybersuit(self, drones=1, begin=True):
        """Ana's Aegis (150 HP, AC 9, +2) goes first, against drones (100 HP, AC 11, no shield)."""
        await self.gm("/init start system:cybersuit")
        await self.ana("/sheet suit name:Aegis power:8 mobility:4 defense:6")
        await self.gm("/sheet suit name:Drone power:2 mobility:6 defense:4 shield:0 npc:true")
        await self.ana("/init join")
        await self.gm(f"/init add sheet:Drone count:{drones}")
        if begin:
            self.dice(d20=[20, *range(drones, 0, -1)])
            await self.gm("/init begin")

    @prepared
    async def ronde(self, begin=True):
        """Ana's Léa (60 kg, Pistol 20) against a Merc (90 kg, Rifle 40)."""
        await self.gm("/init start system:ronde")
        await self.ana("/sheet person name:Léa weight:60")
        await self.ana("/sheet weapon sheet:Léa name:Pistol damage:20 type:ballistic")
        await self.gm("/sheet person name:Merc weight:90 npc:true")
        await self.gm("/sheet weapon sheet:Merc name:Rifle damage:40 type:ballistic")
        await self.ana("/init join")
        await self.gm("/init add sheet:Merc")
        if begin:
            await self.gm("/init begin")

    @prepared
    async def fleet(self):
        """Ana's Aube (400 fighters, 20 bombers) against the Hydre (200 fighters), all launched."""
        await self.gm("/init start system:ronde")
        await self.ana("/sheet ship name:Aube fighters:400 bombers:20")
        await self.gm("/sheet ship name:Hydre fighters:200 npc:true")
        await self.ana("/init join")
        await self.gm("/init add sheet:Hydre")
        await self.gm("/init begin")
        await self.ana("/deploy-fighters")
        await self.gm("/deploy-fighters")
        await self.gm("/round next")


async def private_thread(table, *members, name="whispers"):
    """simcord has only bots open them."""
    await table.env.settle()
    thread = await table.bot.get_channel(table.channel.id).create_thread(name=name)
    for member in members:
        await thread.add_user(discord.Object(member.id))
    await table.env.settle()
    return next(each for each in table.channel.threads if each.name == name)


GAMES = Registry(installed_games())  # for tests of words and files, which need no bot
