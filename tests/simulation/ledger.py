"""What the bot has stored, read straight from its database. An export after every move would cost too much."""

from dataclasses import dataclass
from functools import cached_property
from types import SimpleNamespace

from bot.storage import codec, texts
from bot.storage.records import CampaignOptions
from bot.storage.steps import unpack_state
from bot.storage.tables import metadata
from rules.encounter import Encounter
from rules.game_file import GameFile
from rules.sheet import Sheet
from tests.onlooker import Onlooker

PLAIN_TABLES = [name for name in metadata.tables if name not in ("steps", "drafts")]


@dataclass(frozen=True)
class Step:
    id: int
    fight: int
    actor: int | None
    state: Encounter
    record: object


@dataclass(frozen=True)
class Stored:
    """One server's campaign at one instant."""

    rows: dict  # every table, as it is
    campaign: int | None
    options: CampaignOptions | None
    games: dict[str, GameFile]  # by id, the books included
    sheets: dict[int, Sheet]
    steps: tuple[Step, ...]
    voided: frozenset[int]

    @cached_property
    def states(self):
        """Of each fight and camp, by its id. One that has not ended is under its game as that is now."""
        last = {step.fight: step.state for step in self.steps}
        return {id_: s if s.phase == "ended" else s.under(self.games.get(s.system)) for id_, s in last.items()}

    @cached_property
    def fight(self):
        """The id of the one that is open, if any."""
        return next((id_ for id_, state in self.states.items() if state.phase in ("lobby", "running")), None)

    @property
    def state(self):
        return self.states.get(self.fight)

    @property
    def units(self):
        return {unit.id: unit for unit in self.state.units} if self.state else {}

    @property
    def settings(self):
        return self.options.settings if self.options else {}

    @property
    def editions(self):
        """The digest of each game that the campaign has written or changed."""
        return self.options.games if self.options else {}


class Ledger:
    def __init__(self, url, codecs):
        self._db, self._codecs = Onlooker(url), codecs
        self._steps, self._sheets, self._texts, self._files = {}, {}, {}, {}  # each is decoded once

    def close(self):
        self._db.close()

    def read(self, guild):
        rows = {name: self._db.rows(f"select * from {name}") for name in PLAIN_TABLES}
        rows["steps"] = self._db.rows("select * from steps order by id")
        campaign = next((row for row in rows["campaigns"] if row["guild_id"] == guild), None)
        systems = {row["id"]: row["system"] for row in rows["encounters"] if row["guild_id"] == guild}
        steps = [row for row in rows["steps"] if row["encounter_id"] in systems]
        found = {fight: {} for fight in systems}
        for row in (row for row in rows["texts"] if row["encounter_id"] in found):
            found[row["encounter_id"]][row["number"]] = texts.from_row(SimpleNamespace(**row))
        versions = {row["id"]: row["texts_version"] for row in rows["encounters"]}
        sheets = (row for row in rows["sheets"] if campaign and row["campaign_id"] == campaign["id"])
        self._texts |= {row["digest"]: row["text"] for row in rows["game_files"]}
        options = campaign and codec.OPTIONS.loads(campaign["charter"])
        digests = dict.fromkeys(self._codecs.books, "") | (options.games if options else {})
        games = {system: self._file(system, digest) for system, digest in digests.items()}
        return Stored(
            rows=rows,
            campaign=campaign and campaign["id"],
            options=options,
            games=games,
            sheets={row["number"]: self._sheet(row["kind"], row["data"], games) for row in sheets},
            steps=tuple(self._step(row, systems, found, versions) for row in steps),
            voided=frozenset(row["id"] for row in steps if row["voided"]),
        )

    def _file(self, system, digest):
        if digest and digest not in self._files:
            self._files[digest] = self._codecs.game_file(system, self._texts[digest])
        return self._files[digest] if digest else self._codecs.books[system]

    def _sheet(self, kind, data, games):
        key = data, *games.values()
        if key not in self._sheets:
            sheet = self._codecs.sheet(kind).loads(data)
            assert sheet.system in games, f"{sheet.name} has outlived its game"
            self._sheets[key] = sheet.under(games[sheet.system])
        return self._sheets[key]

    def _step(self, row, systems, found, versions):
        fight = row["encounter_id"]
        key = row["id"], row["actor_id"], row["state"], row["record"], versions[fight]
        if key not in self._steps:
            state = unpack_state(self._codecs, systems[fight], row["state"], found[fight])
            state = state.under(self._file(state.system, state.edition))
            record = codec.RECORD.loads(texts.expand_record(texts.decompress(row["record"]), found[fight]))
            self._steps[key] = Step(row["id"], fight, row["actor_id"], state, record)
        return self._steps[key]
