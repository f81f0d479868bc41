"""What a table means: columns, scales, repeats and camps, and where no guess is safe."""

import gzip
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from paris_tui.camps import BLUE, RED
from paris_tui.errors import ParisError
from paris_tui.settings import Source
from tests.worlds.samples import agreement, load, ratings_of, read, refused

HEAD = "user,item,rating\n"


def rated(values):
    return HEAD + "".join(f"u,{n},{value}\n" for n, value in enumerate(values.split()))


@pytest.mark.parametrize(
    ("values", "options", "ends", "ratings"),
    [
        ("2 3 5", {}, (1, 5), [2, 3, 5]),
        ("0.5 3 4.5", {}, (0.5, 5), [0.5, 3, 4.5]),
        ("0.07 0.931", {}, (0, 1), [0.07, 0.931]),
        ("0 0 7 10", {}, (0, 10), [0, 0, 7, 10]),
        ("-9.5 -1 8.25", {}, (-10, 10), [-9.5, -1, 8.25]),
        ("1 4 " * 20, {}, (1, 4), [1, 4] * 20),
        ("2 11 19", {}, (0, 20), [2, 11, 19]),
        ("3 4 5 " * 9, {}, (1, 5), [3, 4, 5] * 9),
        ("70 75 85 95", {}, (0, 100), [70, 75, 85, 95]),
        ("-1 0 1", {"scale": (-1, 1)}, (-1, 1), [-1, 0, 1]),
        ("1 2 3", {"scale": "0 to 20"}, (0, 20), [1, 2, 3]),
        ("1 99 5 99.0", {"missing": "99"}, (1, 5), [1, 5]),
        ("1 unseen NA 5", {"missing": "Unseen"}, (1, 5), [1, 5]),
        ("4 4", {"scale": "1-5"}, (1, 5), [4, 4]),
        ("agree neutral disagree", {}, (1, 5), [4, 3, 2]),
    ],
)
def test_scales(values, options, ends, ratings):
    world = read(rated(values), **options)
    assert (world.scale.low, world.scale.high, world.scale.votes) == (*ends, False)
    assert list(ratings_of(world).values()) == ratings


@pytest.mark.parametrize("values", ["Yes no", "1 0", "1 -1", "TRUE false", "agree pass disagree"])
def test_votes_are_one_and_ten(values):
    world = read(rated(values))
    assert world.scale.votes
    assert list(ratings_of(world).values()) == [10, 1]


def test_the_threshold_is_on_the_world_s_own_scale():
    plain, strict = read(rated("1 5")), read(rated("1 5"), threshold=4)
    assert (plain.scale.like, strict.scale.like) == (5.5, 7.75)
    assert plain.fingerprint != strict.fingerprint


