"""The presenter of Ronde: how its units, sheets and attacks are shown."""

from collections.abc import Iterable, Mapping
from typing import ClassVar

from bot.core.messages.attacks import AttackPresenter
from bot.core.messages.presenter import GamePresenter
from bot.core.messages.sheets import SheetPresenter, figures, lasting_sources
from bot.core.messages.units import UnitPresenter
from bot.games import shields
from bot.games.ronde import narration
from bot.games.ronde.rounds import RondeRoundsPresenter
from bot.games.ronde.samples import conditions, samples, scene
from bot.games.ronde.settings import SETTINGS
from bot.games.ronde.words import FILE_NAMES, KEY_NOTES, WORDS
from bot.text import terms
from bot.text.markup import bold, dotted, escape, signed
from bot.text.rule_words import RuleWords
from bot.text.translator import N_, Translator
from rules.commands import Attack
from rules.forms import Form
from rules.gear import BALLISTIC, Weapon, modifiers
from rules.gear.modifiers import Definition
from rules.odds import Odds
from rules.ronde.book import EXCEPTIONAL_HIT, RATES
from rules.ronde.commands import RondeAttack
from rules.ronde.events import Fired
from rules.ronde.game import RONDE
from rules.ronde.sheet import FIGHTERS, HULL, WINGS, Armour, Person, Ship, care_for
from rules.roster.scenes import Scene
from rules.sheet import Sheet
from rules.views import UnitView


def _worn(t: Translator, left: int, full: int) -> str:
    return t("one cannon at {left}/{full}", left=left, full=full)


def _modified_rolls(t: Translator, sheet: Sheet) -> str:
    """Return what the sheet's lasting modifiers add to its attack roll, and do to its attackers'."""
    attack, ac = (modifiers.total(lasting_sources(sheet), figure) for figure in ("attack", "ac"))
    rules, words = sheet.file.attack, RuleWords(t, sheet.file, FILE_NAMES)
    roll, guarded = (words.formula(rules.rolls[key].text) for key in (rules.attack, rules.defence or rules.attack))
    guard = N_("Its defence: **{roll} {modifier}**") if rules.defence else N_("Attacks on it: **{roll} {modifier}**")
    return dotted(
        attack and t("Its attacks: **{roll} {modifier}**", roll=roll, modifier=signed(attack)),
        # Where results read an AC, that figure shows the modifiers.
        ac and not rules.reads_ac and t(guard, roll=guarded, modifier=signed(ac if rules.defence else -ac)),
    )


def _no_recharge(words: RuleWords, unit: UnitView) -> str:
    return words.t("It does not recharge by itself: use `/repair`.")


SHIELD_NOTE = _no_recharge


class RondeUnits(UnitPresenter):
    unordered = N_("No order yet for {names}. Without one, a wing holds.")
    idle_crew = N_("Your {slots} take orders only in flight. The ship must launch them first.")

    def marks(self, t: Translator, unit: UnitView, of_turn: list[str]) -> list[str]:
        facts = unit.facts
        marks = [terms.term(t, t.words.wounds, facts["wound"])] if "wound" in facts and unit.able else []
        marks += [f"{escape(piece['name'])} {t.percent(piece['condition'] / 100)}" for piece in facts.get("armour", ())]
        if "cannons" in facts:
            marks.append(t.n("{n} cannon", "{n} cannons", facts["cannons"]))
            marks += [_worn(t, *facts["worn_cannon"])] if "worn_cannon" in facts else []
            marks += [
                terms.fill(t, N_("{wing} {deployed} out, {hangar} aboard"), facts[wing] | {"wing": wing})
                for wing in WINGS
                if any(facts[wing].values())
            ]
        elif unit.kind == Ship.KIND:
            marks += [] if facts["armed"] else [t("no cannons")]
            marks += [terms.fill(t, N_("{wing} out"), {"wing": wing}) for wing in facts["wings_out"]]
        return marks + of_turn

    def marks_when_dead(self, t: Translator, unit: UnitView) -> list[str]:
        return [t.pair(t("still flying"), wing) for wing in self.escorts(t, unit)]

    def escorts(self, t: Translator, unit: UnitView) -> list[str]:
        facts = unit.facts
        return [
            narration.count(t, wing, facts[wing]["deployed"]) if wing in facts else terms.plain(t, t.words.parts, wing)
            for wing in facts.get("wings_out", ())
        ]

    def warnings(self, t: Translator, unit: UnitView) -> list[str]:
        return [] if unit.able else [t("its craft fly on, and can take orders")]

    def crew_due(self, unit: UnitView) -> list[int]:
        return [player for wing, player in unit.crew.items() if wing in unit.facts["wings_out"]]

    def wounds_and_wear(self, t: Translator, unit: UnitView) -> tuple[list[str], list[str]]:
        facts, wound = unit.facts, unit.facts.get("wound")
        needs = N_("{wound}. Care needed: {care}")
        wounds = [terms.fill(t, needs, {"wound": wound, "care": care_for(wound)})] if wound else []
        lost = [narration.count(t, part, count) for part, count in facts.get("lost", {}).items() if count]
        wear = [t.pair(t("losses"), t.listed(lost))] if lost else []
        wear += [_worn(t, *facts["worn_cannon"])] if "worn_cannon" in facts else []
        wear += [f"🛡️ {facts['shield']}/{facts['max_shield']}"] if facts.get("shield") != facts.get("max_shield") else []
        worn = (piece for piece in facts.get("armour", ()) if piece["condition"] < 100)
        return wounds, wear + [f"{escape(piece['name'])} {t.percent(piece['condition'] / 100)}" for piece in worn]


