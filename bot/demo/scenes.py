"""Three fights that make one story. A scene gives the cast, the words and the GM's turns; the dice decide the rest."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import ClassVar

from bot.core.messages.forms import OWN_MOVE
from bot.demo import backdrops, portraits
from bot.demo.stage import ANA, BOB, GM, FightStatus, Stage
from bot.text.translator import N_
from rules.encounter import Unit
from rules.ronde.sheet import WINGS

LAST_ROUND = 4


def _hp_left(unit: Unit) -> int:
    return unit.sheet.hp + unit.sheet.temp_hp


class Scene(ABC):
    channel: ClassVar[str]
    system: ClassVar[str]
    label: ClassVar[str]
    title: ClassVar[str]
    heroes: ClassVar[Mapping[str, str]]  # by player
    boss: ClassVar[str]
    opening: ClassVar[str]
    taunt: ClassVar[str]
    lines: ClassVar[Mapping[str, tuple[str, ...]]]  # each player's posts, by round
    tips: ClassVar[tuple[str, ...]]  # what a visitor might try, by round
    climax: ClassVar[str]
    blow: ClassVar[str]  # the reason for the GM's damage, at the climax
    victory: ClassVar[str]
    defeat: ClassVar[str] = N_("This one is lost. Somebody will have to come back for what was left behind.")
    late_round: ClassVar[int | None] = None  # in which Bob does not post

    def __init__(self, stage: Stage) -> None:
        self.stage, self.t = stage, stage.t
        self._told: set[str] = set()

    @abstractmethod
    async def create_sheets(self, setup: Stage) -> None:
        """Create the sheets."""

    @abstractmethod
    async def fill_lobby(self) -> None:
        """Put the zones and the NPCs in the lobby."""

    async def open(self, setup: Stage) -> None:
        stage, t = self.stage, self.t
        await self.create_sheets(setup)
        for name in (*self.heroes.values(), self.boss):
            await setup.type(GM, f"/sheet portrait sheet:{name}", image=portraits.portrait(name))
        await stage.type(GM, f"/init start system:{self.system} private:true", name=t(self.title))
        await self.fill_lobby()
        await stage.type(GM, "/narrate", text=t(self.opening), image=backdrops.backdrop(self.channel))
        await self.boss_says(self.taunt)
        await stage.type(GM, "/init open")
        for player in self.heroes:
            await stage.type(player, "/init join")
        stage.skip_the_lobby()
        await stage.type(GM, "/init begin")

    def line(self, player: str, round_: int) -> str:
        lines = self.lines.get(player, ())
        return self.t(lines[round_ - 1]) if 0 < round_ <= len(lines) else ""

    def moves(self, unit: Unit, now: FightStatus) -> list[str]:
        """Return the commands of a player's whole turn. The last one takes the post."""
        return [f"/attack target:{min(now.enemies, key=lambda enemy: enemy.sheet.hp).name}"]

    def choices(self, round_: int) -> Mapping[str, str]:
        """Return what each menu of a visitor's form opens on: by the menu's name, the start of a value."""
        return {}

    async def narrate(self, now: FightStatus) -> None:
        """Have the GM react to where the fight stands."""
        boss, running = now.named(self.boss), now.state.phase == "running"
        if running and boss and self._is_climax_due(boss, now) and self._first_time("climax"):
            await self.stage.type(GM, "/narrate", text=self.t(self.climax))
            await self._strike_down(boss, now)
        elif not running or (now.decided and not now.decisions):
            await self._conclude(won=not (boss and boss.able))
        elif boss:
            await self._meanwhile(boss, now)

    async def _conclude(self, *, won: bool) -> None:
        if self._first_time("end"):
            await self.stage.type(GM, "/narrate", text=self.t(self.victory if won else self.defeat))

    def _is_climax_due(self, boss: Unit, now: FightStatus) -> bool:
        """Return whether it is time for the climax, which keeps a scene short however the dice fall."""
        return now.state.round > LAST_ROUND and boss.able and not now.decided

    async def _strike_down(self, boss: Unit, now: FightStatus) -> None:
        await self.stage.type(GM, f"/damage target:{boss.name} amount:{_hp_left(boss)}", reason=self.t(self.blow))

    async def _meanwhile(self, boss: Unit, now: FightStatus) -> None:  # noqa: B027
        """Do whatever else the GM does while the fight is on."""

    def _first_time(self, beat: str) -> bool:
        """Return True only the first time that this beat of the story is asked for."""
        new = beat not in self._told
        self._told.add(beat)
        return new

    async def boss_says(self, words: str) -> None:
        await self.stage.type(GM, f"/say as:{self.boss}", text=self.t(words))


