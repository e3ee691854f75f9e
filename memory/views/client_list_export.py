"""This view exports the client list to a spreadsheet."""

from django.http import HttpResponse
from django.utils import timezone
from django.views.decorators.http import require_POST

from memory.access import Refused, note_read
from memory.views.client_list_rows_and_paging import ClientList, ListedClient
from memory.views.small_forms import ListForm
from memory.views.xlsx_writer import XLSX, Cell, workbook_of
from memory.web.requests import SignedIn

EXPORTED = (
    *("Client", "Id", "Advisor", "Stage", "Segment", "Group", "Currency", "Managed assets", "Last contact"),
    *("Contact by", "Next meeting", "Needs attention", "Open questions", "Matches the filter by"),
)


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
