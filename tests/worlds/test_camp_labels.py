"""Camps' names, and camps on real ratings."""

from pathlib import Path

import numpy as np
import pytest

from paris_tui.camps import BLUE, RED
from paris_tui.engine.measures.camp_quality import agreement as rand_index
from paris_tui.errors import ParisError
from tests.support import DATA, needs_data
from tests.worlds.samples import agreement, load, read, refused, write_voteview


def labelled(*labels):
    cells = np.ndenumerate(agreement(12, 6))
    rows = (f"{u},{i},{5 if liked else 1},{labels[u % len(labels)]}\n" for (u, i), liked in cells)
    return "user,item,rating,user_camp\n" + "".join(rows)


@pytest.mark.parametrize(
    ("labels", "names"),
    [
        (("Remain", "Leave", "Remain", "Leave", "REMAIN", "leave"), {RED: "Leave", BLUE: "Remain"}),
        (("0", "2"), {RED: "Group 0", BLUE: "Group 2"}),
        (("Red", "blue"), {}),
    ],
)
def test_camps_are_called_what_the_file_calls_them(labels, names):
    assert read(labelled(*labels)).camps.names == names


@pytest.mark.parametrize("republicans", [0, 1])
def test_found_camps_take_the_names_of_the_parties(republicans):
    write_voteview(Path(), republicans=republicans)
    camps = load("S114_votes.csv").camps
    assert camps.names == {RED: "Republican", BLUE: "Democrat"}
    assert camps.users[republicans] == RED
    assert (camps.items[camps.defining[RED]] == RED).all()


def test_given_names_go_red_first_but_never_mislabel_a_camp():
    plain, named = load("paper"), load("paper", camp_names=" Town , Country")
    assert named.camps.names == {RED: "Town", BLUE: "Country"}
    assert named.fingerprint == plain.fingerprint
    swapped = read(labelled("Remain", "Leave"), camp_names=("remain", "Go")).camps
    assert swapped.names == {RED: "Go", BLUE: "remain"}


@pytest.mark.parametrize("names", ["One", "a,b,c", "Same,same", "a,", "a," + "b" * 41])
def test_names_must_be_two(names):
    with pytest.raises(ParisError, match="--camp-names takes two"):
        load("paper", camp_names=names)


def test_a_column_that_was_asked_for_must_hold_two_camps():
    assert "it holds 'all'" in refused(labelled("All"), user_camp_column="user_camp")


@needs_data
def test_found_camps_agree_with_polis_s_groups_and_with_the_parties():
    worlds = map(load, (DATA / "polis").iterdir())
    assert np.median([rand_index(each.camps.users, each.groups) for each in worlds]) >= 0.75
    senate = load(DATA / "voteview" / "S114_votes.csv")
    republican = np.array(senate.groups) == "Republican"
    assert np.sum(republican == (senate.camps.users == RED)) >= 98
