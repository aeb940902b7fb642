"""A tournament's table as a file for a spreadsheet, in which every name must stay text."""

import csv
import io
import re
import unicodedata
from functools import cache

from babel.dates import get_month_names

from ...core.tournament.reports import table
from ...core.tournament.state import Tournament
from ..languages import language_for, languages

_TRUTHS = re.compile("true|false|wahr|falsch|vrai|faux|verdadero|verdadeiro|falso|истина|ложь")
_UNITS = re.compile("am|pm|e|de|[年月日時时分秒년월일]|\N{CYRILLIC SMALL LETTER GHE}")

_COLUMNS = {
    "knockout": {"place": "place", "name": "name", "matches_won": "won", "beaten_by": "beatenBy"},
    "everyone": {"place": "place", "name": "name", "points": "points"},
}
"""For each format, the CSV's headings and the keys of the workbook's."""


def as_xlsx(state: Tournament, number: int | None) -> bytes:
    from xlsxwriter import Workbook  # Few workers ever need it.

    file, say = io.BytesIO(), language_for([state.language]).say
    with Workbook(file, {"in_memory": True}) as book:
        sheet, text = book.add_worksheet(), book.add_format({"num_format": "@"})
        headings = [
            say(f"tournament.table.{key}") for key in _COLUMNS[state.options.format].values()
        ]
        sheet.write_row(0, 0, headings, book.add_format({"bold": True}))
        for line, row in enumerate(table(state, number), 1):
            sheet.write(line, 0, row.place)
            sheet.write_string(line, 1, row.label, text)
            sheet.write(line, 2, row.points)
            if row.beaten_by:
                sheet.write_string(line, 3, row.beaten_by, text)
        sheet.freeze_panes(1, 0)
        sheet.autofit()
    return file.getvalue()


def as_csv(state: Tournament, number: int | None) -> bytes:
    text, columns = io.StringIO(), _COLUMNS[state.options.format]
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(
        (row.place, _as_text(row.label), row.points, _as_text(row.beaten_by or ""))[: len(columns)]
        for row in table(state, number)
    )
    # Excel reads a file as UTF-8 only if it begins with the mark.
    return f"{','.join(columns)}\r\n{text.getvalue()}".encode("utf-8-sig")


def _as_text(name: str) -> str:
    """Where the separator is a semicolon, one starts a new cell even inside these quotes."""
    return ";".join(f"'{part}" if _is_a_value(part) else part for part in name.split(";"))


def _is_a_value(cell: str) -> bool:
    """A formula, an error, a truth value, a number or a date, in any of the game's languages."""
    cell = unicodedata.normalize("NFKC", cell).casefold().strip(' "')
    if cell.startswith(tuple("=+-@#")) or _TRUTHS.fullmatch(cell):
        return True
    words = re.findall(r"[^\W\d]+", cell)
    has_a_digit = any(map(str.isdecimal, cell))
    return has_a_digit and all(word in _months() or _UNITS.fullmatch(word) for word in words)


@cache
def _months() -> set[str]:
    """With every way to shorten them."""
    return {
        name.casefold()[:length]
        for tag in languages()
        for context in ("format", "stand-alone")
        for name in get_month_names("wide", context, tag.replace("-", "_")).values()
        for length in range(3, len(name) + 1)
    }