@pytest.mark.parametrize(
    ("content", "options", "said"),
    [
        ("Title\n\n" + HEAD + "a,x,4\n\nb,x,four\n", {}, "row 6, rating: 'four'"),
        (rated("1 inf 5"), {}, "row 3, rating: 'inf'"),
        (rated("1 2 yes"), {}, "'yes' is not a rating"),
        ("user,x,y\na,1,2\nb,3,4?\n", {}, "row 3, y: '4?'"),
        (rated("1 3 5 99"), {}, "--missing 99"),
        (rated("-1 3 5 10"), {}, "--missing -1"),
        (rated("0 0 0 0 0 3 5 10"), {}, "--missing 0"),
        ("user,x,y\na,0,2\nb,3,5\n", {}, "--missing 0"),
        (rated("1 3000 4000"), {}, "--scale"),
        (rated("4 4"), {}, "--scale 1..5"),
        (rated("3 12 21 30"), {}, "--scale 0..30"),
        (rated("1 2 " * 6), {}, "--scale 1..2"),
        (rated("1 4 7 10 " * 30 + "11"), {}, "--missing 11"),
        (rated("1 0 -1"), {}, "--missing 0` If it counts as a like"),
        ("Date,Name,Year,Letterboxd URI,Rating\n2024-01-01,Up,2009,x,4\n", {}, "many people's"),
        ("Book Id,Title,My Rating,Pages\n1,Emma,4,300\n2,Kim,2,250\n", {}, "no user column"),
        ("title,year,rating\nUp,2009,4\nJaws,1975,2\n", {}, "no user column"),
        ("Alien,Brazil,Up\n4,1,2\n1,5,3\n2,2,5\n", {}, "--layout grid"),
        (rated("1 5"), {"ignore_columns": "mood"}, "--ignore-columns 'mood' is not a column"),
        (rated("1 5"), {"ignore_columns": "1,2,3"}, "leaves nothing"),
        (rated("1 6"), {"scale": "1..5"}, "row 3, rating: '6' is outside --scale"),
        (rated("yes no"), {"scale": "1..5"}, "--scale does not apply"),
        (rated("1 5"), {"threshold": 7}, "--threshold"),
        (rated("1 5"), {"min_ratings": 2}, "--min-ratings 2 leaves nothing"),
        (rated("1 5"), {"rating_column": "stars"}, "--rating-column 'stars' is not a column"),
        (rated("1 5"), {"user_column": "1", "item_column": "user"}, "must all differ"),
        (rated("1 5"), {"sheet": "A"}, "--sheet"),
        (rated("NA NA"), {}, "no ratings"),
        (HEAD + "a,x,4\n,y,2\n", {}, "row 3, rating: '2' lacks its user"),
        (HEAD + "a,x,4\nb,x,4,5\n", {}, "has 4 cells in row 3"),
        ('user,item,rating,note\na,x,4,"so\nb,x,1,ok\n', {}, "a cell that never ends on line 2"),
        ("who,what,how\na,1,4\na,2,2\n", {}, "--user-column"),
        ("user,item,timestamp\na,x,1\n", {}, "--rating-column"),
        (
            "user,item,score,stars\na,x,1,2\n",
            {},
            "stars: `paris inspect ratings.csv --rating-column 4",
        ),
        ("5,3,,1,2\n4,,1,1,5\n", {}, "--layout grid"),
        ("user,x,,y\na,1,2,3\n", {}, "row 2, column 3: '2' stands under no heading"),
        ("Q1,Q2\n3.5,1\n4.25,2\n", {}, "--layout grid"),
        ("", {}, "is empty"),
        (HEAD, {}, "no ratings"),
        ("a\nb\n", {}, "one column"),
        (b"\xd0\xcf\x11\xe0" + bytes(500), {}, "save it as"),
    ],
)
def test_a_refusal_names_the_cause(content, options, said):
    assert said in refused(content, **options)


@pytest.mark.parametrize(
    ("options", "flag"),
    [
        ({"scale": "5..1"}, "--scale"),
        ({"scale": "nan..inf"}, "--scale"),
        ({"scale": (1, 3, 5)}, "--scale"),
        ({"scale": "1..5", "threshold": 1}, "--threshold"),
        ({"layout": "wide"}, "--layout"),
        ({"layout": "matrix", "rating_column": "r"}, "--rating-column"),
        ({"user_column": "id", "item_column": "ID"}, "--item-column"),
        ({"min_ratings": 10**12}, "--min-ratings"),
        ({"world": "paper", "missing": "99"}, "--missing"),
    ],
)
def test_absurd_options_are_refused_before_any_reading(options, flag):
    with pytest.raises(ParisError, match=flag):
        Source(**{"world": "absent.csv", **options})


@pytest.mark.parametrize(
    ("content", "options"),
    [
        ("Hi\nwho,what,how\n1,1,4\n1,2,2\n", {"user_column": "who", "item_column": "What"}),
        ("4,1,1\n2,2,1\n", {"user_column": "3", "item_column": "2", "rating_column": "1"}),
        ("4,2,,,\n", {"layout": "grid"}),
        ("2,1,name\n2,4,1\n", {}),
        (",user,1,2\n0,1,4,2\n", {}),
        ('"user\n(id)",1,2\n1,4,2\n', {}),
        ("user,item,rating,side\n1,1,4,a\n1,2,2,b\n1,1,4,b\n", {}),
        ("pupil,1,2\n1,4,2\n", {"layout": "matrix"}),
        ("key,1\n1,4\n2,2\n", {"layout": "transposed"}),
        ("Timestamp,name,1,2\n2024-01-01,1,4,2\nTotal,,4,2\n", {}),
        ("Timestamp,1,2,Comments\n2024-01-01,4,2,Nice\n", {}),
        ("name,age,1,2,Average\n1,44,4,2,3\nAverage,44,4,2,3\n", {}),
    ],
)
def test_other_layouts(content, options):
    assert ratings_of(read(content, **options)) == {("1", "1"): 4, ("1", "2"): 2}


