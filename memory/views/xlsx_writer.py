"""Writes rows as an Excel workbook. Text stays text, whatever it looks like, so no cell becomes a formula or a link."""

from collections.abc import Sequence
from datetime import date, datetime
from decimal import Decimal
from io import BytesIO

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
Cell = str | int | Decimal | date | None
NARROWEST = 18  # characters in a column
WIDEST = 60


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
