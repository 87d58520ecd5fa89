"""Taking buttons from the screen, and finding what each does when it is clicked later."""

import sqlite3
from contextlib import closing
from dataclasses import dataclass

from bot.hosting.restore import restore
from bot.storage import fights, steps
from tests.stale import deliver
from tests.table import GAMES, buttons_of, choices_of, text_of

PROSE = "Words worth keeping."
GAME = 'name = "Duel"\n[stats]\nluck = 1\nwit = 1\n[figures]\nhp = {hp}\n'
TYPED = {
    "say": PROSE,
    "text": PROSE,
    "amount": "5",
    "damage": "7",
    "reason": PROSE,
    "name": "Nova",
    "to": "the door",
    "rules0": GAME.format(hp=50),
}
BOOKKEEPING = {
    "drafts",
    "notes",
    "outbox",
    "read_marks",
    "turn_notices",
    "notices",
    "sqlite_sequence",
    "alembic_version",
}


@dataclass(frozen=True)
class Control:
    custom_id: str
    form: dict | None = None


@dataclass(frozen=True)
class Result:
    verdict: str  # stale, reads, asks or acts
    words: str
    effect: tuple | None = None  # the first event of the steps that it stored or changed


def _filled(dialog):
    values = {}
    for control in (label["component"] for label in dialog["components"]):
        name, options = control["custom_id"], control.get("options")
        if options:
            values[name] = next((option for option in options if option.get("default")), options[0])["value"]
        else:
            values[name] = TYPED.get(name) or control.get("value", "")
    return values


def _posted(table):
    return set(table.env.backend.messages.get(table.channel.id, ()))


def _since(table, posted):
    return table.read(table.channel, sorted(_posted(table) - posted))


class Screen:
    """Plays lines, and keeps the latest button or form of each verb that they brought up."""

    def __init__(self, table):
        self.table, self.controls, self._answer = table, {}, None

    def _keep(self, control):
        self.controls[control.custom_id.split(":")[1]] = control

    def _read(self, messages):
        for message in messages:
            for custom_id in reversed((*buttons_of(message).values(), *choices_of(message).values())):
                self._keep(Control(custom_id))

    async def play(self, lines):
        """A line is hours to wait, a function of the table, or a name and then one of these.

        `/command`, `tries /command` for one that is refused, or `click Label`. On the last answer, `pick Label`
        from its menu, or `sees Label` to keep that button where several have one verb.
        """
        for line in lines:
            posted, self._answer = _posted(self.table), await self._play(line)
            self._read(_since(self.table, posted))
            self._read(self._answer.messages if self._answer else ())
            if self._answer and self._answer.dialog:
                self._keep(Control(self._answer.dialog["custom_id"], form=_filled(self._answer.dialog)))

    async def _play(self, line):
        if isinstance(line, int):
            return await self.table.wait(line)
        if callable(line):
            return await line(self.table)
        name, command = line.split(" ", 1)
        player, (how, _, label) = self.table.player(name), command.partition(" ")
        if how == "pick":
            self._keep(Control(self._answer.choices[label]))
            return await player.pick(label, self._answer)
        if how == "sees":
            return self._keep(Control(self._answer.buttons[label]))
        if how == "click":
            return await player.click(label)
        return await (player.tries(label) if how == "tries" else player(command))


class Database:
    """The bot's SQLite file, which can be put back as it was so that each click meets the same state."""

    def __init__(self, file):
        self._file = file

    def save(self, name):
        self._copy(self._file, self._file.with_name(name))

    def put_back(self, name):
        self._copy(self._file.with_name(name), self._file)

    def _copy(self, source, target):
        with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target)) as new:
            new.execute("pragma synchronous = off")
            old.backup(new)

    def rows(self):
        with closing(sqlite3.connect(self._file)) as db:
            names = {name for (name,) in db.execute("select name from sqlite_master where type = 'table'")}
            return {name: db.execute(f"select * from {name}").fetchall() for name in names - BOOKKEEPING}


async def click(table, database, player, control):
    """Really click it, then take back whatever it stored."""
    before, posted = database.rows(), _posted(table)
    database.save("before-a-click")
    answer = await deliver(player, control.custom_id, control.form)
    _, *told = _since(table, posted)
    words = "\n".join((answer.dialog["title"] if answer.dialog else answer.text, *map(text_of, told)))
    after = database.rows()
    if after == before:
        if answer.refused and PROSE in (control.form or {}).values():
            assert PROSE in answer.text, f"{control.custom_id} lost its prose"
        return Result("stale" if answer.refused else "reads", words)
    assert not answer.refused, f"{control.custom_id} was refused, but stored something"
    async with table.bot.database.read() as db:
        written = await steps.with_ids(db, {row[0] for row in after["steps"] if row not in before["steps"]})
    words += "".join(f"\n{event.seen.get('say', '')}" for step in written for event in step.record.events)
    words += "".join(f"\n{row}" for row in after["texts"] if row not in before["texts"] and not written)  # an edit
    events = [(e.kind, e.unit and e.unit.name, e.target and e.target.name) for s in written for e in s.record.events]
    database.put_back("before-a-click")
    return Result("asks" if any(kind == "asked" for kind, *_ in events) else "acts", words, next(iter(events), None))


async def fight_here(table):
    async with table.bot.database.read() as db:
        fight = await fights.running(db, table.channel.id) or await fights.private_lobby(db, table.channel.id)
    return fight and fight.state


async def go_back(table, backups, backup):
    table.bot.timer.stop()
    await table.env.settle()
    await table.bot.database.close()
    await restore(backups, backup, GAMES)
    await table.restart()
