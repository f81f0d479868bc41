"""Awkward but ordinary files. Each gives exactly its ratings, or asks and then gives them."""

import io
import random
import re
import shlex

import openpyxl
import pytest

from paris_tui.errors import ParisError
from tests.worlds.samples import csv_text, read, refused

PLANS = ["Pool", "Parking", "Buses", "Bypass", "Allotments", "Marina"]
PEOPLE = 24
AGREE = ["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree"]


def step(user, item, count):
    """From 0, with two camps."""
    mean = 0.8 if (user < 14) == (item % 2 == 0) else 0.2
    return min(count - 1, max(0, int(random.Random(f"{user} {item}").gauss(mean, 0.2) * count)))


def matrix(steps=range(1, 6), before=None, after=None, headings=PLANS):
    """`before` and `after` give each other column's cell, from the user's number."""
    before, after = {"Name": "P{}".format} if before is None else before, after or {}
    return [[*before, *headings, *after]] + [
        [
            *(cell(user) for cell in before.values()),
            *(steps[step(user, item, len(steps))] for item in range(len(PLANS))),
            *(cell(user) for cell in after.values()),
        ]
        for user in range(PEOPLE)
    ]


def long(header, row, steps=range(1, 6)):
    pairs = [(user, item) for user in range(PEOPLE) for item in range(len(PLANS))]
    return [header] * bool(header) + [row(u, i, steps[step(u, i, len(steps))]) for u, i in pairs]


def with_codes(rows, *codes):
    """One more person, who answered nothing."""
    return [*rows, ["X", *(codes * 6)[:6]]]


def under(rows, label, statistic):
    return [
        *rows,
        [label, *(statistic(column) for column in list(zip(*rows[1:], strict=True))[1:])],
    ]


def time(user):
    return f"01.05.2024 10:{user // 2:02}:00"


def is_right(world, count):
    """Whatever its ids and their order, each user has the steps that somebody gave."""
    assert (len(world.users), len(world.items)) == (PEOPLE, len(PLANS))
    places = [PLANS.index(t) if t in PLANS else n for n, t in enumerate(world.titles)]
    steps = ((world.truth.ratings - 1) / 9 * (count - 1)).round(6).reshape(PEOPLE, -1)
    given = [[step(user, item, count) for item in places] for user in range(PEOPLE)]
    return sorted(steps.tolist()) == sorted(given)


MICROSOFT = {"Id": lambda u: u + 1, "Start time": time, "Email": lambda u: "anonymous"}
LIME = {"id": lambda u: u + 1, "submitdate": time, "lastpage": lambda u: 2, "seed": lambda u: u**6}
HOW = ["Not at all", "Slightly", "Moderately", "Very", "Extremely"]
SATISFIED = ["dissatisfied", "Neither satisfied nor dissatisfied", "satisfied"]

READ = {
    "a German form": (matrix(before={"Zeitstempel": time, "Name": "Ann {}".format}), 5),
    "Microsoft Forms": (matrix(AGREE, MICROSOFT | {"Total points": lambda u: ""}), 5),
    "LimeSurvey": (matrix(before=LIME), 5),
    "words and no ids": (matrix(AGREE, {}), 5),
    "a scale from nothing": (matrix([f"{how} important" for how in HOW]), 5),
    "satisfaction": (matrix(["Very dissatisfied", *SATISFIED, "Very satisfied"]), 5),
    "poor to excellent": (matrix(["Poor", "Fair", "Good", "Very good", "Excellent"]), 5),
    "two ways to say no": (
        matrix(["Very unhelpful", "Not helpful", "Neutral", "Helpful", "Very helpful"]),
        5,
    ),
    "survey weights": (matrix(after={"wt": lambda u: 0.4 + u / 13}), 5),
    "years of birth": (matrix(after={"Born": lambda u: 1970 + u}), 5),
    "a row of sums": (under(matrix(), "Summe", sum), 5),
    "a row of means": (under(matrix(), "", lambda column: round(sum(column) / PEOPLE, 1)), 5),
    "a footer": ([*matrix(), [], ["Exported on 1 May"]], 5),
    "headings over groups": ([["", "Transport", "", "", "Leisure", "", ""], *matrix()], 5),
    "codes over questions": ([["id", *(f"Q{n}" for n in range(6))], *matrix()], 5),
    "two people called Ada": (matrix(before={"Name": lambda u: f"P{u}" if u > 1 else "Ada"}), 5),
    "topics named like facts": (
        matrix(headings=["A", "Consent", "Feedback", "Gender", "News", "Voter ID"]),
        5,
    ),
    "addresses in two cases": (
        long(["email", "question", "answer"], lambda u, i, r: [f"{'aA'[i % 2]}{u}@x.org", i, r]),
        5,
    ),
    "a quiz's points": (matrix(after={"Points - Pool": lambda u: 0}), 5),
    "consent, as a number": (matrix(after={"I agree to take part": lambda u: 1}), 5),
    "SPSS's blanks and filter": (
        with_codes(matrix(after={"filter_$": lambda u: 1}), "#NULL!"),
        5,
    ),
    "a pandas pivot": (
        [["", *["rating"] * 6], ["movieId", *PLANS], ["userId", *[""] * 6], *matrix()[1:]],
        5,
    ),
    "no header, and no rating at first": (
        [["x", 0, "", 10**9], *long(None, lambda u, i, r: [f"u{u}", i, r, 10**9])],
        5,
    ),
    "Polis's database": (long(["zid", "pid", "tid", "vote"], lambda *row: [7, *row], [1, -1]), 2),
}

