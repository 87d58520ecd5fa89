from collections.abc import Mapping, Sequence
from typing import ClassVar

from bot.core.messages.buttons import ActButton, EndTurnButton, MoveButton, RequestButton
from bot.core.messages.presenter import OWN_MOVE, GamePresenter, figures, foes, say_entry, target_label, weapon_menu
from bot.core.messages.telling import Teller, Telling
from bot.text import terms
from bot.text.button_ids import CustomId
from bot.text.markup import dotted, signed
from bot.text.post import Button, Dialog, Entry, Menu
from bot.text.translator import N_, Translator
from rules.cybersuit.sheet import Suit
from rules.cybersuit.turns import SECONDS_PER_ROUND
from rules.sheet import Sheet
from rules.views import RequestView, UnitView, View

_CONTESTS = {
    "trip": (N_("{unit} trips {target}"), N_("{unit} fails to trip {target}")),
    "disarm": (N_("{unit} disarms {target}"), N_("{unit} fails to disarm {target}")),
    "grapple": (N_("{unit} grapples {target}"), N_("{unit} fails to grapple {target}")),
    "sunder": (N_("{unit} sunders {target}'s weapon"), N_("{unit} fails to sunder {target}'s weapon")),
    "escape": (N_("{unit} breaks free of {target}"), N_("{unit} fails to break free of {target}")),
    "hack": (N_("{unit} hacks {target}; the GM tells how it goes"), N_("{unit} fails to hack {target}")),
}


class EjectButton(RequestButton, verb="eject"): ...


def _attack(r: Telling) -> list[str]:
    t = r.t
    if not r["hit"]:
        head = "💨 " + r.say(N_("{unit} misses {target}"))
    elif r["critical"]:
        head = "💥 " + r.say(N_("Critical! {unit} hits {target} for **{damage}**"))
    else:
        head = "💥 " + r.say(N_("{unit} hits {target} for **{damage}**"))
    if r["d20"] is not None:
        roll = r.check("d20", "modifier", "total", r["bonus"] or 0)
    else:
        roll = r.say(N_("natural {natural}") if r["natural"] else N_("attack roll {total}"))
        roll = dotted(roll, r["bonus"] and t("{number} bonus", number=signed(r["bonus"])))
    against = r.say(N_("{roll} against AC {ac}"), roll=roll) if r["ac"] is not None else roll
    raised = r["extra_mba"] and t("{number} MBA", number=signed(r["extra_mba"]))
    return [
        head,
        dotted(r.say("{weapon}"), r["thrown"] and t("thrown"), against, raised),
        _damage(r) if r["hit"] else "",
    ]


def _damage(r: Telling) -> str:
    steps = [str(r["rolled"])]
    if r["dice"]:
        dice = f"{r['dice']} {signed(r['extra'])}" if r["extra"] else r["dice"]
        product = r.say(N_("({dice} + {power} Power) × {mba} MBA"), dice=dice)
        steps = [f"{product}{' × 2' if r['twice'] else ''} = {r['rolled']}"]
    if r["halved"]:
        steps += [r.t("the shield halves it"), str(r["damage"])]
    return " → ".join(steps) if r["dice"] or r["halved"] else ""


def _contest(r: Telling) -> list[str]:
    won, lost = _CONTESTS[r["manoeuvre"]]
    ours, theirs = r.check("d20", "modifier", "total"), r.check("their_d20", "their_modifier", "their_total")
    bonus = r["bonus"] and r.t("with {number} bonus", number=signed(r["bonus"]))
    working = dotted(r.t("{ours} against {theirs}", ours=ours, theirs=theirs), bonus)
    return ["🤼 " + r.say(won) if r["won"] else "💨 " + r.say(lost), working]


def _task(r: Telling) -> list[str]:
    head = r.say(N_("{unit} works on a task: {what}") if r["what"] else N_("{unit} works on a task"))
    check = r["check"] and r.t.pair(terms.term(r.t, terms.FIELDS, r["check"]), r.check("d20", "modifier", "total"))
    return [f"🛠️ {head}", check]


