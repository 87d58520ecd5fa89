"""Events in words: the outcome first, then the player's prose, then the working."""

from collections.abc import Iterable, Mapping

from bot.core.messages.telling import Teller, Telling, health, modifiers
from bot.games.faces import PRESENTERS
from bot.text import settings, terms
from bot.text.markup import dotted, escape, prose, small
from bot.text.post import lines
from bot.text.translator import N_, Translator
from rules.views import Report

_CHAPTERS = ("round", "resolving")


def narrate(
    t: Translator,
    system: str,
    reports: Iterable[Report],
    actor: int | None = None,
    people: Mapping[int, str] | None = None,
) -> list[str]:
    """One block of lines for each report."""
    blocks: list[str] = []
    for report in reports:
        r = Telling(t, report, actor, people)
        teller = PRESENTERS[system].tellers.get(report.kind) or TELLERS[report.kind]
        head, *working = [f"{teller[0]} {r.say(teller[1])}"] if isinstance(teller, tuple) else teller(r)
        quote = lines(prose(r["say"] or ""), f"> {escape(r['reason'])}" if r["reason"] else "")
        quote += "\n" * bool(quote)  # some readers carry a quote on to the next line
        gap = "\n" if blocks and report.kind in _CHAPTERS else ""
        blocks.append(gap + lines(head, quote, (small(line) for line in working if line)))
    return blocks


def _health(r: Telling) -> list[str]:
    return [f"{r.say('{unit}')} {health(r.t, r['kind'], r['band'], r.report.facts)}"]


def _moved(r: Telling) -> list[str]:
    return ["👣 " + r.say(N_("{unit} moves: {to}") if r["to"] else N_("{unit} moves"))]


def _used(r: Telling) -> list[str]:
    return [
        "🧰 " + r.say(N_("{unit} uses {item} on {target}") if r.report.target else N_("{unit} uses {item}")),
        r["dice"],
    ]


def _damaged(r: Telling) -> list[str]:
    t = r.t
    head = r.say(N_("{unit} loses {damage} HP for good") if r["permanent"] else N_("{unit} takes **{damage}** damage"))
    steps = [f"{r['dice']} = {r['rolled']}" if r["dice"] != str(r["rolled"]) else r["dice"]]
    if r["dodge"] is not None:
        message = N_("dodged, {roll} against {dodge}") if r["dodged"] else N_("not dodged, {roll} against {dodge}")
        steps.append(r.say(message, roll=r.check("d20", "modifier", "total")))
    if r["halved"]:
        steps.append(t("the shield halves it"))
    if r["shielded"]:
        steps.append(r.say(N_("the shield absorbs {absorbed}") if r["absorbed"] else N_("the shield takes the blow")))
    working = " → ".join(steps) if steps != [str(r["damage"])] else ""
    return [f"💥 {head}", dotted(r["type"] and r.say("{type}"), working)]


def _mended(known: str, unknown: str, icon: str) -> Teller:
    def tell(r: Telling) -> list[str]:
        dice = r["dice"] if r["dice"] and "d" in r["dice"] else ""
        return [
            f"{icon} {r.say(unknown if r['amount'] is None else known)}",
            dotted(r["care"] and r.say("{care}"), dice),
        ]

    return tell


def _repaired(r: Telling) -> list[str]:
    return ["🔧 " + r.say(N_("Repairs on {unit}")), dotted(r["item"] and r.say("{item}"), r["dice"])]


def _shield_set(r: Telling) -> list[str]:
    known = r["shield"] is not None
    return ["🛡️ " + r.say(N_("{unit}'s shield is at {shield}/{max_shield}") if known else N_("{unit}'s shield changes"))]


def _condition_added(r: Telling) -> list[str]:
    until = r.say(N_("until the end of round {until}")) if r["until"] else ""
    return ["🌀 " + r.say(N_("{unit} is now: {condition}")), dotted(until, modifiers(r.t, r["modifiers"] or {}))]