class RondeSheets(SheetPresenter):
    hp_fields: ClassVar = {Ship.KIND: HULL}

    def statistics(self, t: Translator, sheet: Sheet) -> list[str]:
        assert isinstance(sheet, Person | Ship)
        shield = {"shield": f"{sheet.shield_left}/{sheet.shield}"} if sheet.shield else {}
        if isinstance(sheet, Person):
            return [figures(t, {"weight": t.number(sheet.weight)} | shield), _modified_rolls(t, sheet)]
        station = {"station": t("yes")} if sheet.station else {}
        cannons = f"{sheet.intact_cannons}/{sheet.cannons}"
        if worn := sheet.cannon_hp_lost % sheet.rate("cannon_hp"):
            cannons += f" ({_worn(t, sheet.rate('cannon_hp') - worn, sheet.rate('cannon_hp'))})"
        craft = {wing: f"{sheet.craft(wing)}/{getattr(sheet, wing)}" for wing in WINGS}
        rows = (shield | station | {"cannons": cannons} | craft, {name: sheet.rate(name) for name in RATES})
        return [*(figures(t, row) for row in rows), _modified_rolls(t, sheet)]

    def gear_line(self, t: Translator, piece: Form) -> tuple[str, Iterable[object]]:
        if not isinstance(piece, Armour):
            return super().gear_line(t, piece)
        covers = [terms.term(t, terms.TYPES, word.strip()) for word in piece.covers.split(",") if word]
        return "🦺", [
            terms.term(t, t.words.choices, piece.quality),
            t.percent(piece.condition / 100),
            t.pair(t("Covers"), ", ".join(covers) or t("everything")),
            piece.maker and t.pair(t("Maker"), escape(piece.maker)),
        ]

    def gear_warnings(self, t: Translator, piece: Form) -> list[str]:
        if not isinstance(piece, Weapon) or piece.type:
            return []
        return [
            "⚠️ " + t("{name} has no `type`, so only armour that covers everything stops it.", name=bold(piece.name))
        ]


class RondeAttacks(AttackPresenter):
    blows = (Fired,)  # neither a dogfight nor an attack that was outpaced
    left_out = N_("The target's numbers are secret, so this leaves out its shield, armour and fighters.")

    def chances(self, t: Translator, attack: Attack, odds: Odds) -> dict[str, str]:
        assert isinstance(attack, RondeAttack)
        if attack.part in ("", HULL):
            return super().chances(t, attack, odds)
        dogfight = attack.part == FIGHTERS and attack.using in WINGS
        label, mean = (
            (t("Expected losses for the attacker"), odds.lost) if dogfight else (t("Expected damage"), odds.damage)
        )
        return {
            t("Wins the dogfight") if dogfight else t("Hits"): t.percent(odds.hit),
            t("Destroys at least one"): t.percent(odds.harm),
            t("Expected losses for the target"): t.number(odds.destroyed, 1),
            label: t.number(mean, 1),
        }


class RondePresenter(GamePresenter):
    rules = RONDE
    title = "Ronde"
    turns = RondeRoundsPresenter()
    words = WORDS
    settings = SETTINGS
    units = RondeUnits()
    sheets = RondeSheets()
    attacks = RondeAttacks()
    includes = (shields,)
    die = 10
    file_names: ClassVar = FILE_NAMES | {EXCEPTIONAL_HIT: "{exceptional_percent}"}  # a page gives its value
    key_notes = KEY_NOTES
    newcomer: ClassVar = {"weight": N_("In kg; the lighter strikes first. For a ship, use /sheet ship")}

    def samples(self, t: Translator) -> Iterable[Sheet]:
        return samples(t)

    def starter(self, t: Translator) -> Mapping[str, str]:
        return {"weight": "70", "weapon": t("Rifle"), "damage": f"30 {t(terms.TYPES[BALLISTIC])}"}

    def sample_scene(self, t: Translator) -> Scene:
        return scene(t)

    def sample_conditions(self, t: Translator) -> Iterable[Definition]:
        return conditions(t)


GAME = RondePresenter()
