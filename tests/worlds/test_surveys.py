"""Matrices as surveys and spreadsheets leave them: stray columns, statistics and worded steps."""

import random

import numpy as np
import pytest

from tests.worlds.samples import ratings_of, read, refused

FILMS = ["Alien", "Up", "1917", "Total Recall", "Mean Girls", "Jaws"]
MARKS = np.random.default_rng(0).integers(1, 6, (30, len(FILMS)))
EXPECTED = {(f"u{u}", FILMS[i]): mark for (u, i), mark in np.ndenumerate(MARKS)}
FIVE = ["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree"]
SOMEWHAT = ["Somewhat disagree", "Neither agree nor disagree", "Somewhat agree"]


def text(rows):
    return "".join(",".join(map(str, row)) + "\n" for row in rows)


def matrix(steps=(1, 2, 3, 4, 5)):
    rows = ([f"u{u}", *(steps[mark - 1] for mark in row)] for u, row in enumerate(MARKS))
    return [["Name", *FILMS], *rows]


def with_column(rows, at, heading, cycle):
    cells = [heading, *(cycle * len(rows))]
    return text([*row[:at], cell, *row[at:]] for row, cell in zip(rows, cells, strict=False))


@pytest.mark.parametrize("at", [0, 1, 4, 7])
@pytest.mark.parametrize(
    ("heading", "cycle", "steps"),
    [
        ("How old are you?", [17, 18, 19], range(1, 6)),
        ("Alter", [17, 18, 19], range(1, 6)),
        ("Year of study", [1, 2, 3, 4, 5], range(1, 6)),
        ("Gender", [1, 2], range(1, 6)),
        ("Avg rating", [2.5, 3, 4], range(1, 6)),
        ("Moyenne", [2.83, 3.17, 3], range(1, 6)),
        ("Happy to take part?", ["Yes"], FIVE),
        ("Anything else?", ["", "no", "Good fun"], FIVE),
        ("Alter", [17, 18, 19], FIVE),
    ],
)
def test_a_column_of_something_else_is_left_out_wherever_it_is(heading, cycle, steps, at):
    world = read(with_column(matrix(steps), at, heading, cycle))
    assert ratings_of(world) == EXPECTED
    assert world.left_out == [f"not ratings: {heading}"]


@pytest.mark.parametrize("at", [0, 4, 7])
@pytest.mark.parametrize(
    ("heading", "cycle"), [("Party", [3, 1, 5, 4]), ("Loved", [5]), ("Rare", [""] * 29 + [1])]
)
def test_a_column_of_ratings_stays_wherever_it_is(heading, cycle, at):
    world = read(with_column(matrix(), at, heading, cycle))
    assert (set(world.items), world.left_out) == ({*FILMS, heading}, [])
    assert ("Check columns" in world.understood) == (heading == "Party")


def test_a_column_of_parties_names_the_camps():
    rows = [["Name", "A", "B"], *([f"u{u}", 1 + u % 2 * 4, 5 - u % 2 * 4] for u in range(8))]
    world = read(with_column(rows, 2, "Party", ["red", "blue"]))
    assert world.understood["Camps"].startswith("as named")


def test_a_count_of_each_row_s_ratings_is_not_an_item():
    rows = [[2 + u % 2, u - 4.25, 9.1 - u, 0.3 if u % 2 else 99] for u in range(8)]
    assert read(text(rows), layout="grid", missing="99").items == ["2", "3", "4"]


@pytest.mark.parametrize("named", ["Pets, if any", '"pets, if any"', "3", ["Pets, if any"], [3]])
def test_columns_are_ignored_by_name_or_number(named):
    world = read(with_column(matrix(), 2, '"Pets, if any"', [1, 2]), ignore_columns=named)
    assert ratings_of(world) == EXPECTED
    assert world.left_out == ["ignored: Pets, if any"]


