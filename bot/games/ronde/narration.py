from bot.core.messages.telling import Teller, Telling
from bot.text.markup import dotted, signed
from bot.text.translator import N_
from rules.ronde.sheet import CANNONS, FIGHTERS, WINGS

_RESULTS = {
    "fumble": N_("critical failure"),
    "miss": N_("miss"),
    "graze": N_("graze"),
    "hit": N_("hit"),
    "exceptional": N_("exceptional success"),
}


def _craft(r: Telling) -> str:
    counts = {
        "fighters": r.t.n("{n} fighter", "{n} fighters", r["fighters"] or 0),
        "bombers": r.t.n("{n} bomber", "{n} bombers", r["bombers"] or 0),
    }
    return r.t.listed(counts[wing] for wing in WINGS if r[wing]) or r.t("its craft")


def _bonus(r: Telling) -> str:
    return r.t("{number} bonus", number=signed(r["bonus"])) if r["bonus"] else ""


def intent(r: Telling) -> str:
    match r["do"]:
        case "attack" if r["using"]:
            return dotted(r.say(N_("{using} on {target} ({part})")), _bonus(r))
        case "attack":
            message = N_("disarm {target} ({weapon})") if r["intent"] == "disarm" else N_("attack {target} ({weapon})")
            return dotted(r.say(message), _bonus(r))
        case "move":
            return r.say(N_("move: {to}") if r["to"] else N_("move"))
        case "use":
            return r.say(N_("use {item} on {target}") if r.report.target else N_("use {item}"))
        case "pickup":
            return r.say(N_("pick up a weapon ({weapon})"))
        case "deploy":
            return r.say(N_("launch {craft}"), craft=_craft(r))
        case "recall":
            return r.say(N_("recall {craft}"), craft=_craft(r))
    return r.t("pass")


def _d10(r: Telling) -> str:
    shifted = r["d10"] is not None and r["d10"] != r["total"]
    face = f"d10 ({r['d10']}) → {r['total']}" if shifted else f"d10 ({r['total']})"
    result = r.t("a graze lost to enemy fighters") if r["screened"] else r.t(_RESULTS[r["result"]])
    return dotted(f"{face} {result}", _bonus(r), r["d6"] and f"d6 ({r['d6']})")


def _headline(r: Telling) -> str:
    if not r["hit"]:
        return "💨 " + r.say(N_("{unit} misses {target}"))
    if r["intent"] == "disarm":
        return "🎯 " + r.say(N_("{unit} tries to disarm {target}") if r["unarmed"] else N_("{unit} disarms {target}"))
    if r["stopped"]:
        return "🛡️ " + r.say(N_("{target}'s armour stops {unit}'s attack"))
    if r["shielded"] and not r["damage"]:
        return "🛡️ " + r.say(N_("{target}'s shield stops {unit}'s attack"))
    if r["part"] in (CANNONS, FIGHTERS):
        return "💥 " + r.say(N_("{unit} hits {target} ({part}) for **{damage}**"))
    graze = r["result"] == "graze"
    return "💥 " + r.say(
        N_("{unit} grazes {target} for **{damage}**") if graze else N_("{unit} hits {target} for **{damage}**")
    )


def _working(r: Telling) -> str:
    t, steps = r.t, list[str]()
    if r["dice"]:
        dice = f"{r['dice']} {signed(r['extra'])}" if r["extra"] else r["dice"]
        if r["percent"] != 100:
            dice = f"{f'({dice})' if set(dice) & set('+−') else dice} × {t.percent(r['percent'] / 100)}"
        steps += [f"{dice} = {r['rolled']}"] if dice != str(r["rolled"]) else [dice] * bool(r["shielded"] or r["d100"])
    if r["shielded"]:
        steps.append(r.say(N_("the shield absorbs {absorbed}") if r["absorbed"] else N_("the shield takes the blow")))
    if r["d100"]:
        state = t.percent(r["condition"] / 100)
        steps.append(r.say(N_("{armour}: d100 ({d100}) against {stops}, now at {state}"), state=state))
    elif r["stopped"] is False:
        steps.append(t("through the armour"))
    return " → ".join(steps)


def _shot(r: Telling) -> list[str]:
    return [_headline(r), dotted(r.say("{using}" if r["using"] else "{weapon}"), _d10(r)), _working(r)]


def _dogfight(r: Telling) -> list[str]:
    ours = r.check("d100", "craft", "total", r["bonus"] or 0)
    theirs = r.check("their_d100", "their_craft", "their_total")
    head = r.say(N_("Dogfight: {unit} ({using}) against {target} ({wing})"))
    return [f"🛩️ {head}", r.t("{ours} against {theirs}", ours=ours, theirs=theirs)]


def _losses(r: Telling) -> list[str]:
    t, lost = r.t, r["lost"]
    what = {
        "cannons": t.n("{n} cannon", "{n} cannons", lost),
        "fighters": t.n("{n} fighter", "{n} fighters", lost),
        "bombers": t.n("{n} bomber", "{n} bombers", lost),
    }[r["part"]]
    left = "" if r["left"] is None else t.n("{n} left", "{n} left", r["left"])
    return ["🔥 " + dotted(r.say(N_("{unit} loses {what}"), what=what), left)]


def _outpaced(r: Telling) -> list[str]:
    return ["⚖️ " + r.say(N_("{target} is lighter and strikes first: {unit}'s attack is cancelled")), _d10(r)]


TELLERS: dict[str, Teller] = {
    "declared": lambda r: ["📝 " + r.say(N_("{unit} declares: {what}"), what=intent(r))],
    "sealed": ("✉️", N_("{unit} has made a sealed declaration")),
    "holds": ("📝", N_("{unit}'s {wing} hold")),
    "resolving": ("🎲", N_("**Round {round} is resolved**")),
    "overtaken": ("⌛", N_("What {unit} declared is no longer possible")),
    "shot": _shot,
    "outpaced": _outpaced,
    "fell": ("🤕", N_("{unit} falls over")),
    "dogfight": _dogfight,
    "losses": _losses,
    "deployed": lambda r: ["🚀 " + r.say(N_("{unit} launches {craft}"), craft=_craft(r))],
    "recalled": lambda r: ["🛬 " + r.say(N_("{unit} recalls {craft}"), craft=_craft(r))],
}