def _died(r: Telling) -> list[str]:
    message = _DEATHS.get((r["kind"], r["survivor"]), N_("{unit} is dead"))
    return [f"☠️ {r.say(message)}", r.say(N_("Approved by {actor}")) if r["approved"] else ""]


_DEATHS = {key: message for face in PRESENTERS.values() for key, message in face.deaths.items()}


def _spared(r: Telling) -> list[str]:
    message = (
        N_("{unit} survives, out of this fight") if r["status"] == "out" else N_("{unit} holds together, disabled")
    )
    return [f"🕊️ {r.say(message)}", r.say(N_("Decided by {actor}"))]


def _rolled(r: Telling) -> list[str]:
    message = N_("{actor} rolls **{total}** in secret") if r["secret"] else N_("{actor} rolls **{total}**")
    return [f"🎲 {r.say(message)}", r["dice"]]


def _handed_over(r: Telling) -> list[str]:
    message = N_("{unit}'s {post} now answer to {player}") if r["post"] else N_("{unit} is now played by {player}")
    return ["🤝 " + r.say(message, player=r.person(r["player"]))]


def changes(t: Translator, parts: list[dict[str, dict[str, object]]], *, sparse: bool) -> str:
    """The blanks that an edit fills in; when `sparse`, without the empty ones."""

    def shown(value: object) -> str:
        return (
            t("yes") if value is True else t("no") if value is False else "—" if value is None else escape(str(value))
        )

    filled = [(name, value) for part in parts for name, value in part["values"].items() if value or not sparse]
    return dotted(*(t.pair(terms.term(t, terms.FIELDS, name), shown(value)) for name, value in filled))


def _edit(r: Telling) -> str:
    if r["do"] == "owner":
        return r.t.pair(r.t("Owner"), r.person(r["owner"]))
    verb = {"add": r.t("add"), "drop": r.t("drop"), "replace": r.t("replace all"), "delete": r.t("delete the sheet")}
    return dotted(verb.get(r["do"]), changes(r.t, r["parts"] or [], sparse=r["do"] in ("add", "replace")))


def _asked(r: Telling) -> list[str]:
    t = r.t
    level = "" if r["to"] is None else f"= {r['to']}"
    details = dotted(
        escape(r["amount"] or ""),
        *(r.say(f"{{{fact}}}") for fact in ("type", "care", "item") if r[fact]),
        r["dodge"] is not None and t.pair(t("dodge"), str(r["dodge"])),
        r["temporary"] and t("temporary"),
        r["permanent"] and t("permanent"),
        level,
        r["change"] and f"{r['change']:+}",
        r["do"] and _edit(r),
    )
    request = terms.term(t, terms.REQUESTS, r["kind"])
    return ["✋ " + r.say(N_("Request from {actor} for {names}: {request}"), request=request), details]


def order_text(r: Telling) -> str:
    aims = {
        "weakest": N_("attack the weakest"),
        "attacker": N_("attack whoever hit it last, else the weakest"),
        "pass": N_("pass"),
    }
    if r["do"] != "attack":
        return dotted(r.t("move") if r["do"] == "move" else r.t("pass"), escape(r["to"]))
    aim = r.t(aims[r["aim"]])
    what = r.say(N_("attack {target} (if gone: {fallback})"), fallback=aim) if r.report.target else aim
    return dotted(what, r["weapon"] and r.say("{weapon}"))


def _orders_set(r: Telling) -> list[str]:
    message = N_("{unit}'s standing orders: {orders}") if r["standing"] else N_("{unit}'s next move: {orders}")
    return ["📋 " + r.say(message, orders=order_text(r))]


def _obeyed(r: Telling) -> list[str]:
    why = {
        "queued": N_("{unit} follows the orders posted ahead"),
        "away": N_("Whoever plays {unit} is away"),
        "late": N_("Time is up for {unit}"),
    }
    return [small("📋 " + r.say(why[r["why"]]))]