def test_a_slip_in_a_column_of_ratings_is_refused_not_dropped():
    rows = matrix()
    rows[3][2] = 55
    assert "row 4, Up: '55'" in refused(text(rows))


@pytest.mark.parametrize(
    "names",
    [["Class average"], ["Average rating", "Mean score"], ["Highest", "Lowest"], ["Max", "Min"]],
)
def test_rows_of_statistics_are_not_users(names):
    extra = [[name, *row] for name, row in zip(names, (MARKS.max(0), MARKS.min(0)), strict=False)]
    assert ratings_of(read(text(matrix() + extra))) == EXPECTED


@pytest.mark.parametrize("marks", [[5] * 6, [5, 1, 2, 3, 4, 5]])
def test_max_is_a_person(marks):
    rows = [*matrix(), ["Max", *marks], ["Min", 2, 2, 3, 4, 1, 5]]
    assert {"Max", "Min"} <= set(read(text(rows)).users)


@pytest.mark.parametrize("titles", [["Alien", "Brazil", "Up"], ["1917", "300", "Yes"]])
def test_titles_may_look_like_ratings(titles):
    rows = [["Who", *titles], ["ann", 4, 1, 2], ["bob", 1, 5, 3]]
    assert read(text(rows)).items == read(text(row[1:] for row in rows), layout="grid").items
    assert set(read(text(rows)).items) == set(titles)


@pytest.mark.parametrize(
    "steps",
    [
        [FIVE[0], *SOMEWHAT, FIVE[4]],
        [FIVE[1], *SOMEWHAT, FIVE[3]],
        ["1 - Strongly disagree", 2, 3, 4, "5 - Strongly agree"],
        ["5 = Strongly disagree", 4, 3, 2, "1 = Strongly agree"],
        ["1 star", "2 stars", "3 (OK)", "Good (4)", "5: Superb"],
    ],
)
def test_five_worded_steps(steps):
    assert ratings_of(read(text(matrix(steps)))) == EXPECTED


def test_seven_worded_steps():
    steps = [*FIVE[:2], *SOMEWHAT, *FIVE[3:]]
    world = read(text([["Name", "Q"], *enumerate(steps)]))
    assert (world.scale.high, list(ratings_of(world).values())) == (7, [1, 2, 3, 4, 5, 6, 7])


@pytest.mark.parametrize("third_row", [[], [['"{""ImportId"":""x""}"'] * 9]])
def test_qualtrics(third_row):
    codes = ["StartDate", "Finished", "ResponseId", *(f"Q{n}" for n in range(6))]
    questions = ["Start Date", "Finished", "Response ID", *FILMS]
    rows = (["2024-01-01", 1, *row] for row in matrix()[1:])
    world = read(text([codes, questions, *third_row, *rows]))
    assert world.titles == FILMS
    assert list(ratings_of(world).items()) == [
        ((user, f"Q{FILMS.index(film)}"), mark) for (user, film), mark in EXPECTED.items()
    ]


@pytest.mark.parametrize("seed", range(40))
def test_a_clean_matrix_loses_nothing_in_any_order(seed):
    rng = random.Random(seed)
    top, filled = rng.choice([5, 7, 10, 20, 100]), rng.choice([0.3, 0.7, 1])
    users = [f"u{n}" for n in range(rng.choice([3, 8, 40]))]
    means = {f"i{n}": rng.uniform(1, top) for n in range(rng.choice([3, 6, 15]))}
    cells = {
        (user, item): min(top, max(1, round(rng.gauss(mean, top / 4))))
        for user in users
        for item, mean in means.items()
        if rng.random() < filled
    } | {("u0", "i0"): 1, ("u1", "i0"): top, ("u2", "i0"): top // 2 + 1, ("u0", "i1"): top - 1}
    items = rng.sample(list(means), len(means))
    rng.shuffle(users)
    rows = ([user, *(cells.get((user, item), "") for item in items)] for user in users)
    assert ratings_of(read(text([["Who", *items], *rows]))) == cells
