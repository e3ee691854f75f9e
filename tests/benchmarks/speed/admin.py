"""Times the move of a book, and the page "Is it working?" at 10,000 clients. REMY_HOME must be an empty folder.

python -m tests.benchmarks.speed.admin

The book is real. The other clients, their cards and the runs are only rows, which is all that the page reads.
"""

import os
import time
from datetime import timedelta
from random import Random

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "remy.settings"
django.setup()

from django.utils import timezone  # noqa: E402

from memory.models import Client, Job, Run, Screening  # noqa: E402
from memory.models.contents import AnswerRow, QuestionRow  # noqa: E402
from policies.loading import rulebook  # noqa: E402
from remy.accounts import move_book_and_cover  # noqa: E402
from remy.accounts.users import add_user  # noqa: E402
from remy.ops.migrate_at_start import prepare  # noqa: E402
from tests.benchmarks.speed import bank, figures  # noqa: E402

CLIENTS = 10_000
CARDS_A_YEAR = 100_000


def move_a_book(admin):
    """Return the processor's milliseconds for each client."""
    bank.write_exports([bank.client_row(number, 0) for number in range(bank.BOOK)])
    bank.quick_refresh(bank.advisor_of(0))
    move_book_and_cover.move_book(bank.advisor_of(0), bank.advisor_of(1), by=admin)
    began = time.process_time()
    move_book_and_cover.finish_jobs()
    return 1000 * (time.process_time() - began) / bank.BOOK


def fill_the_tables():
    """Add the clients, 90 days of runs, a screening of each client, and a year of cards, of which a tenth are open."""
    random = Random(0)
    advisors = [bank.advisor_of(book) for book in range(CLIENTS // bank.BOOK + 1)]
    numbers = range(bank.BOOK, CLIENTS)
    Client.objects.bulk_create(Client(f"C{n:05}", f"Client {n}", advisor=advisors[n // bank.BOOK]) for n in numbers)
    runs = [Run(advisor=advisor, job=job, state="complete") for advisor in advisors for job in Job.values * 90]
    last_screenings = {run.advisor_id: run for run in Run.objects.bulk_create(runs) if run.job == Job.SCREENING}
    clients = list(Client.objects.all())
    Screening.objects.bulk_create(
        Screening(client=client, run=last_screenings[client.advisor_id], revision=9) for client in clients
    )

    topics = list(rulebook().schema.pages)[:14]
    questions = []
    answers = []
    for number in range(CARDS_A_YEAR):
        day = timezone.localdate() - timedelta(number * 365 // CARDS_A_YEAR)
        kinds = {"topic": random.choice(topics), "source": random.choice(["email", "document", "transcript", "note"])}
        state = "closed" if number % 10 else "open"
        details = {"state": state, "raised_on": day, "asked_at": timezone.now(), "data": {}}
        questions.append(QuestionRow(id=f"q{number}", client=random.choice(clients), **details, **kinds))
        if state == "closed":
            verdict = random.choice(["accepted"] * 7 + ["edited", "declined", "undone"])
            answers.append(AnswerRow(question_id=f"q{number}", day=day, verdict=verdict, listable=True, **kinds))
    QuestionRow.objects.bulk_create(questions)
    AnswerRow.objects.bulk_create(answers)


def main():
    prepare()
    admin = add_user("ada", name="Ada Admin", email="ada@bank.example", role="admin")
    print(f"Moving a book, processor ms a client: {move_a_book(admin):.0f}")
    browser = figures.browser_of(admin)
    milliseconds = figures.processor_time(browser, "/admin/activity/")
    print(f"/admin/activity/ at {bank.BOOK} clients, processor ms: {milliseconds:.0f}")
    fill_the_tables()
    for address in ("/admin/activity/", "/admin/activity/?by=month", "/admin/people/", "/admin/memory/run/"):
        print(f"{address} at {CLIENTS} clients, processor ms: {figures.processor_time(browser, address):.0f}")


if __name__ == "__main__":
    main()
