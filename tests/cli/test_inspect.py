import json
from pathlib import Path

import numpy as np

from paris_tui.engine.run.simulation import Simulation
from paris_tui.settings import Settings
from paris_tui.worlds import load_world
from tests.support import paris, paris_json, refusal
from tests.worlds.samples import agreement, write_csv, write_voteview


def test_the_paper_s_world():
    seen = paris_json("inspect")
    assert (seen["users"], seen["items"], seen["ratings"]) == (50, 200, 10_000)
    assert seen["scale"] == [1, 10]
    sizes = {"red_users": 25, "blue_users": 25, "red_items": 100, "blue_items": 100}
    assert sizes.items() <= seen["camps"].items()
    assert sum(seen["most_polarized"][0]["histogram"]) == 50
    assert not seen["sampled"]


def test_a_huge_generated_world_is_sampled():
    seen = paris_json("inspect", "--n-users", 200_000, "--n-items", 100_000)
    assert (seen["ratings"], seen["sampled"]) == (20_000_000_000, True)


def test_a_file_is_explained_and_its_text_stays_text():
    rows = [f"u{n},a,{1 + n % 2 * 4},[/] \x1b[31mSplit\nu{n},b,5,Loved\n" for n in range(6)]
    Path("my ratings.csv").write_text(
        "who,item,stars,title\n" + "".join(rows) + "u0,b,4,\nu9,c,,\n"
    )
    arguments = ("inspect", "my ratings.csv", "--user-column", "who")
    seen = paris_json(*arguments)
    assert (seen["users"], seen["items"], seen["ratings"]) == (6, 2, 12)
    assert (seen["scale"], seen["camps"]) == ([1, 5], None)
    assert [item["histogram"] for item in seen["most_polarized"]] == [[3, 0, 0, 0, 3]]
    assert [item["title"] for item in seen["least_polarized"]] == ["Loved"]

    shown = paris(*arguments).stdout
    for fact in ("rating ← stars", "1 row with no rating", "rated again: 1", "not applicable"):
        assert fact in shown
    assert "[/] [31mSplit" in shown
    assert "paris --world 'my ratings.csv' --user-column who --user u0" in shown


def test_members_are_named_and_the_source_is_credited():
    write_voteview(Path())
    done = paris("inspect", "--world", "S114_votes.csv")
    assert "▲ 102 · MEMBER, No. 2 (R-ZZ) · 60 ratings" in done.stdout
    assert "voteview.com" in done.stderr


def test_mistakes():
    assert "paris worlds" in refusal("inspect", "nowhere.csv")
    assert "give one" in refusal("inspect", "a.csv", "--world", "b.csv")


def write_votes(groups, share=1.0):
    cells, rng = np.ndenumerate(agreement()), np.random.default_rng(0)
    rows = [
        (u, f"Plan {i}", "yes" if liked else "no", groups[u % len(groups)])
        for (u, i), liked in cells
        if rng.random() < share
    ]
    write_csv(Path("votes.csv"), [("user", "item", "vote", "party"), *rows])
    return len(rows)


def test_camps_are_described_beside_the_file_s_own_groups():
    write_votes(["Town", "Country"] * 3 + ["Coast", "Country"])
    seen = paris_json("inspect", "votes.csv")
    camps = seen["camps"]
    assert camps["names"] == {"red": "Country", "blue": "Town"}
    assert [int(each["item"][5:]) % 2 for each in camps["defining"]["red"]] == [1, 1, 1]
    assert [each["blue_mean"] for each in camps["defining"]["blue"]] == [10, 10, 10]
    assert camps["strength"] > 0.6 and camps["agreement"] == 1
    assert (seen["group_count"], seen["advice"], seen["fill"]) == (3, [], None)
    shown = " ".join(paris("inspect", "votes.csv").stdout.split())
    for fact in ("What Town (blue) stands for", "100% 0%", "the file has 3 groups", "less error"):
        assert fact in shown


def test_a_small_camp_that_is_sharply_opposed_is_not_called_weak(command):
    rng, sides = np.random.default_rng(0), np.repeat([1, -1], [290, 10])
    liked = np.outer(sides, np.resize([1, -1], 40)) + rng.logistic(0, 0.7, (300, 40)) > 0
    rows = [(u, i, int(vote)) for (u, i), vote in np.ndenumerate(liked)]
    write_csv(Path("few.csv"), [("user", "item", "rating"), *rows])
    seen = json.loads(command("inspect", "few.csv", "--json")[1])
    assert seen["camps"]["blue_users"] == 10 and seen["camps"]["strength"] < 0.08
    assert (seen["camps"]["weak"], seen["advice"]) == (False, [])


def test_a_threshold_is_suggested_only_if_it_gives_camps():
    rows = [(u, i, 9 if liked else 6) for (u, i), liked in np.ndenumerate(agreement())]
    write_csv(Path("kind.csv"), [("user", "item", "rating"), *rows])
    seen = paris_json("inspect", "kind.csv")
    assert seen["camps"] is None
    option = seen["advice"][0].rstrip(".").split()[-2:]
    assert paris_json("inspect", "kind.csv", *option)["camps"]["red_users"] == 12


def test_a_filled_world_says_so_and_only_its_record_is_known():
    count = write_votes(["Town", "Country"], share=0.5)
    seen = paris_json("inspect", "votes.csv", "--fill")
    assert seen["ratings"] == count
    assert seen["fill"]["error"] < 0.5 * seen["fill"]["baseline_error"]
    assert "paris --world votes.csv --fill --user" in paris("inspect", "votes.csv", "--fill").stdout
    settings = Settings(world="votes.csv", fill=True, known=1)
    state = Simulation(load_world(settings), settings).state
    assert (state.known.count, state.left.sum()) == (count, 24 * 60 - count)
