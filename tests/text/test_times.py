from datetime import UTC, datetime

import pytest

from bot.text import times
from bot.text.refusals import Refused

NOW = int(datetime(2030, 1, 16, 12, tzinfo=UTC).timestamp())  # a Wednesday


@pytest.mark.parametrize(
    ("hours", "spellings"),
    [
        (1.5, "1h30; 90 min; 1,5 h; an hour and a half; une heure et demie; uma hora e meia"),
        (12, "half a day; une demi-journée; meio dia; 12H"),
        (36, "1d12h; 1 day, 12 hours; un jour et demi"),
        (48, "a couple of days; deux jours; dois dias; for 2 days; un week-end"),
        (7 * 24, "a week; one week; une semaine; uma semana; pendant 1 semaine; por 1 sem.; next week; semana que vem"),
        (14 * 24, "a fortnight; two weeks; duas semanas"),
        (15 * 24, "quinze jours; uma quinzena"),
        (30 * 24, "1 month; a month; un mois; um mês"),
        (24, "tomorrow; demain; amanhã; thursday; until Thu"),
        (5 * 24, "monday; next Monday; jusqu'à lundi; jusqu’à lundi; lundi prochain; segunda; até segunda-feira"),
        (7 * 24, "wednesday; mercredi; quarta"),
        (5 * 24 + 6, "monday 18:00; lundi à 18h; monday at 6pm; segunda às 18h"),
        (
            18 * 24,
            "2030-02-03; 3 feb; February 3rd; Feb 3, 2030; le 3 février; dimanche 3 février; 3 de fevereiro; dia 3",
        ),
        (9 * 24, "25/01; 1/25; 25.01.2030; the 25th; <t:1895572800:f>"),
    ],
)
def test_lengths_and_dates_in_three_languages(hours, spellings):
    found = {typed: times.until(typed, NOW, "en") / 3600 for typed in spellings.split("; ")}
    assert found == dict.fromkeys(found, hours)


@pytest.mark.parametrize("language", ["fr", "pt-BR"])
def test_the_day_comes_first_in_french_and_portuguese(language):
    assert times.until("3/2", NOW, language) == 18 * times.DAY


@pytest.mark.parametrize(
    ("typed", "refusal"),
    [
        *((typed, times.BadEnd) for typed in ("3", "soon", "31 feb", "a while", "monday 25h", "13/13", "-", "0/0")),
        ("3/2", times.TwoDates),
        ("2029-12-01", times.DatePast),
        ("2 years", times.DurationRange),
        ("2035-01-01", times.DurationRange),
    ],
)
def test_what_cannot_be_read_is_refused_by_its_cause(typed, refusal):
    with pytest.raises(Refused) as raised:
        times.until(typed, NOW, "en")
    assert type(raised.value) is refusal