class Hangar(Scene):
    channel, system, boss, late_round = "hangar", "cybersuit", "Cerberus", 2
    label, title = N_("Mechas"), N_("The thing in Hangar 9")
    heroes: ClassVar = {ANA: "Aegis", BOB: "Kestrel"}
    opening = N_(
        "Three in the morning, Hangar 9. Someone has stolen the station's command key, and woken the old siege "
        "machine to cover their escape. Two night-shift pilots are all that stands between it and the sleeping decks."
    )
    taunt = N_("*A red eye opens above the gantry.* CREW NOT RECOGNISED. CLEARING THE HANGAR.")
    lines: ClassVar = {
        ANA: (
            N_("*Aegis plants her feet in the doorway.* Four thousand people are asleep behind me. No."),
            N_("Kestrel, on my left! Kestrel? *Only static. She fires anyway.*"),
            N_("*The barrel glows white.* Go back to sleep, old dog."),
            N_("*She sends the last of the battery to the rifle.* All of it, then."),
        ),
        BOB: (
            N_("*Kestrel sets his coffee on the dashboard.* Ten minutes to the end of the shift. Ten."),
            "",
            N_("Sorry, my radio was on fire. What did I miss?"),
            N_("If we live, you are writing the report."),
        ),
    }
    tips = (
        N_("Pick a target and send. A post is written for you, and you can change it."),
        N_("The same form can move you first: the crates give cover."),
        N_("**More…** has everything else that you can do, and **Map** shows the field."),
        N_("Any command works too: type `/odds` below, or `/help`."),
    )
    climax = N_("Forty years asleep were too many. The machine's reactor splits, and white light fills the hangar.")
    blow = N_("The reactor's blast")
    victory = N_(
        "The sprinklers come on at last. In the wreck, Aegis finds the order that woke the machine. It is signed "
        "Vargas, harbour master, and his shuttle leaves the docks at dawn."
    )

    async def create_sheets(self, setup: Stage) -> None:
        t, enraged = self.t, self.t("Overheated")
        await setup.type(ANA, "/sheet suit name:Aegis power:8 mobility:5 defense:6 level:3")
        await setup.type(BOB, "/sheet suit name:Kestrel power:6 mobility:7 defense:5 level:3")
        for line in (
            "/sheet suit name:Drone power:1 mobility:3 defense:1 shield:0 npc:true",
            "/sheet suit name:Cerberus power:3 mobility:7 defense:5 level:2 npc:true",
            f"/condition define name:{enraged} damage:2 ac:-2",
            f"/sheet ability sheet:Cerberus name:{t('Missile rack')} damage:2d6 mba:2 targets:2 cooldown:1 auto:true",
            f"/sheet ability sheet:Cerberus name:{t('Overdrive')} when:half condition:{enraged}",
        ):
            await setup.type(GM, line)
        await setup.type(GM, "/sheet portrait sheet:Drone", image=portraits.portrait("Drone"))

    async def fill_lobby(self) -> None:
        doors, crates, gantry = self.t("Blast doors"), self.t("Crates"), self.t("Gantry")
        for line in (
            f"/zone add name:{doors}",
            f"/zone add name:{crates} cover:2",
            f"/zone add name:{gantry}",
            f"/init add sheet:Cerberus place:{gantry}",
            f"/init add sheet:Drone place:{gantry}",
        ):
            await self.stage.type(GM, line)

    async def open(self, setup: Stage) -> None:
        await super().open(setup)
        autopilot = self.t("*No word from the cockpit. The suit follows its last order, and fires.*")
        await self.stage.type(BOB, "/orders set aim:weakest when:late", say=autopilot)

    def moves(self, unit: Unit, now: FightStatus) -> list[str]:
        return [f"{line} end:true" for line in super().moves(unit, now)]

    def _is_climax_due(self, boss: Unit, now: FightStatus) -> bool:
        """Return whether the fight is long, won or lost: each ends on a death for the GM to decide."""
        return now.state.round > LAST_ROUND or now.decided or not boss.able

    async def _strike_down(self, boss: Unit, now: FightStatus) -> None:
        for unit in now.enemies:
            if unit.id != boss.id:
                await super()._strike_down(unit, now)
        if boss.status in ("active", "disabled"):
            line = f"/damage target:{boss.name} amount:2d10+{_hp_left(boss) - boss.sheet.dies_at}"
            await self.stage.type(GM, line, reason=self.t(self.blow))

    async def _meanwhile(self, boss: Unit, now: FightStatus) -> None:
        if now.state.round > 1 and boss.able and not boss.counters["shield"] and self._first_time("shield"):
            await self.boss_says(N_("*Every lamp on the station dims.* BORROWING POWER."))
            await self.stage.type(GM, f"/shield unit:{boss.name} change:1")