# With the options that settle each, which its question must offer.
ASKED = {
    "a mistyped 44": ([*matrix(), ["X", 44]], "--missing 44", 5),
    "8 and 9 beside 1..7": (with_codes(matrix(range(1, 8)), 8, 9), "--missing 8,9", 7),
    "-8 and -9": (with_codes(matrix(range(1, 8)), -8, -9), "--missing -9,-8", 7),
    "77, 88 and 99": (with_codes(matrix(range(11)), 77, 88, 99), "--missing 77,88,99", 11),
    "-9 beside -3..3": (with_codes(matrix(range(-3, 4)), -9), "--missing -9", 7),
    "not sure": (with_codes(matrix(AGREE), "Not sure"), "--missing 'Not sure'", 5),
    "a 0 or 1 column": (matrix(after={"Owns a car": lambda u: u % 2}), "--item-columns 2-7", 5),
    "a 0..10 question": (matrix(after={"Recommend?": lambda u: u % 11}), "--item-columns 2-7", 5),
    "hours of sleep": (matrix(after={"Sleep": lambda u: 5 + u % 5}), "--item-columns 2-7", 5),
    "two scales in words": (
        matrix(AGREE, after=dict.fromkeys("AB", lambda u: ["Oppose", "Support"][u % 2])),
        "--item-columns 2-7",
        5,
    ),
    "schooling, coded like the questions": (
        matrix(headings=[f"Q{n}" for n in range(6)], after={"EDUC": lambda u: 1 + u % 5}),
        "--item-columns 2-7",
        5,
    ),
    "left or right, beside a grid": (
        matrix(headings=[f"Agree? [{n}]" for n in PLANS], after={"Left?": lambda u: 1 + u % 5}),
        "--item-columns 2-7",
        5,
    ),
    "maybe": (matrix(["No", "Maybe", "Yes"]), "--answers No,Maybe,Yes", 3),
    "a parliament's own headings": (
        long(["rcid", "country", "vote"], lambda u, i, r: [i, f"Land {u}", r], ["no", "yes"]),
        "--user-column 2 --item-column 1 --rating-column 3",
        2,
    ),
    "sliders and no ids": (matrix(range(101), {}), "--layout grid", 101),
    "addresses across the top": (
        list(zip(*matrix(before={"": "a{}@x.org".format}), strict=True)),
        "--layout transposed",
        5,
    ),
    "Polis's columns, signs unknown": (
        long(["pid", "tid", "vote"], lambda *row: row, [1, -1]),
        "--answers 1,-1",
        2,
    ),
}


@pytest.mark.parametrize("name", READ)
def test_a_file_that_can_be_read_one_way_is_read(name):
    rows, count = READ[name]
    assert is_right(read(csv_text(rows)), count)


@pytest.mark.parametrize("name", ASKED)
def test_a_file_that_can_be_read_two_ways_asks(name):
    rows, options, count = ASKED[name]
    assert f"`paris inspect ratings.csv {options}`" in refused(csv_text(rows))
    words = shlex.split(options)
    given = {flag[2:].replace("-", "_"): words[words.index(flag) + 1] for flag in words[::2]}
    assert is_right(read(csv_text(rows), **given), count)


