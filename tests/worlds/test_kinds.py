"""A small file for each kind that is easily misread. files/expected.json has the right results."""

import json
import re
import shlex

import pytest

from paris_tui.camps import BLUE, RED
from paris_tui.errors import ParisError
from tests.worlds.samples import FILES, load

KINDS = {row["file"]: row for row in json.loads((FILES / "expected.json").read_text("utf-8"))}
PLANS = ["Longer pool hours", "More allotments", "New marina", "Night buses", "Paid parking"]
PLANS += ["Wider bypass"]


def options_of(words):
    pairs = zip(words[::2], words[1::2], strict=True)
    return {flag[2:].replace("-", "_"): value for flag, value in pairs}


def settled(file):
    return load(FILES / file, **options_of(KINDS[file]["options"]))


def is_right(world, file):
    result = KINDS[file]["result"]
    if file == "overall-and-comment.csv" and "Overall" in world.items:
        result = result | {"items": 7, "ratings": 84}
    counts = len(world.users), len(world.items), world.truth.counts.sum()
    on_scale = result["scale"] in (None, [world.scale.low, world.scale.high])
    return on_scale and counts == (result["users"], result["items"], result["ratings"])


def those(*alone):
    return [file for file, row in KINDS.items() if row["alone"] in alone]


@pytest.mark.parametrize("file", those("reads", "may ask", "as today"))
def test_with_its_options_a_file_gives_its_result(file):
    assert is_right(settled(file), file)


@pytest.mark.parametrize("file", those("may ask"))
def test_alone_a_file_gives_its_result_or_asks_with_an_option_that_it_needs(file):
    try:
        assert is_right(load(FILES / file), file)
    except ParisError as error:
        offered = {
            w for line in re.findall(r"`paris inspect (.*?)`", str(error)) for w in line.split()
        }
        assert offered & set(KINDS[file]["options"][::2])


@pytest.mark.parametrize(
    "file", ["codes-8-9.csv", "matrix-99.csv", "mixed-scales.csv", "blank-headings.csv"]
)
def test_the_first_command_offered_settles_it(file):
    with pytest.raises(ParisError) as caught:
        load(FILES / file)
    _, _, path, *words = shlex.split(re.search("`(.*?)`", str(caught.value))[1])
    assert is_right(load(path, **options_of(words)), file)
    assert "0..10`" not in str(caught.value)


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        ("formulas-not-calculated.xlsx", "formulas with no stored value in New marina"),
        ("polis-importance.csv", "importance flags, not votes"),
    ],
)
def test_a_file_without_its_ratings_is_refused(file, cause):
    with pytest.raises(ParisError, match=cause):
        load(FILES / file)


@pytest.mark.parametrize(
    "file",
    [
        *("grid-prefix.csv", "two-row-header.csv", "qualtrics-de.csv", "qualtrics-bookkeeping.csv"),
        *("polis-unreviewed", "polis-saved-later", "polis-two-downloads/votes (1).csv"),
    ],
)
def test_titles_are_the_plans_alone(file):
    assert sorted(settled(file).titles) == PLANS


def test_what_cannot_be_told_is_said():
    columns = load(FILES / "item-first.csv").understood["Check columns"]
    assert "user ← column 1, item ← column 2" in columns
    assert "cp1252" in load(FILES / "cyrillic-1251.csv").understood["Check text"]
    assert "Автобусы" in settled("cyrillic-1251.csv").titles


def test_a_camp_column_needs_no_ids():
    users = settled("camp-column-no-ids.csv").camps.users.tolist()
    assert users == [RED] * 9 + [BLUE] * 3


def test_namesakes_stay_two_people():
    assert {"Ada", "Ada (2)"} <= set(settled("people-across-same-name.csv").users)


def test_unapproved_statements_can_be_kept():
    assert "never approved" in settled("polis-unreviewed").left_out[0]
    assert "testing 123" in load(FILES / "polis-unreviewed", unapproved=True).titles


def test_a_list_option_can_be_repeated(command):
    file = FILES / "codes-8-9.csv"
    _, out, err = command("inspect", file, "--missing", "8", "--missing", "9,-9", "--json")
    assert json.loads(out)["ratings"] == 574
    assert "no rating matches -9" in err
