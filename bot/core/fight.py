"""A fight as the caller may know it. Every name they type is looked up here, among what they can see."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from bot.core import pacing
from bot.core.computing import computed
from bot.core.fight_view import FightView
from bot.core.matching import pick, pick_word, split
from bot.core.messages.forms import OWN_MOVE, Turn
from bot.core.refusals import (
    DifferentFights,
    EmptyGroup,
    FightRunning,
    FightsElsewhere,
    GmOnly,
    LobbyWaiting,
    NameTheUnit,
    NotYours,
    NoUnit,
    OnlyAPart,
    PlayedByAnother,
    SheetBusy,
    SheetInAnotherFight,
    WhichUnit,
)
from bot.core.work import UnitOfWork
from bot.storage import fights, sheets
from bot.storage.records import Campaign, Fight, SheetRow
from bot.storage.workers import run_in_worker, yield_to_others
from bot.text import terms
from bot.text.markup import clip
from bot.text.translator import Translator
from rules.commands import Action, Move
from rules.encounter import ENEMY, PARTY, Encounter, Unit
from rules.game import Game
from rules.names import fold
from rules.offers import Offer
from rules.refusal import Refusal
from rules.refusals import UnitGone
from rules.repertoire import Repertoire, moves_first, repertoire, repertoire_of
from rules.roster import new_unit
from rules.sheet import Sheet
from rules.views import Viewer


class FightContext:
    def __init__(self, work: UnitOfWork, fight: Fight) -> None:
        self.work = work
        self.fight = fight  # as stored
        self.presenter = work.games.of(fight)
        self.game = self.presenter.rules
        # In a camp, it gains the sheets that are called up.
        self.state: Encounter[Any] = _rested(work, fight) if fight.state.phase == "lobby" else fight.state
        self.gm = work.actor is None or work.caller.runs(fight.campaign, fight.channel)
        self._settings = fight.options.settings
        self.viewer = Viewer(work.actor, self.gm)
        self.sight = pacing.sight(fight, self.viewer)
        self.filed: dict[int, SheetRow] = {}  # sheets read from the campaign's files, as they were found
        self.looted: dict[int, Fight] = {}  # ended fights whose fallen a gift draws on, by their start

    @property
    def units(self) -> list[Unit]:
        return [unit for unit in self.state.units if self.sight.notices(unit)]

    @property
    def waiting(self) -> list[Unit]:
        running = self.state.phase == "running"
        return self.game.waiting(self.state, {unit.id: unit for unit in self.state.units}) if running else []

    def fight_view(self) -> FightView:
        return pacing.fight_view(self.work.games, replace(self.fight, state=self.state), self.viewer)

    def turn(
        self, unit: Unit, offers: Sequence[Offer], menus: Sequence[str] = (OWN_MOVE,), *, ahead: bool = False
    ) -> Turn:
        both = moves_first(self.game, self.state, unit.id, self._settings, ahead=ahead)
        steps = self.brief_repertoire(unit, ahead=ahead, only=Move).offers if self.state.zones else ()
        view, places = self.fight_view().view, steps[0].places if steps else ()
        return Turn(view, unit, offers, self.presenter.choices, menus, self.fight.conditions, both, places)

    def require_gm(self) -> None:
        if not self.gm:
            raise GmOnly()

    async def repertoire(
        self, unit: Unit, only: Callable[[Action], bool] = lambda _: True, *, ahead: bool = False
    ) -> Repertoire:
        """Return, off the event loop, what the caller may have the unit do now or, with `ahead`, plan for it."""
        wanted = [o.action for o in self.game.offers(unit) if self.plays(unit, o.action.station) and only(o.action)]
        return await computed(
            repertoire_of, self.game, self.state, unit.id, self._settings, wanted, ahead, yield_to_others
        )

    def brief_repertoire(self, unit: Unit, *, ahead: bool = False, only: type[Action] = Action) -> Repertoire:
        """Return a short repertoire, with one target for each action."""

        def wanted(action: Action) -> bool:
            return self.plays(unit, action.station) and isinstance(action, only)

        return repertoire(self.game, self.state, unit.id, self._settings, ahead=ahead, only=wanted, brief=True)

    def usable(self, unit: Unit) -> list[Offer]:
        """Return what the unit could do now or at its next move, whoever plays it."""
        return [
            offer
            for ahead in (False, True)
            for offer in repertoire(self.game, self.state, unit.id, self._settings, ahead=ahead, brief=True).offers
        ]

    @property
    def own_units(self) -> list[Unit]:
        """The units that the caller plays, whole or in part: their own characters first, then their NPCs."""
        own = (unit for unit in self.units if self.plays(unit) or self.work.actor in unit.players)
        return sorted(own, key=lambda unit: (unit.controller is None, unit.hidden, not unit.able))

    def unit(self, unit_id: int) -> Unit:
        for unit in self.units:
            if unit.id == unit_id:
                return unit
        raise UnitGone()

    def named(self, typed: str) -> Unit:
        """Return the unit by name or prefix, or refuse. Naming a hidden one makes the answer private."""
        gone = [name for name in self.state.gone if self.gm or not name.secret]
        unit = pick(typed, self.units, lambda unit: unit.name, gone)
        if unit.hidden:
            self.work.keep_private()
        return unit

    def named_ids(self, typed: str, *, besides: int | None = None, hidden: bool = False) -> tuple[int, ...]:
        """Return the ids for a list of names, sides or `all`.

        A group has the units that are still in the fight: the visible ones, or with `hidden` the hidden ones.
        """
        present = [
            u for u in self.units if u.hidden == hidden and u.status in ("active", "disabled") and u.id != besides
        ]
        found: list[int] = []
        for name in split(typed):
            try:
                found.append(self.named(name).id)
            except Refusal:
                side = fold(terms.side(self.work.t, name))
                everyone = terms.means_everyone(name)
                if not (everyone or side in (PARTY, ENEMY, *(fold(unit.side) for unit in self.units))):
                    raise
                if not (group := [unit.id for unit in present if everyone or fold(unit.side) == side]):
                    raise EmptyGroup(text=name.strip()) from None
                found += group
        return tuple(dict.fromkeys(found))

    def plays(self, unit: Unit, post: str = "") -> bool:
        """Return whether the caller plays the unit or that crew slot. A GM plays the NPCs, but may name any unit."""
        own = unit.controller == self.work.actor or (unit.controller is None and self.gm)
        return own or (post in unit.crew and unit.crew[post] == self.work.actor)

    def own(self, unit_id: int) -> Unit:
        unit = self.unit(unit_id)
        if not (self.plays(unit) or self.work.actor in unit.players):
            raise NotYours(unit=unit.name)
        return unit

    def can_plan(self, unit: Unit) -> bool:
        """Return whether the caller's unit is waiting for its turn, in a game that has turns."""
        ready = unit.able and not unit.hidden and self.plays(unit) and bool(self.state.order)
        return ready and all(due.id != unit.id for due in self.waiting)

    def own_waiting(self) -> list[Unit]:
        """Return the caller's units whose move it is: their own characters first, then their NPCs."""
        return sorted(filter(self.plays, self.waiting), key=lambda unit: unit.controller is None)

    def actor(self, typed: str | None, post: str = "") -> Unit:
        """Return the unit named, else the caller's due or only one, or refuse. `post` is a crew slot."""
        if typed:
            unit = self.named(typed)
            if not (self.gm or self.plays(unit, post)):
                raise NotYours(unit=unit.name)
            return unit
        own = [unit for unit in self.units if self.plays(unit, post)]
        if not own:
            crewed = ((u, p) for u in self.units for p, player in u.crew.items() if player == self.work.actor)
            if part := next(crewed, None):
                raise OnlyAPart(unit=part[0].name, post=part[1])
            raise NameTheUnit() if self.gm else self.no_unit()
        seen = [unit for unit in own if not unit.hidden]
        due = [unit for unit in self.waiting if self.plays(unit, post)]
        chosen = due or [u for u in seen if u.able] or [u for u in seen if u.status != "dead"] or seen or own
        if len(chosen) > 1:
            raise WhichUnit(names=[unit.name for unit in chosen])
        if chosen[0].hidden:
            self.work.keep_private()
        return chosen[0]

    def no_unit(self) -> Refusal:
        lent = (u for u in self.units if u.sheet.owner == self.work.actor and u.status != "dead")
        return PlayedByAnother(unit=unit.name) if (unit := next(lent, None)) else NoUnit()

    def weapon(self, unit: Unit, typed: str | None) -> str:
        return self.gear(unit, typed, (weapon.name for weapon in unit.sheet.arsenal)) if typed else ""

    def gear(self, unit: Unit, typed: str, names: Iterable[str]) -> str:
        t = self.work.t
        return pick_word(t, typed, names, t.words.gear, unit.sheet.gone)

    async def fetch(self, numbers: Collection[int]) -> dict[int, Sheet]:
        """Return these sheets with what time has healed, or refuse if another fight holds one."""
        found = await sheets.load(self.work.db, self.fight.campaign, numbers)
        if len(found) < len(set(numbers)):
            raise UnitGone()
        for filed in found.values():
            if filed.encounter not in (None, self.fight.id):
                raise await busy_refusal(self.work, filed)
        return self._track_sheets(found)

    def _track_sheets(self, found: Mapping[int, SheetRow]) -> dict[int, Sheet]:
        self.filed |= found
        return {number: rested_sheet(self.work, self.fight.campaign, filed) for number, filed in found.items()}

    def call_up(self, found: Iterable[SheetRow]) -> None:
        """Bring sheets into the camp for this one step. NPCs are as secret there as hidden units."""
        present = {unit.id for unit in self.state.units}
        absent = self._track_sheets({filed.number: filed for filed in found if filed.number not in present})
        units = (new_unit(self.game, number, sheet) for number, sheet in absent.items())
        self.state = replace(self.state, units=(*self.state.units, *(replace(u, hidden=u.npc) for u in units)))


