"""Statements with no ratings: a topic with its sides, and a plain list."""

from pathlib import Path

import pandas as pd
import pytest

from paris_tui import autoplay, load_world, worlds
from paris_tui.camps import BLUE, RED
from paris_tui.settings import Source
from tests.worlds.samples import FILES, load, read, refused

TITLES = [
    "Ban cars, and soon",
    "Park 1,000 more cars",
    "Bike lanes on every road",
    "Widen the ring road",
]
SIDES = ["Green", "Drivers", "Green", "Drivers"]


def lines(form, head=""):
    rows = (
        form.format(text=t, side=s, n=n) for n, (t, s) in enumerate(zip(TITLES, SIDES, strict=True))
    )
    return head + "".join(f"{row}\n" for row in rows)


TOPICS = {
    "quoted": lines('"{text}",{side}', "statement,side\n"),
    "unquoted": lines("{text},{side}", "My topic\n\nStatement,Side\n"),
    "semicolons": lines("{text}; {side}", "Headline;Camp\n"),
    "side first": lines("{side}\t{text}", "stance\ttext\n"),
    "no header": lines("{text}, {side}"),
    "German header": lines("{text};{side}", "Aussage;Seite\n"),
    "other columns": lines('{n},"{text}",{side},Gazette', "id,statement,side,source\n"),
    "a column a side": 'Green,Drivers\n"{}","{}"\n{},{}\n'.format(*TITLES),
}


@pytest.mark.parametrize("form", TOPICS)
def test_a_topic_as_people_type_it(form):
    world = read(TOPICS[form])
    assert world.titles == TITLES
    assert world.camps.items.tolist() == [BLUE, RED, BLUE, RED]
    assert world.camps.names == {RED: "Drivers", BLUE: "Green"}
    assert (
        world.fingerprint == load_world(pd.DataFrame({"text": TITLES, "side": SIDES})).fingerprint
    )


def test_the_crowd_likes_its_own_side_and_common_ground():
    world = read(
        TOPICS["quoted"] + "Mend the potholes,both\nPlant trees,\nGo by train,GREEN\n", n_users=8
    )
    likes = (world.truth.ratings >= world.scale.like).reshape(8, 7)
    assert world.camps.items.tolist()[4:] == [0, 0, BLUE]
    assert (likes == (world.camps.users[:, None] * world.camps.items >= 0)).all()


def test_a_topic_runs_and_is_one_world_for_every_seed():
    topic = FILES / "topic.csv"
    assert (
        load(topic, seed=1).fingerprint == load(topic).fingerprint != load(topic, gap=5).fingerprint
    )
    assert "a good game has 20" in load(topic).understood["Check length"]
    assert autoplay(topic, recommender="random").summary["ovhr_tk"] == pytest.approx(0.5, abs=0.1)


@pytest.mark.parametrize(
    ("more", "options", "said"),
    [
        ("Walk more,Gren\n", {}, "Gren (1)"),
        ("Widen the ring road,Green\n", {}, "'Widen the ring road' on two sides"),
        ("", {"n_items": 9}, "--n-items does not apply"),
    ],
)
def test_a_topic_s_mistakes_are_named(more, options, said):
    assert said in refused(TOPICS["quoted"] + more, **options)


def test_ratings_beside_sides_are_no_topic():
    world = read("statement,side,ann,bob\nBan cars,green,5,1\nPark more,drivers,1,4\n")
    assert world.users == ["ann", "bob"]


@pytest.mark.parametrize(
    ("content", "titles"),
    [
        (lines("{text}"), TITLES),
        (lines("{n}. {text}\r\n"), TITLES),
        (lines('"{text}"', "statement\n"), TITLES),
        ("Rule no. 1\nRule no. 2\nRule no. 3\n", ["Rule no. 1", "Rule no. 2", "Rule no. 3"]),
        ('"Free" parking is a myth\nLower the voting age to 16\n', None),
        ("應該禁止汽車\n多建公園\n", None),
    ],
)
def test_a_list_is_a_world_only_for_a_room(content, titles):
    said = refused(content, "list.txt")
    assert "`paris host --world list.txt`" in said
    world = worlds.load_world(Source(world="list.txt"), unrated=True)
    assert world.titles == (titles or Path("list.txt").read_text("utf-8").splitlines())
    assert (world.users, world.camps, world.scale.votes) == ([], None, True)


def test_a_workbook_can_hold_either():
    pd.DataFrame({"Statement": TITLES, "Side": SIDES}).to_excel("topic.xlsx", index=False)
    pd.DataFrame({"Statement": TITLES}).to_excel("list.xlsx", index=False)
    assert load("topic.xlsx").titles == TITLES
    assert worlds.load_world(Source(world="list.xlsx"), unrated=True).titles == TITLES
