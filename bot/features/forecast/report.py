"""From many endings to one message with a chart."""

from collections import Counter
from collections.abc import Sequence
from math import sqrt

from bot.features.forecast import messages
from bot.features.forecast.job import Job
from bot.text.markdown import plain
from bot.text.post import File, Post
from bot.text.translator import Translator
from rules.odds.rehearsal import Ending

Z = 1.96  # 95%


def margin(share: float, runs: int) -> float:
    """Return the distance to the far end of Wilson's interval, which stays honest near 0 and 100%."""
    centre = (share + Z**2 / (2 * runs)) / (1 + Z**2 / runs)
    half = Z * sqrt(share * (1 - share) / runs + Z**2 / (4 * runs**2)) / (1 + Z**2 / runs)
    return half + abs(centre - share)


def tally(job: Job, endings: Sequence[Ending]) -> messages.Forecast:
    runs, units = len(endings), [unit for unit in job.state.units if unit.status not in ("dying", "dead", "out")]
    wins = Counter(ending.winner for ending in endings if ending.finished)
    sides = dict.fromkeys(unit.side for unit in job.state.units if unit.fighting)
    fallen = Counter(unit for ending in endings for unit in ending.fallen)
    down = Counter(unit for ending in endings for unit in ending.down)
    risks = [(unit.name, fallen[unit.id] / runs, down[unit.id] / runs) for unit in units if unit.id > 0]
    return messages.Forecast(
        runs=runs,
        wanted=job.runs,
        wins=[
            (side, wins[side] / runs, margin(wins[side] / runs, runs)) for side in sorted(sides, key=lambda s: -wins[s])
        ],
        wipeout=wins[None] / runs,
        endless=sum(not ending.finished for ending in endings) / runs,
        risks=sorted(risks, key=lambda risk: (-risk[1], -risk[2])),
        rounds=sorted(ending.rounds for ending in endings if ending.finished),
        pace=job.pace,
    )


def report(t: Translator, job: Job, endings: Sequence[Ending]) -> Post:
    from bot.features.forecast import chart  # Pillow is loaded only by a bot that draws

    forecast = tally(job, endings)
    findings = messages.findings(t, forecast)
    picture = File("forecast.png", chart.draw(t, forecast), ". ".join(plain(line) for line in findings))
    return messages.card(t, forecast, findings, picture)
