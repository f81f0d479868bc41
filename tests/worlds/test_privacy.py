"""No address leaves a file, by any route, unless its owner asks."""

import random
from pathlib import Path

import pyarrow.parquet as pq
import pytest

from tests.worlds.samples import FILES, agreement, csv_text, load, ratings_of, read, refused

LIKES = agreement(12, 6)


def long(user="ada{}@example.org".format, item=str, **others):
    rows = [
        [user(u), item(i), 1 + (u + i) % 2 + 3 * LIKES[u, i], *(f(u, i) for f in others.values())]
        for u in range(12)
        for i in range(u % 3, 6)
    ]
    return [["user", "item", "rating", *others], *rows]


def everything_in(world):
    texts = world.users, world.items, world.titles, world.user_names, world.groups
    return str([*texts, world.understood, world.left_out, world.camps and world.camps.names])


def test_no_command_shows_or_saves_an_address(command):
    world = FILES / "emails-first.csv"
    done = [
        command("inspect", world),
        command("autoplay", "--world", world, "--top-k", 2, "--out", "s.parquet"),
        command("export", "s.parquet", "--out", "e.csv"),
    ]
    assert [status for status, _, _ in done] == [0, 0, 0]
    session = pq.read_table("s.parquet")
    saved = str([session.to_pydict(), pq.read_metadata("s.parquet").metadata])
    for text in (saved, Path("e.csv").read_text("utf-8"), str(done)):
        assert "example.org" not in text


@pytest.mark.parametrize(
    "rows",
    [
        long(),
        long("Ada {0} <ada{0}@example.org>".format),
        long(lambda u: f"u{u}" if u else "ada@example.org"),
        long(str, "ada{}@example.org".format),
        long(str, title=lambda u, i: f"Write to ada{i}@example.org."),
        long(str, party=lambda u, i: f"ada{u % 2}@example.org"),
    ],
)
def test_addresses_stay_out_of_a_world_unless_asked_for(rows):
    assert "example" not in everything_in(read(csv_text(rows)))
    assert "example" in everything_in(read(csv_text(rows), keep_ids=True))


def test_a_heading_is_masked_too():
    world = read(csv_text(long(str, **{"ada@example.org": lambda u, i: "x"})))
    assert world.left_out == ["unused: [address]"]


def test_network_addresses_are_addresses():
    assert "192.0" not in everything_in(read(csv_text(long("192.0.2.{}".format))))


@pytest.mark.parametrize(
    "options",
    [
        {"rating_column": "user", "user_column": "rating"},
        {"time_column": "user", "user_column": "rating", "rating_column": "n"},
        {"user_camp_column": "contact"},
        {"layout": "grid", "item_columns": "1-2"},
    ],
)
def test_errors_quote_no_address(options):
    address = "a.very.long.name.that.a.message.would.cut.short{}@example.org".format
    rows = long(address, contact=lambda u, i: address(u), n=lambda u, i: 1 + u % 5)
    said = refused(csv_text(rows), **options)
    assert "[address]" in said
    assert "very.long" not in said


def test_numbers_follow_neither_the_rows_nor_the_alphabet():
    header, *rows = long()
    world = read(csv_text([header, *rows]))
    random.Random(0).shuffle(rows)
    renamed = [[f"{hash(user) % 10**9}@example.org", *rest] for user, *rest in rows]
    assert read(csv_text([header, *renamed])).fingerprint == world.fingerprint
    assert world.users == [str(n) for n in range(1, 13)]


def test_camps_follow_their_users_to_their_numbers():
    world = read(csv_text(long(party=lambda u, i: ["red", "blue"][u % 2])))
    ratings = ratings_of(world)
    assert [ratings[user, "4"] > 3 for user in world.users] == (world.camps.users > 0).tolist()


def test_a_form_s_names_stay_in_it_unless_asked_for():
    with_id = FILES / "form-id-and-name.csv"
    assert load(with_id).users == [str(n) for n in range(1, 13)]
    assert "Ada Testname" in load(with_id, keep_ids=True).users
    form = "Timestamp,Name,A,B\n2024-01-01 10:00,Ada,1,5\n2024-01-01 10:01,Bram,4,2\n"
    assert read(form).users == ["1", "2"]
    assert read("#,Name,A,B\nx7,Ada,1,5\nx9,Bram,4,2\n").users == ["x7", "x9"]
    assert (
        read(form, keep_ids=True).users == read(form, user_column="Name").users == ["Ada", "Bram"]
    )
