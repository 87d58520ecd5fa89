"""A forecast's results, messages and refusals."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.core.messages.telling import bar
from bot.text import terms
from bot.text.markup import bold, small
from bot.text.post import File, Post, lines
from bot.text.refusals import Refused
from bot.text.times import DAY
from bot.text.translator import N_, Translator
from rules.sheet import BANDS

MOST_UNITS = 12


class ForecastOneSide(Refused):
    WORDS = N_("A forecast needs two sides that can still fight. Add units with `/init add`.")


class ForecastNoParty(Refused):
    WORDS = N_(
        "No player has a character that can fight these NPCs, so the forecast has only one side. Add NPCs as "
        "stand-ins, with `/init add side:party`, and remove them before `/init open`."
    )


class ForecastBusy(Refused):
    WORDS = N_("Another forecast is running. Try again in a few seconds.")


class ForecastFailed(Refused):
    WORDS = N_("The forecast did not finish in time. Try it with fewer units.")


@dataclass(frozen=True, kw_only=True)
class Forecast:
    runs: int
    wanted: int
    wins: Sequence[tuple[str, float, float]]  # side, share, margin of error
    wipeout: float
    endless: float
    risks: Sequence[tuple[str, float, float]]  # name, dies, goes down; the worst first
    rounds: Sequence[int]  # of the fights that ended, sorted
    pace: float | None


def progress(t: Translator, done: int | None, runs: int) -> Post:
    if done is None:
        return Post("🔮 " + t("Another forecast is running. Yours starts by itself when its turn comes."))
    return Post(f"🔮 {bar(BANDS * done // runs)} " + t("Playing the fight out: {done} of {runs}", done=done, runs=runs))


def findings(t: Translator, forecast: Forecast) -> list[str]:
    rows = [
        t(
            "Win for {side}: **{chance}** (± {margin})",
            side=terms.term(t, terms.SIDES, side),
            chance=t.percent(share),
            margin=t.number(100 * margin, 1),
        )
        for side, share, margin in forecast.wins
    ]
    if forecast.wipeout:
        rows.append(t("Nobody left standing: **{chance}**", chance=t.percent(forecast.wipeout)))
    if forecast.endless:
        rows.append(
            t("No end, since the sides cannot finish each other: **{chance}**", chance=t.percent(forecast.endless))
        )
    rows += [
        t("{unit}: dies **{dies}**, goes down {down}", unit=bold(name), dies=t.percent(dies), down=t.percent(down))
        for name, dies, down in forecast.risks[:MOST_UNITS]
    ]
    if (rest := len(forecast.risks) - MOST_UNITS) > 0:
        rows.append(t.n("{n} other runs less risk", "{n} others run less risk", rest))
    if rounds := forecast.rounds:
        low, usual, high = (rounds[len(rounds) * tenths // 10] for tenths in (1, 5, 9))
        days = t.number(usual * (forecast.pace or DAY) / DAY, 1)
        length = t.n(
            "Length: **{n} round**, usually {low} to {high}",
            "Length: **{n} rounds**, usually {low} to {high}",
            usual,
            low=low,
            high=high,
        )
        measured = t("Days at this table's pace: **{days}**", days=days)
        assumed = t("Days at a round a day (no pace measured yet): **{days}**", days=days)
        rows += [length, measured if forecast.pace else assumed]
    return rows


def card(t: Translator, forecast: Forecast, found: list[str], picture: File) -> Post:
    assumed = t(
        "Everyone attacks whoever hit them last, else the weakest, with their usual weapon. "
        "Orders are set aside, hidden units join in at once, and the dying count as lost. "
        "Nobody heals, flees or tries a special action, and every death is approved. Margins are at 95% confidence."
    )
    cut = t("Time ran out, so this stands on fewer fights than usual.") if forecast.runs < forecast.wanted else ""
    head = "🔮 " + t.n("**Forecast** from {n} fight", "**Forecast** from {n} fights", forecast.runs)
    return Post(lines(head, found, cut, small(assumed)), files=(picture,))
