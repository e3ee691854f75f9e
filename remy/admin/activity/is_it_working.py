"""Shows the page "Is it working?". Its counts are by source and by topic, and never by advisor."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from django.http import HttpResponse
from django.template.response import TemplateResponse
from django.utils import timezone

from memory.access import advisors
from memory.check.question import BY_HAND
from memory.facts.fact import BY_ASSISTANT, BY_TOOL
from memory.models import Run
from memory.queries.card_counts import RAISED
from memory.queries.runs import last_of_each, worker
from memory.reading.language_model.choice import chosen_model
from memory.reading.language_model.usage_counts import (
    COMPARING_CALLS,
    FAILED_CALLS,
    OTHER_CALLS,
    READING_CALLS,
    TOKENS_RECEIVED,
    TOKENS_SENT,
)
from memory.web.requests import SignedIn
from policies.loading import rulebook
from remy.admin.activity.backlog_and_unscreened import AGES, UNSCREENED, take_stock
from remy.admin.activity.chart import BarChart, chart_of
from remy.admin.activity.counts import CountsOverTime, cards_over_time, daily_counts
from remy.admin.activity.periods import PERIODS_SHOWN, Step, Timespan, periods_until
from remy.admin.compliance.answer_statistics import VERDICTS
from remy.models import DailyCount
from remy.sources.failure_causes import causes_of, title_of
from remy.sources.files.accepted_formats import SOURCES

READ = DailyCount.Measure.READ
UNREAD = DailyCount.Measure.UNREAD
ANSWERS = (*VERDICTS, BY_HAND)
CALLS = (READING_CALLS, COMPARING_CALLS, OTHER_CALLS)
# The source under which the cards from each kind of a fact's source are counted. The other kinds keep their name.
SOURCE_OF_KIND = SOURCES | {"note": "notes", "list": "lists", BY_TOOL: "tools", BY_ASSISTANT: "tools"}
MOST_CAUSES = 8


class CountLine(NamedTuple):
    """Is one line of a table: a source or a topic, with its chart and its totals."""

    title: str
    chart: BarChart
    totals: list[tuple[str, int]]


class Trouble(NamedTuple):
    """Is one cause, with the jobs and the number of runs that it has troubled."""

    cause: str
    jobs: list[str]
    run_count: int


def is_it_working(request: SignedIn) -> HttpResponse:
    """Show what is wrong now, and the counts of the last days, weeks or months."""
    step: Step = "day"
    for offered in PERIODS_SHOWN:
        if request.GET.get("by") == offered:
            step = offered
    periods = periods_until(timezone.localdate(), step)
    stock = take_stock()

    items = _items_by_source(periods)
    cards = cards_over_time(periods)
    topic_titles = {page.id: page.title for page in rulebook().schema.pages.values()}
    topics = {topic_titles.get(name, name): series for name, series in cards.by_topic.items()}
    standing = _standing(periods)
    standing.by_period[periods[-1]] = Counter(stock.counts)
    calls = _model_calls(periods)
    last_runs = list(last_of_each(Run.objects.filter(advisor__in=advisors())).values_list("pk", "state"))
    troubled_ids = [run_id for run_id, state in last_runs if state != Run.State.COMPLETE]
    troubles = _troubles(troubled_ids)
    context = {
        "title": "Is it working?",
        "step": step,
        "steps": PERIODS_SHOWN,
        "worker": worker(),
        "run_count": len(last_runs),
        "troubled_count": len(troubled_ids),
        "troubles": troubles[:MOST_CAUSES],
        "further_troubles": len(troubles[MOST_CAUSES:]),
        "stock": stock,
        "backlog": CountLine("", chart_of(standing, AGES, periods), list(stock.open_cards.items())),
        "unscreened": chart_of(standing, [UNSCREENED], periods),
        "model": _line("", calls, CALLS, (*CALLS, FAILED_CALLS), periods),
        "call_count": sum(calls.totals[heading] for heading in CALLS),
        "tokens_sent": calls.totals[TOKENS_SENT],
        "tokens_received": calls.totals[TOKENS_RECEIVED],
        "has_model": bool(chosen_model().url),
        "items": _lines(items, (READ, UNREAD), (READ, UNREAD), periods),
        "sources": _lines(_by_title_of_source(cards.by_source), ANSWERS, (RAISED, *ANSWERS), periods),
        "topics": _lines(topics, ANSWERS, (RAISED, *ANSWERS), periods),
    }
    return TemplateResponse(request, "admin/activity/is_it_working.html", context)


def _items_by_source(periods: list[Timespan]) -> dict[str, CountsOverTime]:
    series: dict[str, CountsOverTime] = defaultdict(CountsOverTime)
    for measure in (READ, UNREAD):
        for period, source, count in daily_counts(measure, periods):
            series[title_of(source)].by_period[period][measure] += count
    return series


def _by_title_of_source(by_kind: dict[str, CountsOverTime]) -> dict[str, CountsOverTime]:
    series: dict[str, CountsOverTime] = defaultdict(CountsOverTime)
    for kind, of_kind in by_kind.items():
        series[title_of(SOURCE_OF_KIND.get(kind, kind))].add(of_kind)
    return series


def _standing(periods: list[Timespan]) -> CountsOverTime:
    """Return how things stood at the last look in each period."""
    series = CountsOverTime()
    for period, subject, count in daily_counts(DailyCount.Measure.STANDING, periods):
        series.by_period[period][subject] = count
    return series


def _model_calls(periods: list[Timespan]) -> CountsOverTime:
    series = CountsOverTime()
    for period, heading, count in daily_counts(DailyCount.Measure.MODEL, periods):
        series.by_period[period][heading] += count
    return series


def _troubles(run_ids: list[int]) -> list[Trouble]:
    """Return the causes of these runs' problems, the commonest first."""
    jobs_by_cause: dict[str, Counter[str]] = defaultdict(Counter)
    for run in Run.objects.in_bulk(run_ids).values():
        for cause in causes_of(run):
            jobs_by_cause[cause][run.get_job_display()] += 1
    troubles = [Trouble(cause, sorted(jobs), jobs.total()) for cause, jobs in jobs_by_cause.items()]
    return sorted(troubles, key=lambda trouble: (-trouble.run_count, trouble.cause))


def _lines(
    series_by_title: dict[str, CountsOverTime], stacked: Sequence[str], columns: Sequence[str], periods: list[Timespan]
) -> list[CountLine]:
    """Return a table's lines, the busiest first. If they are several, their sum stands above them."""
    busiest_first = sorted(series_by_title.items(), key=lambda pair: (-pair[1].totals[columns[0]], pair[0]))
    if len(busiest_first) > 1:
        everything = CountsOverTime()
        for series in series_by_title.values():
            everything.add(series)
        busiest_first.insert(0, ("All", everything))
    return [_line(title, series, stacked, columns, periods) for title, series in busiest_first]


def _line(
    title: str, series: CountsOverTime, stacked: Sequence[str], columns: Sequence[str], periods: list[Timespan]
) -> CountLine:
    totals = series.totals
    return CountLine(title, chart_of(series, stacked, periods), [(what, totals[what]) for what in columns])
