"""The answer to `/odds`."""

from itertools import groupby

from bot.core.messages.presenter import GamePresenter
from bot.core.messages.telling import estimated
from bot.text import terms
from bot.text.markup import bold, dotted, small
from bot.text.post import Post, lines
from bot.text.refusals import explain
from bot.text.translator import Translator
from rules.commands import Attack
from rules.odds import Odds
from rules.refusal import Refusal
from rules.views import View

SHOWN_ACS = range(8, 21, 3)  # a few, since they are read on a phone


def _rows_by_ac(t: Translator, table: list[tuple[int | None, Odds]], left_out: str) -> list[str]:
    rows = [t("Chance to hit · expected damage")]
    for (hit, damage), group in groupby(table, key=lambda row: (row[1].hit, row[1].damage)):
        acs = [ac for ac, _ in group if ac is not None]
        span = t("AC {ac}", ac=acs[0] if len(acs) == 1 else f"{acs[0]}–{acs[-1]}") if acs else ""
        rows.append(dotted(span, f"**{t.percent(hit)}**", t.number(damage, 1)))
    return [*rows, small(t(left_out))]


def card(
    t: Translator,
    game: GamePresenter,
    view: View,
    attack: Attack,
    chances: Odds | list[tuple[int | None, Odds]],
    stopped: Refusal | None,
) -> Post:
    unit, target = view.unit(attack.unit), view.unit(attack.target)
    assert unit and target
    weapon = attack.details.get("using") or attack.weapon or next(iter(unit.facts.get("usable", ())), "")
    head = dotted(
        t("{unit} against {target}", unit=bold(unit.name), target=bold(target.name)),
        terms.term(t, t.words.gear, weapon),
    )
    every = [chances] if isinstance(chances, Odds) else [odds for _, odds in chances]
    samples = min((odds.samples for odds in every if odds.samples), default=0)
    method = estimated(t, samples) if samples else t("Exact, for this one attack.")
    if isinstance(chances, Odds):
        body = [t.pair(label, f"**{value}**") for label, value in game.attacks.chances(t, attack, chances).items()]
    else:
        body = _rows_by_ac(t, chances, game.attacks.left_out)
    return Post(lines(f"🎯 {head}", f"⚠️ {explain(t, stopped)}" if stopped else "", body, small(method)))