class CybersuitPresenter(GamePresenter):
    tellers: ClassVar[Mapping[str, Teller]] = {
        "attack": _attack,
        "contest": _contest,
        "task": _task,
        "initiative": lambda r: [
            "🎲 " + r.say(N_("{unit}'s initiative: {roll}"), roll=r.check("d20", "modifier", "total"))
        ],
        "roll-off": ("🎲", N_("{unit}'s roll-off: d20 ({d20})")),
        "initiative-set": ("✍️", N_("{unit}'s initiative is set to {total}")),
        "recharged": ("🛡️", N_("{unit} regains a shield charge ({shield})")),
        "sundered": ("🔨", N_("{unit}'s weapon breaks: {weapon}")),
        "reacted": ("⚡", N_("{unit} reacts")),
        "ejected": ("🪂", N_("{unit}'s pilot ejects")),
        "turn-ended": ("⏭️", N_("{unit}'s turn ends")),
        "skipped": ("⏭️", N_("{unit}'s turn is skipped")),
        "turn-given": ("✍️", N_("The turn is handed to {unit}")),
        "action-granted": ("✍️", N_("{unit} gets an extra action")),
        "dying": ("🚨", N_("{unit} starts to self-destruct")),
    }
    deaths: ClassVar[Mapping[tuple[str, bool], str]] = {
        ("suit", True): N_("{unit} is destroyed. The pilot got out"),
        ("suit", False): N_("{unit} is destroyed, with the pilot aboard"),
    }
    newcomer = ("suit", ("name", "power", "mobility", "defense"))

    def marks(self, t: Translator, unit: UnitView) -> list[str]:
        facts, left = unit.facts, unit.facts.get("actions")
        return [
            t("AC {ac}", ac=facts["ac"]) if "ac" in facts else "",
            t("initiative {number}", number=facts["initiative"]) if "initiative" in facts else "",
            t("pilot ejected") if facts["pilot"] == "ejected" else "",
            t("one move left") if left and not left["standard"] else "",
        ]

    def clock(self, t: Translator, view: View) -> str:
        minutes, seconds = divmod((view.round - 1) * SECONDS_PER_ROUND, 60)
        return f"⏱ {minutes}:{seconds:02}"

    def call(self, t: Translator, names: str, count: int) -> str:
        return t.n("{names}, it is your turn", "{names}, it is your turn, in any order", count, names=names)

    def buttons(self, t: Translator, fight: int, view: View) -> Sequence[Button]:
        unit = view.waiting[0].id if len(view.waiting) == 1 else 0
        played = any(waiting.controller is not None for waiting in view.waiting)  # a GM's row is full enough
        armed = any(waiting.facts["actions"]["standard"] for waiting in view.waiting)
        return [
            *([Button(t("Attack"), ActButton(fight=fight, moment=view.moment).id, "primary")] if armed else []),
            *([Button(t("Move"), MoveButton(fight=fight, moment=view.moment).id)] if played or not armed else []),
            Button(t("End turn"), EndTurnButton(fight=fight, moment=view.moment, unit=unit).id),
        ]

    def dialog(self, t: Translator, submit: CustomId, view: View, unit: UnitView, posts: Sequence[str]) -> Dialog:
        targets = tuple((f"attack:{foe.id}", target_label(foe)) for foe in foes(view, unit))
        targets = targets or (("pass", t("Pass")),)
        then = (("end", t("End my turn")), ("keep", t("Keep my move")))
        fields: tuple[Entry | Menu, ...] = (
            Menu(OWN_MOVE, t("Target"), targets, targets[0][0]),
            *weapon_menu(t, unit),
            Menu("then", t("Afterwards"), then, "end"),
            say_entry(t),
        )
        return Dialog(t("{unit} attacks", unit=unit.name), submit, fields)

    def run_label(self, t: Translator) -> str:
        return t("Play NPCs")

    def advice(self, t: Translator) -> str:
        return t(
            "A turn is one standard action and one move, or two moves. "
            "`/attack end:True` attacks and ends it; `/action` has the rest."
        )

    def last_words(self, t: Translator, fight: int, view: View, request: RequestView) -> tuple[str, Button | None]:
        unit = view.unit(request.unit.id)
        if unit is None or unit.facts["pilot"] != "aboard":
            return t("The pilot has ejected."), None
        return t("The pilot is still aboard."), Button(
            t("Eject"), EjectButton(fight=fight, request=request.id).id, "primary"
        )

    def shield_note(self, t: Translator, unit: UnitView) -> str:
        if "recharge_round" not in unit.facts:
            return t("A charge halves one energy hit.")
        return t(
            "Next charge: on its turn in round {round}, if it takes no damage.", round=unit.facts["recharge_round"]
        )

    def statistics(self, t: Translator, sheet: Sheet) -> list[str]:
        assert isinstance(sheet, Suit)
        values = {name: getattr(sheet, name) for name in ("level", "power", "mobility", "defense", "scanner")}
        derived = {"ac": sheet.ac, "attack": sheet.attack_bonus, "shield": sheet.shield}
        rows = (values | {"dexterity": sheet.reflexes}, derived)
        return [figures(t, row) for row in rows]
