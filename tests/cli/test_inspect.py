from pathlib import Path

from tests.support import paris, paris_json, refusal
from tests.worlds.samples import write_voteview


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
