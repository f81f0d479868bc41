"""The same ratings give the same world, however they were saved."""

import bz2
import gzip
import io
import lzma
import random
import zipfile
from pathlib import Path

import openpyxl
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paris_tui.errors import ParisError
from paris_tui.settings import Source
from paris_tui.worlds import world_from_table
from tests.worlds.samples import load, ratings_of, read, refused

ROWS = [("Zoë", "007", 4.5), ("Zoë", "7", 1), ("u10", "007", 2), ("u2", "7", 5), ("u2", "10", 3)]
HEADER = ("user", "item", "rating")


def text(rows, separator=",", end="\n"):
    return "".join(separator.join(map(str, row)) + end for row in rows)


def headed(rows, separator=",", end="\n"):
    return text([HEADER, *rows], separator, end)


def wide(rows, corner="user", blank=""):
    cells = {(u, i): r for u, i, r in rows}
    users, items = (list(dict.fromkeys(row[n] for row in rows)) for n in (0, 1))
    return [(corner, *items), *((u, *(cells.get((u, i), blank) for i in items)) for u in users)]


def frame(rows):
    return pd.DataFrame(rows, columns=HEADER)


def pivot(rows):
    return frame(rows).pivot(index="user", columns="item", values="rating")


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


FORMS = {
    "csv": headed,
    "tsv": lambda rows: headed(rows, "\t"),
    "bars": lambda rows: headed(rows, "|"),
    "no header": lambda rows: text((*row, 10**9) for row in rows),
    "colons": lambda rows: text(((*row, 10**9) for row in rows), "::"),
    "spaces": lambda rows: text(((*row, 10**9) for row in rows), " "),
    "aligned": lambda rows: "".join(f"{u:>9} {i:>9} {r:>9} \n" for u, i, r in [HEADER, *rows]),
    "reordered": lambda rows: text(
        [("Score", "note", "movie_id", "userId"), *((r, '"a, b"', i, u) for u, i, r in rows)]
    ),
    "recbole": lambda rows: text([("user_id:token", "item_id:token", "rating:float"), *rows], "\t"),
    "decimal commas": lambda rows: headed(rows, ";").replace(".", ","),
    "bom": lambda rows: headed(rows).encode("utf-8-sig"),
    "utf-16": lambda rows: headed(rows, "\t", "\r\n").encode("utf-16"),
    "windows-1252": lambda rows: headed(rows, ";", "\r\n").encode("cp1252"),
    "old mac": lambda rows: headed(rows, ",", "\r"),
    "stray spaces": lambda rows: headed(rows, " , ", " \n"),
    "spaced quotes": lambda rows: text(([f'"{c}"' for c in r] for r in [HEADER, *rows]), ", "),
    "title": lambda rows: "Class ratings, spring term\nExported:,today\n\n" + headed(rows),
    "sep line": lambda rows: "sep=;\n" + headed(rows, ";"),
    "empty rows": lambda rows: headed(rows, ",", "\n\n,,\n  \n"),
    "total": lambda rows: headed([*rows, ("Total", "", 999)]),
    "pandas index": lambda rows: frame(rows).to_csv(),
    "matrix": lambda rows: text(wide(rows)),
    "matrix, bare corner": lambda rows: text(wide(rows, "", "NA"), "\t"),
    "matrix, ragged": lambda rows: (
        "Our ratings\n" + text([text([r]).rstrip(",\n")] for r in wide(rows))
    ),
    "transposed": lambda rows: text(zip(*wide(rows, "movie"), strict=True)),
    "gzip": lambda rows: gzip.compress(headed(rows).encode()),
    "bzip2": lambda rows: bz2.compress(headed(rows).encode()),
    "xz": lambda rows: lzma.compress(headed(rows).encode(), preset=0),
    "zstd": lambda rows: pa.compress(headed(rows).encode(), "zstd", asbytes=True),
    "parquet": lambda rows: frame(rows).to_parquet(),
    "parquet, gzipped": lambda rows: gzip.compress(frame(rows).to_parquet()),
    "parquet matrix": lambda rows: pivot(rows).to_parquet(),
    "xlsx": lambda rows: workbook(About=[["Read me"]], Data=[["Ratings"], [], HEADER, *rows]),
    "xlsx matrix": lambda rows: workbook(Data=wide(rows, None, None)),
}

TABLES = {
    "pandas": frame,
    "categoricals": lambda rows: frame(rows).astype("category"),
    "indexed": lambda rows: frame(rows).set_index(["user", "item"]),
    "mixed types": lambda rows: frame([(u, int(i) if i[0] in "17" else i, r) for u, i, r in rows]),
    "pivot": pivot,
    "pivot, two levels": lambda rows: frame(rows).pivot(index="user", columns="item"),
    "no names": lambda rows: pd.DataFrame([(*row, 10**9) for row in rows]),
    "polars": lambda rows: pl.from_pandas(frame(rows)),
    "polars categoricals": lambda rows: pl.from_pandas(frame(rows)).cast({"user": pl.Categorical}),
    "arrow": lambda rows: pa.Table.from_pandas(frame(rows).astype({"rating": "float32"})),
}


