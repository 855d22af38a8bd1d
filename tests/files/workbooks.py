"""Writes workbooks with their usual libraries. Each sheet is a list of rows."""

import odfdo
import pandas as pd
import xlwt


def save_workbook(path, **sheets):
    {".xlsx": _save_xlsx, ".xls": _save_xls, ".ods": save_ods}[path.suffix](path, **sheets)


def _save_xlsx(path, **sheets):
    with pd.ExcelWriter(path) as book:
        for title, rows in sheets.items():
            pd.DataFrame(rows).to_excel(book, sheet_name=title, header=False, index=False)


def _save_xls(path, **sheets):
    book = xlwt.Workbook()
    for title, rows in sheets.items():
        sheet = book.add_sheet(title)
        for row, cells in enumerate(rows):
            for column, cell in enumerate(cells):
                sheet.write(row, column, cell)
    book.save(path)


def save_ods(path, merges=(), **sheets):
    book = odfdo.Document("spreadsheet")
    book.body.clear()
    for title, rows in sheets.items():
        sheet = odfdo.Table(title)
        sheet.set_values(rows)
        for area in merges:
            sheet.set_span(area)
        book.body.append(sheet)
    book.save(path)