def _setting(r: Telling) -> list[str]:
    value = settings.value_text(r.t, r["setting"], r["value"])
    head = r.say(N_("{actor} sets {setting} to **{value}**"), value=value)
    return [f"⚙️ {head}", settings.meaning(r.t, r["setting"], r["value"])]


def _undone(r: Telling) -> list[str]:
    return [
        "↩️ " + r.t.n("{actor} takes back {n} step", "{actor} takes back {n} steps", r["steps"], actor=r.person(r.actor))
    ]


TELLERS: dict[str, Teller] = {
    "started": ("⚔️", N_("{actor} opens a {system} fight")),
    "joined": ("📥", N_("{unit} joins the fight ({side})")),
    "removed": ("📤", N_("{unit} leaves the fight")),
    "vanished": ("🌫️", N_("{unit} is no longer in sight")),
    "revealed": ("👁️", N_("{unit} appears!")),
    "side-set": ("🚩", N_("{unit} changes sides ({side})")),
    "handed-over": _handed_over,
    "round": ("🔔", N_("**Round {round}**")),
    "ended": ("🏁", N_("**The fight is over**")),
    "moved": _moved,
    "stood-up": ("🧍", N_("{unit} gets back up")),
    "dropped": ("🫳", N_("{unit} drops a weapon: {weapon}")),
    "picked-up": ("🫴", N_("{unit} picks up a weapon: {weapon}")),
    "empty-handed": ("👐", N_("{unit} holds no weapon to lose")),
    "used": _used,
    "spoke": ("💬", "{unit}"),
    "passed": ("⏭️", N_("{unit} passes")),
    "health": _health,
    "damaged": _damaged,
    "healed": _mended(N_("{unit} regains {amount} HP"), N_("{unit} receives care"), "💚"),
    "boosted": _mended(N_("{unit} gains {amount} temporary HP"), N_("{unit} gains temporary HP"), "💉"),
    "toughened": _mended(N_("{unit} gains {amount} HP for good"), N_("{unit} gains HP for good"), "💪"),
    "repaired": _repaired,
    "shield-set": _shield_set,
    "condition-added": _condition_added,
    "condition-ended": ("🌀", N_("Over for {unit}: {condition}")),
    "disabled": ("⚠️", N_("{unit} is disabled. The hatch, radio and ejection capsule still work")),
    "recovered": ("✨", N_("{unit} can fight again")),
    "dying": ("🩸", N_("{unit} goes down")),
    "succumbed": ("🩸", N_("{unit}'s wounds went untreated")),
    "died": _died,
    "spared": _spared,
    "mishap": ("🎭", N_("A mishap for {unit}: the GM will tell it")),
    "mishap-told": ("🎭", N_("{unit}'s mishap, told by {actor}")),
    "asked": _asked,
    "approved": ("✅", N_("{actor} approves the request for {unit} ({request})")),
    "refused": ("❌", N_("{actor} refuses the request for {unit} ({request})")),
    "lapsed": ("⌛", N_("The request for {unit} ({request}) lapses")),
    "created": ("📄", N_("New sheet: {unit}")),
    "edited": lambda r: ["📝 " + r.say(N_("{unit}'s sheet is changed")), _edit(r)],
    "deleted": ("🗑️", N_("{unit}'s sheet is deleted")),
    "orders-set": _orders_set,
    "orders-cleared": ("📋", N_("{unit}'s orders are cleared")),
    "obeyed": _obeyed,
    "rolled": _rolled,
    "setting": _setting,
    "undone": _undone,
}


def headlines(t: Translator, system: str, reports: Iterable[Report], actor: int | None, most: int = 3) -> list[str]:
    """The first line of the first few reports: enough to recognise a step."""
    return [block.strip().split("\n")[0] for block in narrate(t, system, list(reports)[:most], actor)]
