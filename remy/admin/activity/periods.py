"""Says which periods the charts offer, and parts time into them."""

from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property
from typing import Literal

from django.utils.dateformat import format as format_date

Step = Literal["day", "week", "month"]
PERIODS_SHOWN: dict[Step, int] = {"day": 14, "week": 12, "month": 12}


@dataclass(frozen=True)
class Timespan:
    """Is the day, week or month that one bar of a chart stands for."""

    step: Step
    first_day: date
    last_day: date

    @cached_property
    def name(self) -> str:
        if self.step == "month":
            return format_date(self.first_day, "F Y")
        if self.step == "week":
            return f"Week of {format_date(self.first_day, 'j F')}"
        return format_date(self.first_day, "j F")

    @cached_property
    def short_name(self) -> str:
        return format_date(self.first_day, "M" if self.step == "month" else "j M")


def periods_until(today: date, step: Step) -> list[Timespan]:
    """Return the periods that a chart shows, ending with today's."""
    periods: list[Timespan] = []
    last_day = today
    while len(periods) < PERIODS_SHOWN[step]:
        first_day = last_day
        if step == "week":
            first_day -= timedelta(days=last_day.weekday())
        elif step == "month":
            first_day = last_day.replace(day=1)
        periods.insert(0, Timespan(step, first_day, last_day))
        last_day = first_day - timedelta(days=1)
    return periods