def rested_sheet(work: UnitOfWork, campaign: Campaign, filed: SheetRow) -> Sheet:
    """Return the sheet with what time has healed. That is worked out on reading, so that no timer is needed."""
    if filed.encounter is not None or not filed.sheet.lasting:
        return filed.sheet
    sheet = filed.sheet
    if sheet.status == "dying" and not sheet.death:  # its game's HP have been lowered, which kills nobody at rest
        sheet = sheet.spared()
    return sheet.rested(work.now, work.games.of_sheet(sheet).rules.settings(campaign.options.settings))


def at_rest(work: UnitOfWork, campaign: Campaign, filed: SheetRow) -> Unit:
    """Return the sheet as a unit that is in no fight."""
    game: Game[Unit] = work.games.of_sheet(filed.sheet).rules
    return new_unit(game, filed.number, rested_sheet(work, campaign, filed))


def _rested(work: UnitOfWork, fight: Fight) -> Encounter[Any]:
    """Return a lobby with what time has mended while its sheets waited there."""
    state = fight.state
    settings = work.games.of(fight).rules.settings(fight.options.settings)
    now = {unit.id: unit.sheet.rested(work.now, settings) if unit.id > 0 else unit.sheet for unit in state.units}
    if all(now[unit.id] is unit.sheet for unit in state.units):
        return state
    return replace(state, units=tuple(replace(unit, sheet=now[unit.id]) for unit in state.units))


