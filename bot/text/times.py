"""Lengths of time and dates as people type them, in the three languages. Babel has the names of days and months."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from functools import cache

from babel import dates

from bot.text.markup import clip
from bot.text.refusals import Refused
from bot.text.synonyms import SYNONYMS
from bot.text.translator import N_
from rules.names import fold

HOUR, DAY = 3600, 86400
SHORTEST, LONGEST = 600, 365 * DAY
NOON = time(12)  # UTC. Discord does not say where a person is, and that is the same date nearly everywhere
RECENT = timedelta(60)  # a day and month no further back than this is a slip, and not next year's
_LOCALES = ("en", "fr", "pt")
_OFF = SYNONYMS.words("answers.no", "time.never")
_UNITS = {
    "minute": 60,
    "hour": HOUR,
    "day": DAY,
    "weekend": 2 * DAY,
    "week": 7 * DAY,
    "fortnight": 14 * DAY,
    "fifteen_days": 15 * DAY,
    "month": 30 * DAY,
    "year": 365 * DAY,
}
_SECONDS = {word: _UNITS[unit] for word, unit in SYNONYMS.meanings("time.units").items()}
_NUMBERS = {word: float(number) for word, number in SYNONYMS.meanings("time.numbers").items()}
_DAYS_AHEAD = {word: int(days) for word, days in SYNONYMS.meanings("time.days_ahead").items()}
_AND, _ORDINAL = SYNONYMS.pattern("conjunctions.and"), SYNONYMS.pattern("time.ordinal_endings")
_FORTNIGHT = SYNONYMS.pattern("time.units.fortnight", "time.units.fifteen_days")
_AROUND = re.compile(
    rf"^(?:{SYNONYMS.pattern('time.before_length')}|a(?= couple)|une?(?= demi)) |(?<=half) an?\b| of\b"
)
_SPAN = re.compile(rf"([0-9]{{1,6}}(?:[.,][0-9]{{1,2}})?|[a-z]+(?= ))? ?([a-z]*)\.?(?:,? (?:{_AND} )?)?")
_HALF = re.compile(f"{SYNONYMS.pattern('time.and_a_half')}$")
_SMALL_WORDS = re.compile(rf"\b{SYNONYMS.pattern('time.date_fillers')}\b")
_CLOCK = re.compile(f" (?:{SYNONYMS.pattern('time.at')} )?" r"([0-9]{1,2})(?:[:h]([0-9]{2})?(?: ?([ap])m)?| ?([ap])m)$")
_TIME_OF_DAY = re.compile(
    rf"\b(?:{SYNONYMS.pattern('time.times_of_day')}|[0-9]{{1,2}} ?[ap]\.?m|[0-9]{{1,2}}:[0-9]{{2}})\b"
    rf"|^{SYNONYMS.pattern('time.before_hour')} [0-9]{{1,2}} ?(?:h[0-9]{{0,2}}|{SYNONYMS.pattern('time.after_hour')})$"
)
_FROM_TO = re.compile(
    rf"[0-9]{_ORDINAL}? ?(?:[-–—]|{SYNONYMS.pattern('time.between_dates')}) ?[0-9]{{1,2}}(?![0-9])"
    r"|^(?:from|du) .* (?:to|au) "
)


class BadDuration(Refused):
    WORDS = N_("“{text}” is not a duration. Write it like `36h`, `2 days` or `1d12h`.")
    text: str


class BadEnd(Refused):
    WORDS = N_("“{text}” is neither a length of time nor a date. Write it like `a week`, `monday` or `3 march`.")
    text: str


class TwoDates(Refused):
    WORDS = N_("In “{text}”, either number could be the month. Write the month's name.")
    text: str


class DatePast(Refused):
    WORDS = N_("“{text}” is already past.")
    text: str


class NoTimeZone(Refused):
    WORDS = N_(
        "“{text}” depends on your time zone, which Discord does not tell the bot. Give a length of time, like `6h`, "
        "or a day and an hour in UTC, like `monday 18:00`."
    )
    text: str


class WrongWeekday(Refused):
    WORDS = N_("In “{text}”, the date does not fall on that day of the week. Give only the one that you mean.")
    text: str


class DateRange(Refused):
    WORDS = N_("“{text}” is a range of dates, but an absence starts now. Give only its end.")
    text: str


class DurationRange(Refused):
    WORDS = N_("A duration must be between 10 minutes and 365 days.")


def _bounded(seconds: float) -> int:
    if not SHORTEST <= seconds <= LONGEST:
        raise DurationRange()
    return round(seconds / 60) * 60


def duration(typed: str) -> int | None:
    """Return a typed length of time in seconds, or None for off. A month is 30 days."""
    if (text := fold(typed[:100])) in _OFF:
        return None
    if "meio-dia" in text:  # noon, where `meio dia` is half a day
        raise BadDuration(text=clip(typed, 50))
    text = re.sub(f"^(?:for )?(?:the )?(?={_FORTNIGHT}$)", "1 ", text)
    text = _AROUND.sub("", re.sub(r"(?<=[a-z])-", " ", text).replace("week end", "weekend"))
    at, seconds, unit = 0, 0.0, 0
    while at < len(text) and (span := _SPAN.match(text, at)):
        if unit and _HALF.match(text, at):
            return _bounded(seconds + unit / 2)
        number = span[1] or ""
        count = float(number.replace(",", ".")) if number[:1].isdigit() else _NUMBERS.get(number)
        # In `1h30`, a number with no unit after hours is minutes.
        unit = _SECONDS.get(span[2], 0) if span[2] else 60 * (unit == HOUR)
        if not unit or count is None:
            break
        seconds, at = seconds + count * unit, span.end()
    if not text or at < len(text):
        raise BadDuration(text=clip(typed, 50))
    return _bounded(seconds)


@cache
def _names(months: bool) -> dict[str, int]:
    """Return the numbers of the months from 1, or of the days of the week from 0, by name."""
    tables = [
        (dates.get_month_names if months else dates.get_day_names)(width, locale=locale)
        for locale in _LOCALES
        for width in ("abbreviated", "wide")
    ]
    return {re.split(r"[-.]", fold(name))[0]: number for table in tables for number, name in table.items()}


def _next_date(today: date, day: int, month: int | None, year: int | None) -> date | None:
    """Return the first such date from today, or just past, where the year or the month is left out."""
    start = today - RECENT if month else today
    months = [(start.year + (at - 1) // 12, (at - 1) % 12 + 1) for at in range(start.month, start.month + 13)]
    for each in [(year if year > 99 else 2000 + year, month or 0)] if year else months:
        with suppress(ValueError):
            if month in (None, each[1]) and ((found := date(*each, day)) >= start or year):
                return found
    return None


def _parse_date(text: str, today: date, language: str, typed: str) -> date | None:
    if found := re.fullmatch(r"([0-9]{4}) ([0-9]{1,2}) ([0-9]{1,2})", text):
        return _next_date(today, int(found[3]), int(found[2]), int(found[1]))
    if text in _DAYS_AHEAD:
        return today + timedelta(_DAYS_AHEAD[text])
    words = text.split()
    numbers = [int(found[1]) for word in words if (found := re.fullmatch(f"([0-9]{{1,4}}){_ORDINAL}?", word))]
    names = [word for word in words if not word[0].isdigit()]
    if len(numbers) + len(names) < len(words) or any(n not in _names(True) and n not in _names(False) for n in names):
        return None
    month = next((_names(True)[name] for name in reversed(names) if name in _names(True)), None)
    if not numbers:
        weekday = _names(False).get(text)
        if weekday is not None:
            return today + timedelta((weekday - today.weekday() - 1) % 7 + 1)
        # `dez` and `sept` are numbers too.
        return _next_date(today, 1, month, None) if len(names) == 1 and text not in _NUMBERS else None
    if month:
        names.remove(next(name for name in reversed(names) if name in _names(True)))
    if len(names) > 1 or any(name not in _names(False) for name in names):
        if numbers[1:]:
            raise DateRange(text=typed)
        return None
    day = _date_from_numbers(numbers, month, today, language, typed)
    if day and names and _names(False)[names[0]] != day.weekday():
        raise WrongWeekday(text=typed)
    return day


def _date_from_numbers(numbers: list[int], month: int | None, today: date, language: str, typed: str) -> date | None:
    if month or len(numbers) == 1:
        return _next_date(today, numbers[0], month, numbers[1] if numbers[1:] else None) if len(numbers) < 3 else None
    first, second, *year = numbers
    orders = [(first, second)] if language != "en" else [(first, second), (second, first)]
    readings = {_next_date(today, day, month, year[0] if year else None) for day, month in orders if month} - {None}
    if len(readings) > 1:
        raise TwoDates(text=typed)
    return readings.pop() if readings and len(year) < 2 else None


def _timestamp(typed: str, now: int, language: str) -> int | None:
    text, clock = fold(typed).removesuffix(" utc"), NOON
    if stamp := re.fullmatch(r"<t:([0-9]{1,11})(?::[a-z])?>", text):
        return int(stamp[1])
    if text.isdecimal():  # of days, or of the month?
        return None
    if found := _CLOCK.search(text):
        half = found[3] or found[4]
        hour, minute = int(found[1]) % 12 + 12 * (half == "p") if half else int(found[1]), int(found[2] or 0)
        if hour > 23 or minute > 59:
            return None
        text, clock = text[: found.start()], time(hour, minute)
    if _FROM_TO.search(text) and _names(True).keys() & re.findall("[a-z]+", text):
        raise DateRange(text=typed)
    text = " ".join(_SMALL_WORDS.sub(" ", re.sub(r"[-–—/.,]", " ", text)).split())
    day = _parse_date(text, today := datetime.fromtimestamp(now, UTC).date(), language, typed)
    if (day == today and not found) or (not day and _TIME_OF_DAY.search(fold(typed))):
        raise NoTimeZone(text=typed)
    return int(datetime.combine(day, clock, UTC).timestamp()) if day else None


def until(typed: str, now: int, language: str) -> int | None:
    """Return the seconds from now to the end of a length of time, or to a date; None for off."""
    with suppress(BadDuration):
        return duration(typed)
    if (end := _timestamp(typed := clip(typed, 50), now, language)) is None:
        raise BadEnd(text=typed)
    if end <= now:
        raise DatePast(text=typed)
    _bounded(end - now)
    return end - now