@pytest.mark.parametrize(
    ("late", "early"),
    [
        ("1000", "999"),
        ("1 000 000 000", "999 999 999"),
        ("45300.5", "45300.25"),
        ("2024-02-01", "2024-01-02"),
        ("2024/02/01", "2024/01/02"),
        ("2024-01-01T10:00Z", "2024-01-01T11:00+02:00"),
        ("01/02/2024", "31/01/2024"),
        ("2/1/2024 9:00 AM", "1/31/2024 1:00 PM"),
        ("01.02.2024", "02.01.2024"),
        ("1 Feb 2024", "31 Jan 2024"),
        ("5", ""),
    ],
)
def test_the_latest_rating_wins(late, early):
    world = read(f"user,item,rating,time\na,x,5,{late}\nb,x,1,{early}\na,x,2,{early}\n")
    assert ratings_of(world) == {("a", "x"): 5, ("b", "x"): 1}
    assert world.left_out == ["earlier ratings of an item rated again: 1"]


def test_with_no_times_the_later_row_wins():
    assert ratings_of(read(HEAD + "a,x,5\na,x,1\na,x,2\n")) == {("a", "x"): 2}


def test_dates_matter_only_where_they_decide():
    ambiguous = "user,item,rating,date\na,x,5,01/02/2024\na,{},2,02/01/2024\n"
    assert len(ratings_of(read(ambiguous.format("y")))) == 2
    assert "day or month first" in refused(ambiguous.format("x"))
    assert "'soon' is not a time" in refused("user,item,rating,date\na,x,5,soon\na,x,2,1\n")


def test_what_is_left_out_is_counted():
    world = read("Title\nuser,item,rating,mood\na,x,4,\nb,x,,\nc,x,n/a,\n\nd,x,1,\n")
    assert world.left_out == ["1 row above the table", "2 rows with no rating", "unused: mood"]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_a_lone_symbol_does_not_mislead_the_decoder(encoding):
    for user in ("€5", "™", "ñandú"):
        assert read(f"{HEAD}{user},1,2\nann,0,3\n".encode(encoding)).users == ["ann", user]


def test_a_grid_keeps_its_header():
    assert ratings_of(read("Q1,Q2\n4,2\n", layout="grid")) == {("1", "Q1"): 4, ("1", "Q2"): 2}


def test_ids_that_look_alike_stay_apart_with_a_word():
    world = read(HEAD + "ann,x,1\nAnn,x,5\n")
    assert world.understood["Check users"] == "'Ann' and 'ann' count as two"


def test_min_ratings_holds_for_all_who_remain():
    world = read(HEAD + "a,x,1\na,y,2\nb,x,3\nb,y,4\nc,y,5\nc,z,5\n", min_ratings=2)
    assert (world.users, world.items) == (["a", "b"], ["x", "y"])


def test_one_rating_is_a_world_without_camps():
    world = read("7,8,4\n", scale="1..5")
    assert ratings_of(world) == {("7", "8"): 4}
    assert world.camps is None
    assert "at least 6 users" in world.no_camps


def two_sided(heading, describe):
    cells = np.ndenumerate(agreement(12, 6))
    rows = (f"{u},{i},{5 if liked else 1},{describe(u, i)}\n" for (u, i), liked in cells)
    return f"user,item,rating,{heading}\n" + "".join(rows)


def test_titles_come_from_a_column():
    assert read(two_sided("title", lambda u, i: f"Film {i}")).titles[:2] == ["Film 0", "Film 1"]


def test_the_file_s_own_camps_take_precedence():
    world = read(
        two_sided("party", lambda u, i: ["Democrat", "Republican"][u % 2] if u < 10 else "Green")
    )
    assert world.camps.users.tolist() == [BLUE, RED] * 5 + [0] * 2
    assert world.left_out == ["labels that count as neither camp: 'green'"]


