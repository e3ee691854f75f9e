"""This view exports the client list to Excel. Text stays text, so no cell becomes a formula or a link."""

from collections.abc import Sequence
from datetime import date, datetime
from decimal import Decimal
from io import BytesIO

from django.http import HttpResponse
from django.utils import timezone
from django.views.decorators.http import require_POST

from memory.access import Refused, note_read
from memory.views.client_list.page import ClientList, ListedClient, ListForm
from memory.web.requests import SignedIn

EXPORTED = (
    *("Client", "Id", "Advisor", "Stage", "Segment", "Group", "Currency", "Managed assets", "Last contact"),
    *("Contact by", "Next meeting", "Needs attention", "Open questions", "Matches the filter by"),
)

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
Cell = str | int | Decimal | date | None
NARROWEST = 18  # characters in a column
WIDEST = 60


@require_POST
def export(request: SignedIn) -> HttpResponse:
    """Send all pages of the list as a workbook, and log that as a read of each client in it."""
    form = ListForm(request.POST)
    if form.errors:
        raise Refused("Remy could not read the list's filter, so nothing was exported. Open the list again.")
    listing = ClientList(request.user, form)
    if not listing.clients:
        raise Refused("The list has no client, so there is nothing to export.")
    rows = [_cells_of(line) for line in listing.lines(listing.clients)]
    note_read(request.user, "client list, exported", listing.clients)
    name = f"clients-{timezone.localdate()}.xlsx"
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return HttpResponse(workbook_of("Clients", EXPORTED, rows), content_type=XLSX, headers=headers)


def _cells_of(line: ListedClient) -> list[Cell]:
    """Return a client's cells, in the order of `EXPORTED`."""
    client = line.client
    matches = []
    for row in line.matches:
        matches.append(f"{row.line} ({', '.join(row.caveats)})".removesuffix(" ()"))
    return [
        client.name,
        client.id,
        client.advisor.get_full_name(),
        "archived" if client.archived else line.stage,
        line.segment,
        line.group,
        line.managed.currency if line.managed else None,
        line.managed.value if line.managed else None,
        line.contact.day if line.contact else None,
        line.contact.channel if line.contact else None,
        timezone.localtime(line.meeting.starts) if line.meeting else None,
        "; ".join(concern.text for concern in line.concerns),
        line.questions,
        "; ".join(matches),
    ]


def workbook_of(title: str, headings: Sequence[str], rows: Sequence[Sequence[Cell]]) -> bytes:
    """Return a workbook of one sheet, with a header that stays in view and can filter."""
    from xlsxwriter import Workbook

    content = BytesIO()
    # Without `in_memory`, the rows would pass through temporary files.
    with Workbook(content, {"in_memory": True, "remove_timezone": True}) as workbook:
        sheet = workbook.add_worksheet(title)
        as_text = workbook.add_format({"num_format": "@"})  # so that it is still text after someone has edited it
        as_number = workbook.add_format({"num_format": "#,##0"})
        as_day = workbook.add_format({"num_format": "yyyy-mm-dd"})
        as_moment = workbook.add_format({"num_format": "yyyy-mm-dd hh:mm"})
        sheet.write_row(0, 0, headings, workbook.add_format({"bold": True}))
        widths = [NARROWEST] * len(headings)
        for row, cells in enumerate(rows, 1):
            for column, cell in enumerate(cells):
                if isinstance(cell, datetime):
                    sheet.write_datetime(row, column, cell, as_moment)
                elif isinstance(cell, date):
                    sheet.write_datetime(row, column, cell, as_day)
                elif isinstance(cell, int | Decimal):
                    sheet.write_number(row, column, cell, as_number)
                elif cell:
                    sheet.write_string(row, column, cell, as_text)
                    widths[column] = max(widths[column], len(cell))
        for column, width in enumerate(widths):
            sheet.set_column(column, column, min(width, WIDEST))
        sheet.freeze_panes(1, 1)
        sheet.autofilter(0, 0, len(rows), len(headings) - 1)
    return content.getvalue()
