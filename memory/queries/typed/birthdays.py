"""Works out when a client's next birthday is."""

from datetime import date

from memory.text.values import When


def next_birthday(born: date, start: date) -> date:
    """Return the first birthday from that day on."""
    birthday = _birthday_in(start.year, born)
    if birthday < start and start.year < date.max.year:
        return _birthday_in(start.year + 1, born)
    return birthday


def _birthday_in(year: int, born: date) -> date:
    """Return the birthday in that year. The 29th of February is kept on the 28th."""
    last_of_month = When(year, born.month).last_day
    return last_of_month.replace(day=min(born.day, last_of_month.day))
