import numpy as np
import pytest

from paris_tui.camps import BLUE, RED
from paris_tui.views.group import Group, GroupEvents
from paris_tui.views.group_map import places
from paris_tui.views.statements import Votes, statements

MARKS = {"y": 1.0, "n": -1.0}


def voting(rows, camps=None, item_camps=None, bots=()):
    """A row of y, n and . for each person."""
    votes = [
        (p, i, MARKS[v]) for p, row in enumerate(rows) for i, v in enumerate(row) if v in MARKS
    ]
    person, item, liking = map(np.array, zip(*votes, strict=True))
    camps = np.array(camps or [0] * len(rows))
    item_camps = np.array(item_camps or [0] * len(rows[0]))
    zeros, shown = np.zeros(len(item)), item[:, None]
    events = GroupEvents(
        *(person, zeros, camps[person], zeros, zeros == 0, zeros != 0, shown, item_camps[shown]),
        *(item, liking, zeros, zeros, zeros),
    )
    return Group(events, np.isin(np.arange(len(rows)), bots), item_camps)


def test_many_votes_outrank_few():
    red, blue = ["yyyyn", "yyyyn", ".y.yn", ".y.yn"], ["nnyyn", "nnyyn", ".n.yn", ".n.yn"]
    found = statements(voting(red + blue, [RED] * 4 + [BLUE] * 4), 5)
    assert [each.item for each in found.divisive] == [1, 0]
    assert [each.item for each in found.shared] == [3, 2]
    assert found.divisive[0].votes == {RED: Votes(4, 4), BLUE: Votes(0, 4)}


def test_a_group_with_one_camp_counts_as_one():
    found = statements(voting(["yyny", "yyn.", "nyn.", "nyn."], [RED] * 4), 5)
    assert [(each.item, each.votes) for each in found.divisive] == [(0, {0: Votes(2, 4)})]
    assert [each.item for each in found.shared] == [1]


def test_bots_count_only_where_people_are_too_few():
    rows = ["y"] * 3 + ["n"] * 3
    people = statements(voting(rows, bots=[3, 4, 5]), 5)
    assert (people.shared[0].votes, people.with_bots) == ({0: Votes(3, 3)}, False)
    assert statements(voting(rows, bots=[1, 2, 3, 4, 5]), 5).with_bots


def test_the_map_parts_camps_that_rated_nothing_in_common():
    x = places(voting(["yy..", "yy..", "..yy", "..yy"], item_camps=[RED, RED, BLUE, BLUE]))[:, 0]
    assert x.tolist() == [1, 1, -1, -1]


def test_without_camps_the_map_finds_the_two_largest_differences():
    first, second = np.array([1, 1, -1, -1] * 5), np.array([1, -1, 1, -1] * 5)
    rows = [
        "ny"[a > 0] * 8 + "ny"[b > 0] * 3
        for a, b in zip(first.tolist(), second.tolist(), strict=True)
    ]
    x, y = places(voting(rows)).T
    assert abs(np.corrcoef(x, first)[0, 1]) == pytest.approx(1, abs=0.01)
    assert abs(np.corrcoef(y, second)[0, 1]) == pytest.approx(1, abs=0.01)


def test_people_who_all_agree_lie_together():
    assert np.ptp(places(voting(["yyn"] * 4)), axis=0) == pytest.approx([0, 0], abs=1e-6)
