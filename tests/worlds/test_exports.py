"""Polis and Voteview: our own small exports, and the published ones where they are at hand."""

import csv
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from paris_tui.camps import BLUE, RED
from paris_tui.engine.model.polarization import measure
from paris_tui.engine.people.camps import find_camps
from paris_tui.engine.truth import RecordedTruth
from paris_tui.errors import ParisError
from tests.support import DATA, needs_data
from tests.worlds.samples import agreement, load, ratings_of, write_polis, write_voteview


def votes(user, item, without):
    cells = np.ndenumerate(agreement())
    return {
        (str(user + u), str(item + i)): 10 if y else 1 for (u, i), y in cells if (u, i) != without
    }


@pytest.mark.parametrize("absent", ["votes.csv", "participants-votes.csv", "nothing"])
def test_polis_from_either_votes_file(absent):
    write_polis(Path("talk"))
    Path("talk", absent).unlink(missing_ok=True)
    world = load("talk")
    assert ratings_of(world) == votes(0, 0, without=(0, 2))
    assert world.titles[1] == 'Proposal 1,\n"as amended"'
    assert (world.name, world.scale.votes) == ("talk", True)
    assert world.credit == "", "a private conversation is not the publisher's"


def test_exports_survive_being_saved_again():
    write_polis(Path("talk"))
    write_voteview(Path("senate"))
    before = [load(f"./{folder}").fingerprint for folder in ("talk", "senate")]
    pd.read_csv("talk/votes.csv").astype(float).to_csv("talk/votes.csv")
    for file in Path("senate").iterdir():
        file.write_text(file.read_text().upper())
    assert [load(f"./{folder}").fingerprint for folder in ("talk", "senate")] == before


def test_a_polis_vote_is_one_of_three_values():
    write_polis(Path())
    with Path("votes.csv").open("a") as file:
        file.write("1,,1,1,2\n")
    with pytest.raises(ParisError, match="row 1445, vote: '2'"):
        load(".")


def test_a_known_format_takes_no_reading_options():
    write_polis(Path())
    with pytest.raises(ParisError, match="--missing does not apply"):
        load("votes.csv", missing="0")


@pytest.mark.parametrize("republicans", [0, 1])
def test_voteview_has_names_and_red_republicans(republicans):
    write_voteview(Path(), republicans=republicans)
    world = load(".")
    assert ratings_of(world) == votes(100, 1, without=(0, 0))
    assert world.user_names[republicans] == f"MEMBER, No. {republicans} (R-ZZ)"
    assert world.camps.users.tolist() == [[RED, BLUE], [BLUE, RED]][republicans] * 12
    assert world.titles[0] == "To mend road 1 (On Passage, B1)"
    assert "voteview.com" in world.credit


def test_roll_calls_of_several_congresses_stay_apart():
    for stem in ("S114", "S115", "H114"):
        write_voteview(Path("parts"), stem)
    for kind in ("votes", "members", "rollcalls"):
        parts = map(pd.read_csv, Path("parts").glob(f"*_{kind}.csv"))
        pd.concat(parts).to_csv(f"all_{kind}.csv", index=False)
    world = load("all_votes.csv")
    assert world.items[::60] == ["H114-1", "S114-1", "S115-1"]
    assert world.titles[61].startswith("To mend road 2")


@pytest.mark.parametrize("file", [".", "votes.csv", "participants-votes.csv"])
def test_polis_s_groups_come_along_and_can_be_the_camps(file):
    write_polis(Path())
    assert load(file).groups == ["0", "1"] * 12
    camps = load(file, user_camp_column="group-id").camps
    assert {camps.names[side] for side in camps.users[::2]} == {"Group 0"}


def test_polis_s_groups_need_their_file():
    write_polis(Path())
    Path("participants-votes.csv").unlink()
    with pytest.raises(ParisError, match=r"needs participants-votes\.csv"):
        load(".", user_camp_column="group-id")


@pytest.mark.parametrize("votes", ["votes (1).csv", "2026-01-02-0930-9other-votes.csv"])
def test_another_download_s_statements_are_not_taken(votes):
    write_polis(Path())
    Path("votes.csv").rename(votes)
    world = load(votes)
    assert world.titles == world.items
    assert "comments.csv is absent" in world.left_out[0]


def test_voteview_s_parties_can_be_the_camps():
    write_voteview(Path(), republicans=1)
    world = load(".", user_camp_column="party_code")
    assert world.groups == ["Democrat", "Republican"] * 12
    assert world.camps.users.tolist() == [BLUE, RED] * 12
    assert world.understood["Camps"].startswith("as named")


@needs_data
@pytest.mark.parametrize(
    ("path", "counts"),
    [
        ("american-assembly.bowling-green", (1920, 607, 147972)),
        ("ssis.land-bank-farmland.2rumnecbeh.2021-08-01", (389, 186, 26764)),
        ("canadian-electoral-reform", (416, 152, 9973)),
        ("football-concussions", (1246, 45, 10308)),
    ],
)
def test_published_counts_from_tables_of_participants(path, counts):
    world = load(DATA / "polis" / path)
    assert (len(world.users), len(world.items), len(world.truth.ratings)) == counts


PUBLISHED = {
    "polis/brexit-consensus": (201, 50, 4637, (5, 10)),
    "polis/15-per-hour-seattle": (313, 30, 2256, (9, 11)),
    "polis/vtaiwan.uberx": (1797, 99, 42810, (18, 25)),
    "voteview/S114_votes.csv": (100, 502, 48518, (135, 175)),
}


@needs_data
@pytest.mark.parametrize("path", PUBLISHED)
def test_published_counts_and_camps(path):
    world, (*counts, sided) = load(DATA / path), PUBLISHED[path]
    truth = world.truth
    assert [len(world.users), len(world.items), len(truth.ratings)] == counts
    found = sorted(np.sum(world.camps.items == side) for side in (RED, BLUE))
    assert found == pytest.approx(sided, abs=1)
    assert world.credit
    if "polis" in path:
        assert load(DATA / path / "participants-votes.csv").fingerprint == world.fingerprint
    dealt = np.random.default_rng(0).permutation(truth.ratings)
    shuffled = RecordedTruth(truth.users, truth.items, dealt, *counts[:2])
    assert find_camps(shuffled, counts[1], 5.5)[0] is None


@needs_data
def test_film_ratings_have_no_camps():
    world = load(DATA / "movietweetings" / "ratings.dat")
    assert (len(world.users), len(world.items), len(world.truth.ratings)) == (3794, 3096, 10000)
    assert world.camps is None
    assert world.titles[0].startswith("Fantômas")


@needs_data
def test_the_senate_s_camps_are_its_parties_and_party_lines_are_polarized():
    world = load(DATA / "voteview")
    with (DATA / "voteview" / "S114_members.csv").open(encoding="utf-8") as file:
        party = {row["icpsr"]: row["party_code"] for row in csv.DictReader(file)}
    republican = np.array([party[user] == "200" for user in world.users])
    assert np.sum((world.camps.users == RED) == republican) >= 98

    truth = world.truth

    def yeas(voters):
        cast = voters[truth.users]
        return np.bincount(truth.items, cast & (truth.ratings == 10)) / np.bincount(
            truth.items, cast
        )

    phi, _ = measure(truth.items, truth.ratings, len(world.items), world.scale.like)
    assert np.median(phi[abs(yeas(republican) - yeas(~republican)) >= 0.8]) >= 0.9
    assert np.median(phi[abs(yeas(np.ones(100, bool)) - 0.5) >= 0.45]) <= 0.1