@pytest.mark.parametrize("form", [*FORMS, *TABLES])
def test_each_form_reads_as_written(form):
    world = (
        read(FORMS[form](ROWS)) if form in FORMS else world_from_table(TABLES[form](ROWS), Source())
    )
    assert ratings_of(world) == {(u, i): r for u, i, r in ROWS}
    assert (world.users, world.items) == (["Zoë", "u2", "u10"], ["007", "7", "10"])
    assert world.fingerprint == read(headed(ROWS)).fingerprint


IDS = st.from_regex(r"[0-9]{1,3}|[abé][0-9]{1,2}", fullmatch=True)
RATINGS = st.dictionaries(st.tuples(IDS, IDS), st.integers(-20, 20), min_size=1, max_size=25)


@settings(max_examples=12)
@given(RATINGS, st.integers())
def test_any_table_reads_back_the_same_in_any_form_and_order(halves, seed):
    expected = {pair: half / 2 for pair, half in halves.items()}
    rows, prints = [(*pair, rating) for pair, rating in expected.items()], set()
    for form in (*FORMS, *TABLES):
        random.Random(f"{seed}{form}").shuffle(rows)
        if form in FORMS:
            world = read(FORMS[form](rows), scale="-10..10")
        else:
            world = world_from_table(TABLES[form](rows), Source(world="table", scale="-10..10"))
        assert ratings_of(world) == expected, form
        prints.add(world.fingerprint)
    assert len(prints) == 1


@pytest.mark.parametrize("form", FORMS)
def test_a_damaged_file_gives_a_world_or_a_sentence(form):
    whole, rng = FORMS[form](ROWS), random.Random(form)
    junk = [
        b"",
        b"\0",
        b'"',
        b"\n",
        b",",
        b";",
        b"::",
        b"\xff",
        b"e999",
        b"-",
        b" ",
        b"\r",
        b"\xc3",
    ]
    for _ in range(20):
        data = bytearray(whole.encode() if isinstance(whole, str) else whole)
        for _ in range(rng.randint(1, 4)):
            at = rng.randrange(len(data) + 1)
            data[at : at + rng.choice([0, 1, 1, 5, 10**6])] = rng.choice([*junk, rng.randbytes(2)])
        try:
            ratings = read(bytes(data)).truth.ratings
        except ParisError as error:
            assert "ratings.csv" in str(error)
        else:
            assert 1 <= ratings.min() <= ratings.max() <= 10


@pytest.mark.parametrize(
    ("name", "ratings", "beside", "titles"),
    [
        ("u.data", "1\t7\t5\t881250949\n1\t8\t1\t881250950\n", "u.item", "7|Café, Le (1995)|x|0\n"),
        (
            "ratings.dat",
            "1::7::5::9783007\n1::8::1::9783008\n",
            "movies.dat",
            "7::Café, Le (1995)::A|B\n",
        ),
        (
            "ratings.csv",
            "userId,movieId,rating\n1,7,5\n1,8,1\n",
            "movies.csv",
            'movieId,title,genres\n7,"Café, Le (1995)",A|B\n',
        ),
        (
            "ml.inter",
            "user_id:token\titem_id:token\trating:float\n1\t7\t5\n1\t8\t1\n",
            "ml.item",
            "item_id:token\tmovie_title:token_seq\n7\tCafé, Le (1995)\n",
        ),
    ],
)
def test_titles_come_from_the_file_beside(name, ratings, beside, titles):
    Path(beside).write_text(titles, encoding="cp1252")
    assert read(ratings, name).titles == ["Café, Le (1995)", "8"]
    with zipfile.ZipFile("set.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for file in (name, beside):
            archive.write(file, f"set/{file}")
    assert load("set.zip").titles == load(".").titles == ["Café, Le (1995)", "8"]


def test_titles_of_other_items_are_not_used():
    Path("movies.csv").write_text("movieId,title\n1,Other\n")
    world = read(headed(ROWS))
    assert world.titles == world.items
    assert "movies.csv" in world.left_out[0]


def test_a_workbook_of_several_tables_needs_a_sheet():
    book = workbook(Spring=[HEADER, *ROWS], Autumn=[HEADER, *ROWS[:3]])
    assert "--sheet" in refused(book)
    assert len(ratings_of(read(book, sheet="autumn"))) == 3
    assert "'Spring', 'Autumn'" in refused(book, sheet="Summer")


def test_a_path_may_start_at_home_and_is_not_the_name(monkeypatch, tmp_path):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    Path("mine.csv").write_text(headed(ROWS), encoding="utf-8")
    assert load("~/mine.csv").name == "mine.csv"


@pytest.mark.parametrize("thing", [None, 7, [1, 2], pd.DataFrame(), pd.DataFrame(columns=HEADER)])
def test_what_is_not_a_table_of_ratings_is_refused(thing):
    with pytest.raises(ParisError, match="table"):
        world_from_table(thing, Source())
