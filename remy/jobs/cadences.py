"""Defines how often a job can run, words that for the admin, and works out when it is next due."""

import calendar
from datetime import UTC, date, datetime, time, timedelta
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.dateformat import format as format_date


def default_zone() -> str:
    return settings.TIME_ZONE


def validate_zone(name: str) -> None:
    if name not in available_timezones():
        raise ValidationError("Name a time zone such as Europe/Zurich.")


class Cadence(models.TextChoices):
    HOURLY = "hourly", "Every hour"
    FOUR_HOURLY = "four-hourly", "Every four hours"
    DAILY = "daily", "Daily"
    WEEKDAYS = "weekdays", "Monday to Friday"
    WEEKLY = "weekly", "Weekly"
    MONTHLY = "monthly", "Monthly"


HOURS_APART: dict[str, int] = {Cadence.HOURLY: 1, Cadence.FOUR_HOURLY: 4}


class Timing(models.Model):
    """Says how often and at what local time a job runs."""

    FIELDS = ("cadence", "weekday", "day", "at", "zone")

    cadence = models.CharField(max_length=16, choices=Cadence, default=Cadence.DAILY)
    weekday = models.PositiveSmallIntegerField(
        choices=enumerate(("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")),
        default=0,
        help_text="If weekly.",
    )
    day = models.PositiveSmallIntegerField(
        "day of the month",
        default=1,
        validators=[MinValueValidator(1), MaxValueValidator(31)],
        help_text="If monthly. A shorter month has the run on its last day.",
    )
    at = models.TimeField("time", default=time(2, 0))
    zone = models.CharField("time zone", max_length=64, default=default_zone, validators=[validate_zone])

    class Meta:
        abstract = True

    @property
    def timing(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.FIELDS}

    @property
    def in_words(self) -> str:
        """The timing as the admin shows it, such as "Mondays 04:30"."""
        if self.cadence == Cadence.HOURLY:
            return f"Hourly at :{self.at:%M}"
        days: dict[str, str] = {
            Cadence.FOUR_HOURLY: "Every 4 h from",
            Cadence.WEEKDAYS: "Weekdays",
            Cadence.WEEKLY: f"{self.get_weekday_display()}s",
            Cadence.MONTHLY: f"On the {format_date(date(2000, 1, self.day), 'jS')}",
        }
        return f"{days.get(self.cadence, 'Daily')} {self.at:%H:%M}"

    def following(self, moment: datetime) -> datetime:
        """Return the first time after this moment at which the job is due.

        It is counted by the calendar in the schedule's zone, so that a change of clocks neither shifts nor doubles it.
        """
        zone = ZoneInfo(self.zone)
        hours_apart = HOURS_APART.get(self.cadence, 24)
        hours = range(self.at.hour % hours_apart, 24, hours_apart)
        day = moment.astimezone(zone).date()
        while True:
            if self._falls_on(day):
                for hour in hours:
                    due = datetime.combine(day, self.at.replace(hour=hour), zone).astimezone(UTC)
                    if due > moment:
                        return due
            day += timedelta(days=1)

    def _falls_on(self, day: date) -> bool:
        """Return whether the job runs on this day."""
        if self.cadence == Cadence.WEEKDAYS:
            return day.weekday() < calendar.SATURDAY
        if self.cadence == Cadence.WEEKLY:
            return day.weekday() == self.weekday
        if self.cadence == Cadence.MONTHLY:
            _, days_in_month = calendar.monthrange(day.year, day.month)
            return day.day == min(self.day, days_in_month)
        return True