def test_named_camps_that_no_item_divides_give_way():
    allies = ["Apple", "Cherry", "Berry", "Damson"]
    world = read(two_sided("party", lambda u, i: allies[u % 4]))
    assert world.camps.users.tolist() == [RED, BLUE] * 6
    assert world.camps.items.all()
    assert "'apple' and 'berry', as no item divides them" in world.left_out[-1]
    alike = "".join(f"{u},{i},{1 + i},{'ab'[u % 2]}\n" for u in range(8) for i in range(5))
    assert "same rating" in read("user,item,rating,party\n" + alike).no_camps


@pytest.mark.parametrize(
    ("heading", "describe", "options"),
    [
        ("camp", lambda u, i: ["Blue", "red"][u % 2], {}),
        ("camp", lambda u, i: ["blue", "red"][i % 2], {}),
        ("wing", lambda u, i: ["west", "east"][i % 2], {"item_camp_column": "wing"}),
        ("user_camp,item_camp", lambda u, i: f"{u % 2},{i % 2}", {}),
    ],
)
def test_camps_of_one_kind_give_the_other(heading, describe, options):
    camps = read(two_sided(heading, describe), **options).camps
    assert (camps.users.tolist(), camps.items.tolist()) == ([BLUE, RED] * 6, [BLUE, RED] * 3)


def test_a_user_in_two_camps_is_refused():
    assert "user_camp: 'a'" in refused(two_sided("user_camp", lambda u, i: "ab"[i % 2]))


def test_camps_do_not_depend_on_the_seed():
    worlds = [read(two_sided("note", lambda u, i: ""), seed=seed) for seed in (0, 1)]
    assert worlds[0].camps is not None
    assert worlds[0].fingerprint == worlds[1].fingerprint


@pytest.mark.parametrize("kind", ["gz", "zip", "xlsx", "parquet", "dictionary", "ragged"])
def test_a_small_file_that_unpacks_hugely_is_refused(kind, monkeypatch):
    monkeypatch.setattr("paris_tui.worlds.limits.SMALL", 1_000_000)
    path, rows = Path(f"bomb.{kind}"), b"1,1,1\n" * 1_000_000
    if kind == "gz":
        path.write_bytes(gzip.compress(rows))
    elif kind == "parquet":
        pq.write_table(pa.table(dict.fromkeys(["user", "item", "rating"], np.ones(10**6))), path)
    elif kind == "dictionary":
        pq.write_table(pa.table({"user": range(1000), "x": ["x" * 10_000] * 1000}), path)
    elif kind == "ragged":
        path.write_text("user,item,rating" + "," * 5000 + "\n1,1,1" * 2000)
    else:
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("ratings.csv", rows)
    with pytest.raises(ParisError, match="unpacks to more than 200 times"):
        load(path)


@pytest.mark.parametrize(
    ("limit", "things"),
    [
        ("limits.MAX_BYTES", "bytes"),
        ("tables.delimited.MAX_RATINGS", "rows"),
        ("tables.delimited.MAX_COLUMNS", "columns"),
        ("assemble.MAX_RATINGS", "ratings"),
        ("assemble.MAX_USERS", "users"),
        ("assemble.MAX_ITEMS", "items"),
    ],
)
def test_each_limit_is_named(limit, things, monkeypatch):
    monkeypatch.setattr(f"paris_tui.worlds.{limit}", 2)
    assert f"more than 2 {things}" in refused(HEAD + "a,x,1\nb,y,2\nc,z,3\n")


def test_a_folder_must_hold_one_file_of_ratings():
    with pytest.raises(ParisError, match="no file of ratings"):
        load(".")
    for name in ("train.csv", "test.csv"):
        Path(name).write_text(rated("1 5"))
    with pytest.raises(ParisError, match=r"test\.csv, train\.csv"):
        load(".")


def test_the_generated_world_needs_no_heavy_library():
    script = """
import sys
from paris_tui.settings import Source
from paris_tui.worlds import load_world, named_worlds
load_world(Source()), named_worlds()
assert not {"pyarrow", "scipy", "requests"} & set(sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
