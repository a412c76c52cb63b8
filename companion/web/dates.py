"""Dates, in the reader's language."""

from datetime import date

from companion.engine.words import Words, say, say_as

# Translators: the names in each of these three have commas between them.
_MONTHS = say(
    "January,February,March,April,May,June,July,August,September,October,November,December"
)
_SHORT_MONTHS = say("Jan,Feb,Mar,Apr,May,Jun,Jul,Aug,Sep,Oct,Nov,Dec")
_WEEKDAYS = say("Monday,Tuesday,Wednesday,Thursday,Friday,Saturday,Sunday")


def short_date(day: date) -> Words:
    month = _one_of(_SHORT_MONTHS, day.month)
    return say_as("short date", "{day} {month} {year}", day=day.day, month=month, year=day.year)


def long_date(day: date) -> Words:
    month = _one_of(_MONTHS, day.month)
    return say_as("long date", "{day} {month} {year}", day=day.day, month=month, year=day.year)


def with_weekday(day: date) -> Words:
    weekday = _one_of(_WEEKDAYS, day.isoweekday())
    return say_as("long date", "{weekday} {date}", weekday=weekday, date=long_date(day))


def _one_of(names: Words, number: int) -> str:
    return str(names).split(",")[number - 1].strip()