@pytest.mark.parametrize(
    ("rows", "flag"),
    [
        (long(["id", "who", "what", "how"], lambda u, i, r: [6 * u + i, u, i, r]), "--user-column"),
        (long(None, lambda u, i, r: [100 + u, f"i{i}", i % 3 + 1, r]), "--rating-column"),
        (matrix(["nie", "selten", "oft"], after={"Bike?": lambda u: "Yes"}), "--answers"),
    ],
)
def test_a_question_names_the_option_even_where_it_cannot_fill_it_in(rows, flag):
    assert flag in refused(csv_text(rows))


@pytest.mark.parametrize("header", ["Timestamp,Your name,Film,Rating", "date,Phone,Film,Rating"])
def test_names_in_a_form_and_telephones_are_numbered_in_a_list_too(header):
    text = csv_text(long(header.split(","), lambda u, i, r: [time(u), f"Ada {u}", PLANS[i], r]))
    assert is_right(world := read(text), 5)
    assert all(map(str.isdecimal, world.users))
    assert "Ada 0" in read(text, keep_ids=True).users


def test_a_question_keeps_the_options_already_given():
    rows = with_codes(matrix(after={"Pets": lambda u: 1}), 8, 9)
    said = refused(csv_text(rows), missing="8", ignore_columns="Pets")
    assert "--ignore-columns Pets --missing 8,9`" in said


@pytest.mark.parametrize(
    "named", ["2-7", "Pool-Marina", "pool..BUSES,5,6:7", PLANS, range(2, 8), "7-2"]
)
def test_item_columns_by_name_number_and_range(named):
    world = read(csv_text(matrix(after={"Pets": lambda u: 1 + u % 3})), item_columns=named)
    assert is_right(world, 5)
    assert world.left_out == ["not ratings: Pets"]


def test_a_column_that_is_named_is_never_dropped():
    rows = matrix(after={"Age": lambda u: 1 + u % 2, "Total": lambda u: 3, "Why": "so {}".format})
    assert {"Age", "Total"} < set(read(csv_text(rows), item_columns="2-9").items)
    assert "Why: 'so 0'" in refused(csv_text(rows), item_columns="2-10")


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"item_columns": "2-99"}, "--item-columns '2-99' is not a column"),
        ({"item_columns": "2-7", "ignore_columns": "Pool"}, "both name Pool"),
        ({"answers": "nein,ja"}, "is not one of --answers"),
        ({"answers": "ja"}, "two or more"),
        ({"missing": ","}, "--missing names nothing"),
        ({"encoding": "klingon"}, "--encoding must be"),
        ({"user_camp_column": "Town"}, "'Town' is not a column"),
        ({"gap": 3}, "--gap does not apply"),
    ],
)
def test_an_option_that_fits_nothing_is_refused(options, said):
    assert said in refused(csv_text(matrix()), **options)


def test_a_code_or_an_answer_that_matches_nothing_is_named():
    world = read(csv_text(matrix(["nie", "oft"])), answers="nie,selten,oft", missing=[98, "weiß"])
    assert world.understood["Check --missing"] == "no rating matches 98, weiß"
    assert world.understood["Check --answers"] == "no rating matches selten"
    assert (world.scale.low, world.scale.high) == (1, 3)


def test_answers_can_turn_numbers_round():
    assert is_right(read(csv_text(matrix(range(5, 0, -1))), answers="5,4,3,2,1"), 5)


@pytest.mark.parametrize(
    "encoding", ["koi8-r", "shift_jis", "gb18030", "utf-16-le", "mac-cyrillic"]
)
def test_any_encoding_can_be_named(encoding):
    text = csv_text(matrix(headings=[*PLANS[:5], "Парк"]))
    assert "Парк" in read(text.encode(encoding), encoding=encoding).titles


def test_a_wrong_encoding_is_refused():
    with pytest.raises(ParisError, match=re.escape("not text in utf-8")):
        read("user,item,rating\nа,б,1\n".encode("cp1251"), encoding="utf-8")


def test_formulas_without_values_matter_only_where_ratings_are():
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in under(
        matrix(after={"Average": lambda u: "=AVERAGE(B2:G2)"}), "Total", lambda _: "=1"
    ):
        book.active.append(row)
    book.save(file)
    assert is_right(read(file.getvalue()), 5)
