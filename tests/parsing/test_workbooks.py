import io
import random
import subprocess
import sys
import zipfile
from datetime import date, time

import pytest

from bot.errors import Refusal
from bot.jobs.minimum import file_job, unpacks_small
from tests.parsing.files import answer, minimums
from tests.workbooks import ods, xlsx, zipped

MARKS = [["Spring"], [], ["Name", "Art", 2025], ["Al", 7, 1.5], ["Bo", "Absent", -2], ["Cy", 3, 4]]


@pytest.mark.parametrize("data", [xlsx(Sheet1=MARKS), ods(MARKS)], ids=["xlsx", "ods"])
def test_a_workbook_reads_as_its_text_does(data):
    text = "\n".join(",".join(map(str, row)) for row in MARKS)
    from_text = file_job(text.encode()).text
    assert from_text.startswith("`Art`: **3** · Cy (row 6)\n`2025`: **-2** · Bo (row 5)")
    assert file_job(data).text.replace("-# I read the sheet `Sheet1`.\n", "") == from_text


def test_dates_times_and_booleans_are_not_numbers():
    rows = [[date(2025, 3, day), time(day), day == 1, 10 - day] for day in (1, 2)]
    answer = file_job(xlsx(Log=[["Day", "At", "Ok", "Level"], *rows]))
    assert answer.text.startswith("`Level`: **8** · 2025-03-02, `02:00:00` (row 3)\n-# 2 numbers")


@pytest.mark.parametrize(
    ("cells", "smallest"),
    [([0.1 + 0.7, 0.9], "0.8"), ([1.234, "2,5"], "1.234"), ([1e-7, 1], "0.0000001")],
)
def test_a_number_is_what_the_spreadsheet_shows(cells, smallest):
    assert minimums(xlsx(S=[["n"], *zip(cells)])) == {"n": smallest}


def test_an_error_cell_is_named():
    answer = file_job(xlsx(S=[["Name", "Share"], ["Al", 0.71], ["Bo", "#DIV/0!"], ["Cy", 0.9]]))
    assert "**0.71**" in answer.text
    assert "`#DIV/0!` (row 3)" in answer.text


def test_rows_and_columns_are_numbered_as_in_the_sheet():
    answer = file_job(xlsx(S={"C5": 4, "D5": 9, "C6": 7, "D6": 8}))
    assert "`column 4`: **8** · row 6" in answer.text


def test_the_first_visible_sheet_with_a_table_is_read_and_the_others_are_named():
    table = [["n"], [5], [6]]
    sheets = {"Old": [["n"], [1], [2]], "Blank": [], "Cover": [["Version", 2]], "Data": table}
    data = xlsx(**sheets, More=table, hidden=["Old"])
    lines = file_job(data).text.splitlines()
    assert lines[0] == "`n`: **5** · row 2"
    assert lines[-1].endswith("`Data`. With `sheet`, you can pick `Blank`, `Cover` and `More`.")
    assert "**1**" in file_job(data, sheet="Old").text


def test_a_lone_number_is_read_where_no_sheet_has_more():
    assert minimums(xlsx(Words=[["a"]], One=[["n"], [5]], Blank=[])) == {"n": "5"}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (xlsx(Words=[["a"], ["b"]]), "no column of numbers"),
        (xlsx(S=MARKS)[:2000], "damaged"),
        (zipped({"word/document.xml": "<p>5</p>"}), "no workbook"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(2000), "password"),
    ],
    ids=range(4),
)
def test_what_cannot_be_read_is_refused(data, cause):
    with pytest.raises(Refusal, match=cause):
        file_job(data)


def test_any_damage_gives_an_answer_or_a_refusal():
    whole = xlsx(S=MARKS)
    with zipfile.ZipFile(io.BytesIO(whole)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}

    def damaged(data):
        place = random.randrange(4, len(data))
        return data[:place] + random.randbytes(2) + data[place + 2 :]

    sheet, refused = "xl/worksheets/sheet1.xml", 0
    for _ in range(150):
        for data in damaged(whole), zipped(parts | {sheet: damaged(parts[sheet])}):
            try:
                assert not unpacks_small(data) or "**" in file_job(data).text
            except Refusal:
                refused += 1
    assert 0 < refused < 300


def test_text_is_read_without_loading_the_workbook_library():
    code = "import sys, bot.jobs.minimum as j; j.file_job(b'1 2'); print('python_calamine' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


def test_a_numbered_list_of_contents_is_not_the_table():
    contents = [["Table", "Title"], [1, "Marks"], [2, "Ages"]]
    marks = [["No", "Name", "Mark"], [1, "Al", 71], [2, "Bo", 58]]
    book = xlsx(Contents=contents, Marks=marks, Ages=[["Age"], [9], [8]])
    assert minimums(book) == {"No": "1", "Mark": "58"}


def test_a_detail_beside_the_header_is_no_column():
    rows = [["Name", "Mark", None, "Pass mark", 40], ["Al", 71], ["Bo", 58]]
    assert minimums(xlsx(Marks=rows)) == {"Mark": "58"}