def _takes_part(work: UnitOfWork, fight: Fight) -> bool:
    """Return whether the caller may reach into the fight, and know of it, from where they are typing."""
    if work.actor is None or work.caller.runs(fight.campaign) or fight.channel == work.caller.channel:
        return True
    return any(work.actor in (*unit.players, unit.sheet.owner) for unit in fight.state.units)


async def busy_refusal(work: UnitOfWork, filed: SheetRow) -> Refusal:
    """Return the refusal for a sheet that a fight holds. It names the fight, to those who may know of it."""
    fight, name = await work.fight(filed.encounter), filed.sheet.name
    if fight.is_camp or not _takes_part(work, fight):
        return SheetBusy(name=name)
    return SheetInAnotherFight(
        name=name, title=fight_label(work.t, fight), channel=fight.channel or fight.private_channel or 0
    )


async def load_fight(work: UnitOfWork, fight_id: int | None = None) -> FightContext:
    return FightContext(work, await work.fight(fight_id))


async def require_no_fight(work: UnitOfWork) -> None:
    if fight := await work.fight_here():
        raise LobbyWaiting() if fight.state.private else FightRunning()


async def load_camp(work: UnitOfWork, campaign: Campaign, system: str | None = None) -> FightContext:
    """Return the camp, where a campaign's sheets of one game are between fights. Create it on first use."""
    system = system or campaign.options.system
    fight = next((fight for fight in await fights.camps(work.db, campaign.id) if fight.state.system == system), None)
    if fight is None:
        state: Encounter[Any] = Encounter(system=system, phase="camp")
        fight = await fights.create(work.db, campaign, None, next(iter(campaign.options.gms), None), state, work.now)
    return FightContext(work, fight)


async def load_fight_or_camp(work: UnitOfWork) -> FightContext:
    fight = await fights.running(work.db, work.caller.channel)
    return FightContext(work, fight) if fight else await load_camp(work, await work.campaign())


async def load_holder(work: UnitOfWork, campaign: Campaign, numbers: Collection[int]) -> FightContext:
    """Return the fight that these sheets are in, else their camp."""
    found = list((await sheets.load(work.db, campaign, numbers)).values())
    if not found:
        raise UnitGone()
    camps = {fight.id for fight in await fights.camps(work.db, campaign.id)}
    places = {(None if f.encounter in camps else f.encounter, work.games.system_of(f.sheet)) for f in found}
    if len(places) > 1:
        raise DifferentFights()
    fight_id, system = places.pop()
    if fight_id is not None:
        here = await load_fight(work, fight_id)
        if not _takes_part(work, here.fight):  # it may be in a private thread
            raise FightsElsewhere(name=found[0].sheet.name)
        return here
    here = await load_camp(work, campaign, system)
    if not set(numbers) <= {filed.number for filed in found} | {unit.id for unit in here.state.units}:
        raise UnitGone()
    if len(found) <= sheets.MAX_INLINE:
        here.call_up(found)
    else:
        await run_in_worker(here.call_up, found)
    return here


def game_title(t: Translator, fight: Fight) -> str:
    if fight.state.duel:
        return t("Duel")
    return t.words.games.get(fight.state.system) or (fight.game_file.name if fight.game_file else fight.state.system)


def fight_label(t: Translator, fight: Fight) -> str:
    """Return the label by which a GM names a fight from outside its channel."""
    return f"{clip(fight.state.name, 60) or game_title(t, fight)} #{fight.id}"
