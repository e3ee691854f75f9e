"""The fixed list of jobs. An admin chooses among them, and can name no other code."""

from collections.abc import Callable

from memory.models import Job
from remy.jobs.context import Work
from remy.jobs.refresh import refresh
from remy.monitors import actions, doc_expiry, drift, in_flight, referrals, wealth
from remy.monitors.screening import job as screening

JOBS: dict[str, Callable[[Work], None]] = {
    Job.REFRESH: refresh,
    Job.SCREENING: screening.run,
    Job.SOW: wealth.run,
    Job.REFERRALS: referrals.run,
    Job.DRIFT: drift.run,
    Job.DOC_EXPIRY: doc_expiry.run,
    Job.ACTIONS: actions.run,
    Job.IN_FLIGHT: in_flight.run,
}
