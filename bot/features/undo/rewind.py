"""Working out and checking what an undo would leave behind. Nothing is written here."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from bot.core import definitions
from bot.core.fight import FightContext
from bot.core.work import UnitOfWork
from bot.features.undo import games, messages
from bot.features.undo.history import StoredStep, UndoEntry, UndoHistory
from bot.features.undo.reversal import ConflictError, reverse
from bot.narration.events import ConditionDefined, SettingChanged
from bot.play import notes, sheet_changes
from bot.play.permissions import waiting_to_join
from bot.storage import campaigns, fights, sheet_notes, sheets
from bot.storage.records import Campaign, Fight, SheetRow
from bot.text.refusals import Refused
from rules.encounter import Encounter
from rules.game import family
from rules.game_file import GameFile
from rules.gear.modifiers import Definition, defined
from rules.notes import Notes


@dataclass
class FightRewind:
    here: FightContext
    state: Encounter[Any]
    parts: list[StoredStep] = field(default_factory=list)  # newest first


@dataclass
class CampaignRewind:
    fight: Fight  # any of the campaign's
    campaign: Campaign
    sheets: dict[int, sheet_changes.Change] = field(default_factory=dict)  # as filed now, and as they will be
    notes: dict[int, tuple[Notes, Notes]] = field(default_factory=dict)  # likewise
    games: dict[str, int] = field(default_factory=dict)  # by id, the time of the earliest change that is undone


def _held_alike(one: SheetRow | None, other: SheetRow | None) -> bool:
    """Return whether a fight holds both, and they differ by no more than a change of rules can have made them."""
    if not (one and other and one.encounter is not None):
        return False
    return one.encounter == other.encounter and one.sheet.same_but_for_issued(other.sheet)


class Rewind:
    def __init__(self, work: UnitOfWork, history: UndoHistory, entries: Sequence[UndoEntry]) -> None:
        self.work, self.history, self.entries = work, history, entries
        self.fights: dict[int, FightRewind] = {}
        self.campaigns: dict[int, CampaignRewind] = {}

    @property
    def deleted(self) -> list[SheetRow]:
        changes = (change for campaign in self.campaigns.values() for change in campaign.sheets.values())
        return [now for now, then in changes if now and not then]

    async def compute(self) -> None:
        """Work out what undoing the entries would leave, or refuse if it cannot be done. Nothing is stored."""
        for part in (part for entry in self.entries for part in entry.parts):
            fight = part.here.fight
            campaign = self.campaigns.setdefault(fight.campaign.id, CampaignRewind(fight, fight.campaign))
            await self._revert_state(part, self.fights.setdefault(fight.id, FightRewind(part.here, fight.state)))
            await self._revert_sheets(part, campaign)
            await self._revert_notes(part, campaign)
            self._revert_settings(part, campaign)
            self._revert_conditions(part, campaign)
            await self._revert_games(part, campaign)
        for campaign in self.campaigns.values():
            await self._settle_games(campaign)
        for rewound in self.fights.values():
            played_by = self.campaigns[rewound.here.fight.campaign.id].campaign.games.get(rewound.state.system)
            games.check_turns(rewound.here.fight, rewound.state, played_by)
            await self._check_channel(rewound)
            self._check_requests(rewound)

    async def _revert_state(self, part: StoredStep, rewound: FightRewind) -> None:
        """Reverse a step in its fight's state. A fight's steps go newest first; a camp is shared, so any may go."""
        fight, gm = part.here.fight, part.here.gm
        if not fight.is_camp:
            top = await self.history.known_in(fight.id, *(taken.step.id for taken in rewound.parts[-1:]))
            if top and top.id != part.step.id:
                raise messages.UndoMovedOn()
        try:
            rewound.state = reverse(part.before, part.after, rewound.state, force=gm and not part.in_camp)
        except ConflictError:
            raise (messages.UndoRequestChanged() if gm else messages.UndoNeedsGm()) from None
        rewound.parts.append(part)

    async def _revert_sheets(self, part: StoredStep, rewound: CampaignRewind) -> None:
        work, fight, changes = self.work, part.here.fight, part.step.record.sheets
        if unread := {change.number for change in changes} - rewound.sheets.keys():
            found = await sheets.load(work.db, fight.campaign, unread)
            rewound.sheets |= {number: (found.get(number), found.get(number)) for number in sorted(unread)}
        if changes and not part.here.gm and rewound.sheets.keys() & await waiting_to_join(work, fight.campaign):
            raise messages.UndoNeedsGm()  # the GM has been shown that sheet as it stands
        for change in changes:
            left, before = (
                sheet_changes.from_copy(work, fight, change.number, c) for c in (change.after, change.before)
            )
            filed, current = rewound.sheets[change.number]
            if current != left and not _held_alike(current, left):
                raise self._sheet_changed(part, next(either for either in (left, before) if either))
            rewound.sheets[change.number] = filed, before

    def _sheet_changed(self, part: StoredStep, filed: SheetRow) -> Refused:
        if part.here.gm or filed.sheet.owner == self.work.actor:
            return messages.UndoSheetChanged(name=filed.sheet.name)
        return messages.UndoNeedsGm()

    async def _revert_notes(self, part: StoredStep, rewound: CampaignRewind) -> None:
        if not (changes := {change.sheet: change for change in part.step.record.notes}):
            return
        db, campaign = self.work.db, part.here.fight.campaign
        stored, found = await sheet_notes.load(db, campaign.id, changes), await sheets.load(db, campaign, changes)
        for number, change in changes.items():
            filed = rewound.sheets[number][1] if number in rewound.sheets else found.get(number)
            if not (part.here.gm or (filed and filed.sheet.owner == self.work.actor)):
                raise messages.UndoNeedsGm()
            now, current = rewound.notes.get(number) or (stored.get(number, ()), stored.get(number, ()))
            if (before := notes.reverted(current, change)) is not None:
                rewound.notes[number] = now, before
            elif filed:
                raise self._sheet_changed(part, filed)

    def _revert_settings(self, part: StoredStep, rewound: CampaignRewind) -> None:
        record, options = part.step.record, rewound.campaign.options
        channel = part.step.channel if record.here else None
        if not record.settings or (record.here and not channel):  # an archive has left that channel behind
            return
        for change in (SettingChanged.read(e.seen) for e in record.events if e.kind == SettingChanged.KIND):
            if self.work.games.settings[change.setting].of(options.at(channel).settings) != change.value:
                raise messages.UndoSettingChanged()
        if channel:
            own = options.own_in(channel).settings | record.settings
            options = options.with_own(channel, settings={name: value for name, value in own.items() if value})
        else:
            options = replace(options, settings=options.settings | record.settings)
        rewound.campaign = replace(rewound.campaign, options=options)

    def _revert_conditions(self, part: StoredStep, rewound: CampaignRewind) -> None:
        record, options = part.step.record, rewound.campaign.options
        made = (ConditionDefined.read(event.seen) for event in record.events if event.kind == ConditionDefined.KIND)
        left = {each.condition: Definition.of(each.condition, each.modifiers) for each in made}
        if any(defined(options.conditions, name) != left.get(name) for name in record.conditions):
            raise messages.UndoSettingChanged()
        options = replace(options, conditions=definitions.with_changes(options.conditions, record.conditions))
        rewound.campaign = replace(rewound.campaign, options=options)

    async def _revert_games(self, part: StoredStep, rewound: CampaignRewind) -> None:
        options = rewound.campaign.options
        for system, (before, after) in part.step.record.games.items():
            if not part.here.gm:  # any longer
                raise messages.UndoNeedsGm()
            if before != after:
                if options.games.get(system, "") != after:
                    raise messages.UndoGameChanged()
                digests = {each: digest for each, digest in (options.games | {system: before}).items() if digest}
                options, rewound.games[system] = replace(options, games=digests), part.step.at
            # Outside a fight, a change makes its game the last, and is stored in the camp of the one that was.
            if part.in_camp and options.system == system and not await self._is_being_played(rewound, system):
                options = replace(options, system=part.here.state.system)
        rewound.campaign = replace(rewound.campaign, options=options)

    async def _open_fights(self, rewound: CampaignRewind) -> list[tuple[Fight, Encounter[Any]]]:
        """Return the campaign's fights that the undo leaves open, each with its state then."""
        every = {f.id: (f, f.state) for f in await fights.open_in(self.work.db, rewound.campaign.id)}
        every |= {fight_id: (each.here.fight, each.state) for fight_id, each in self.fights.items()}
        ours = ((fight, state) for fight, state in every.values() if fight.campaign.id == rewound.campaign.id)
        return [(fight, state) for fight, state in ours if state.phase in ("lobby", "running")]

    async def _is_being_played(self, rewound: CampaignRewind, system: str) -> bool:
        return any(state.system == system for _, state in await self._open_fights(rewound))

    async def _settle_games(self, rewound: CampaignRewind) -> None:
        """Give the campaign and its sheets the files that come back, or refuse if something cannot take them."""
        campaign = await campaigns.with_games(self.work.db, rewound.campaign)
        for system in rewound.games:
            await self._check_game(rewound, system, campaign.games.get(system))

        def is_gone(system: str) -> bool:
            return system not in campaign.games and self.work.games[family(system)] is self.work.games.own

        for number, (now, then) in rewound.sheets.items():
            if then and is_gone(self.work.games.system_of(then.sheet)):
                raise messages.UndoGameGone(name=then.sheet.name)
            rewound.sheets[number] = now, then and replace(then, sheet=campaign.with_its_game(then.sheet))
        if is_gone(campaign.options.system):
            in_use = (state.system for _, state in await self._open_fights(rewound))
            last = next(in_use, None) or self.work.games.all_of(campaign)[0].rules.id
            campaign = replace(campaign, options=replace(campaign.options, system=last))
        rewound.campaign = campaign

    async def _check_game(self, rewound: CampaignRewind, system: str, file: GameFile | None) -> None:
        work, now = self.work, rewound.fight.campaign
        changed = {number: then for number, (_, then) in rewound.sheets.items()}
        if file is None:
            unstarted = (fight_id for fight_id, each in self.fights.items() if not each.parts[-1].step.parent)
            await games.check_removal(work, now, system, changed, unstarted)
            return
        playing = [(fight, state) for fight, state in await self._open_fights(rewound) if state.system == system]
        for fight, state in playing:
            games.check_turns(fight, state, file)
            if undone := self.fights.get(fight.id):
                undone.state = await games.with_wear(work, fight, undone.parts[-1].step.revision - 1, state, file)
        states = [state for _, state in playing]
        await games.check_edition(work, now, system, file, rewound.games[system], changed, states)

    async def _check_channel(self, rewound: FightRewind) -> None:
        """Refuse to reopen a fight in a channel where another will be running."""
        fight = rewound.here.fight
        channel = fight.channel or fight.private_channel
        if channel and fight.state.phase == "ended" and rewound.state.phase != "ended":
            other = await (fights.running if fight.channel else fights.private_lobby)(self.work.db, channel)
            if other and (other.id not in self.fights or self.fights[other.id].state.phase != "ended"):
                raise messages.UndoChannelBusy()

    def _check_requests(self, rewound: FightRewind) -> None:
        """Refuse to delete a sheet that a request from another channel is about."""
        changes = self.campaigns[rewound.here.fight.campaign.id].sheets
        for request in rewound.state.requests:
            now, then = changes.get(request.unit.id, (None, None))
            if now and not then:
                raise messages.UndoSheetChanged(name=now.sheet.name)