class Docks(Scene):
    channel, system, boss = "docks", "ronde", "Vargas"
    label, title = N_("Firefight"), N_("Dawn on the docks")
    heroes: ClassVar = {ANA: "Léa", BOB: "Marc"}
    opening = N_(
        "Dawn on the docks. Two officers of the station's watch reach the last pier as a shuttle warms its engines. "
        "The harbour master waits at the foot of the ramp, with a rifle and no luggage."
    )
    taunt = N_("Twenty years I counted other people's cargo. Go home, both of you.")
    lines: ClassVar = {
        ANA: (
            N_("*Léa dives behind the crates and fires.*"),
            N_("The key, Vargas! Who did you sell it to?"),
            N_("*She counts his shots, and stands up on the last.*"),
        ),
        BOB: (
            N_("*Marc walks straight down the pier, shield humming.* You came to my wedding, Vargas."),
            N_("You even made a speech."),
            N_("It was not a good speech."),
        ),
    }
    tips = (
        N_("In Ronde everyone declares, then all the dice fall at once. The lighter fighter strikes first."),
        N_("His vest can stop bullets, but not plasma. **More…** has everything else that you can do."),
    )
    climax = N_("The shuttle has waited long enough. Its engines light, with Vargas still under them.")
    blow = N_("The shuttle's engines")
    victory = N_(
        "The shuttle lifts off on its own, with the key aboard. Léa follows it with her eyes, up to a star that was "
        "not there yesterday. The star has cannons."
    )

    async def create_sheets(self, setup: Stage) -> None:
        plasma, rifle, vest = self.t("Plasma gun"), self.t("Rifle"), self.t("Vest")
        for who, line in (
            (ANA, "/sheet person name:Léa weight:60"),
            (ANA, f"/sheet weapon sheet:Léa name:{plasma} damage:4d10+40 type:energy"),
            (BOB, "/sheet person name:Marc weight:95 shield:20"),
            (BOB, f"/sheet weapon sheet:Marc name:{rifle} damage:60 type:ballistic"),
            (GM, "/sheet person name:Vargas weight:80 npc:true"),
            (GM, f"/sheet weapon sheet:Vargas name:{rifle} damage:40 type:ballistic"),
            (GM, f"/sheet armour sheet:Vargas name:{vest} quality:average covers:ballistic"),
        ):
            await setup.type(who, line)

    async def fill_lobby(self) -> None:
        await self.stage.type(GM, "/init add sheet:Vargas")


class Orbit(Scene):
    channel, system, boss = "orbit", "ronde", "Hydre"
    label, title = N_("Cruisers"), N_("The buyer")
    heroes: ClassVar = {ANA: "Aube"}
    opening = N_(
        "High orbit. The raider Hydre has taken the shuttle aboard, and is turning the key on the station's guns. "
        "One cruiser is near enough to stop her, with half its crew still on leave."
    )
    taunt = N_("Cruiser Aube, we have paid for this station. Kindly get off our property.")
    lines: ClassVar = {
        ANA: (
            N_("All wings, launch!"),
            N_("Fighters, keep them busy. Gunners, send them our receipt."),
            N_("*The deck shakes under the captain's boots.* Closer. I want to read their paint."),
            N_("Once more, and breakfast is on me."),
        )
    }
    tips = (
        N_("Your craft launch first, and fly from the next round."),
        N_("The cannons and each wing in flight take an order of their own, on one form."),
    )
    climax = N_("The key turns, and the station's guns wake. They fire on the one ship that they do not know.")
    blow = N_("The station's guns")
    victory = N_(
        "The Hydre breaks in two without a sound, and the key burns with her. Far below, four thousand people wake "
        "up and complain about the noise in Hangar 9."
    )

    async def create_sheets(self, setup: Stage) -> None:
        await setup.type(ANA, "/sheet ship name:Aube cannons:8 fighters:400 bombers:20")
        await setup.type(GM, "/sheet ship name:Hydre hull:400 fighters:120 npc:true")

    async def fill_lobby(self) -> None:
        await self.stage.type(GM, "/init add sheet:Hydre")

    def moves(self, unit: Unit, now: FightStatus) -> list[str]:
        if now.state.round == 1:
            return ["/deploy-fighters"]
        (cannons,) = super().moves(unit, now)
        part = "fighters" if now.state.round == 2 else "cannons"
        return [f"{cannons} using:fighters part:{part}", f"{cannons} using:bombers", cannons]

    def choices(self, round_: int) -> Mapping[str, str]:
        return {OWN_MOVE: "deploy"} if round_ == 1 else dict.fromkeys(WINGS, "attack")

    async def _meanwhile(self, boss: Unit, now: FightStatus) -> None:
        # Fighters outlive their ship, and could be chased for many rounds.
        if not boss.able and not now.decisions and self._first_time("scatter"):
            await self.stage.type(GM, "/narrate", text=self.t("With no ship to go home to, the last fighters scatter."))
            await self.stage.type(GM, f"/init remove unit:{boss.name}")
            await self._conclude(won=True)


SCENES: Mapping[str, type[Scene]] = {scene.channel: scene for scene in (Hangar, Docks, Orbit)}
