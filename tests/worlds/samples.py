"""Small worlds of our own, in each format."""

import csv
import io
from pathlib import Path

import numpy as np
import pytest

from paris_tui.errors import ParisError
from paris_tui.settings import Source
from paris_tui.worlds import load_world

FILES = Path(__file__).parent / "files"


def load(path, **options):
    return load_world(Source(world=path, **options))


def read(content, name="ratings.csv", **options):
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    return load(name, **options)


def refused(content, name="ratings.csv", **options):
    with pytest.raises(ParisError) as caught:
        read(content, name, **options)
    return str(caught.value)


def ratings_of(world):
    """{(user, item): rating}, on the world's own scale."""
    truth = world.truth
    triples = zip(truth.users, truth.items, world.scale.outward(truth.ratings), strict=True)
    return {(world.users[u], world.items[i]): float(r) for u, i, r in triples}


def csv_text(rows):
    csv.writer(text := io.StringIO()).writerows(rows)
    return text.getvalue()


def write_csv(path, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)


def agreement(n_users=24, n_items=60):
    """Whether each user is for each item: mostly when both are even, or both odd."""
    users, items = np.indices((n_users, n_items))
    return ((users + items) % 2 == 0) ^ ((7 * users + 3 * items) % 23 == 0)


def write_polis(folder):
    """24 voters on 60 statements, beside a rejected statement, a pass and a changed vote."""
    votes = np.where(agreement(), 1, -1)
    rows = [(1000 + u, "", i, u, vote) for (u, i), vote in np.ndenumerate(votes)]
    rows += [(5, "", 1, 0, -votes[0, 1]), (9000, "", 2, 0, 0), (1000, "", 60, 0, 1)]
    header = ("timestamp", "datetime", "comment-id", "voter-id", "vote")
    write_csv(folder / "votes.csv", [header, *rows])
    votes[0, 2] = 0
    write_csv(
        folder / "participants-votes.csv",
        [
            ("participant", "group-id", "n-comments", "n-votes", "n-agree", *range(61)),
            *((u, u % 2, 0, 60, 30, *row, "" if u else 1) for u, row in enumerate(votes)),
        ],
    )
    write_csv(
        folder / "comments.csv",
        [
            ("timestamp", "comment-id", "author-id", "agrees", "moderated", "comment-body"),
            *((1, i, 0, 0, -(i == 60), f'Proposal {i},\n"as amended"') for i in range(61)),
        ],
    )


def write_voteview(folder, stem="S114", republicans=0):
    """24 members, of whom the even or the odd are Republicans, a President, and 60 roll calls."""
    chamber = {"S": "Senate", "H": "House"}[stem[0]]
    session = (int(stem[1:]), chamber)
    codes = np.where(agreement(), 1 + np.arange(60) % 3, 4 + np.arange(60) % 3)
    codes[0, 0] = 9
    write_csv(
        folder / f"{stem}_votes.csv",
        [
            ("congress", "chamber", "rollnumber", "icpsr", "cast_code", "prob"),
            *((*session, i + 1, f"{100 + u}.0", c, 99.5) for (u, i), c in np.ndenumerate(codes)),
            (*session, 1, "99999.0", 1, ""),
        ],
    )
    parties = [200 if u % 2 == republicans else 100 for u in range(24)]
    write_csv(
        folder / f"{stem}_members.csv",
        [
            ("congress", "chamber", "icpsr", "state_abbrev", "party_code", "bioname"),
            (session[0], "President", 99999, "USA", 100, "PRESIDENT, The"),
            *((*session, 100 + u, "ZZ", p, f"MEMBER, No. {u}") for u, p in enumerate(parties)),
        ],
    )
    write_csv(
        folder / f"{stem}_rollcalls.csv",
        [
            ("congress", "chamber", "rollnumber", "bill_number", "vote_desc", "vote_question"),
            *((*session, i, f"B{i}", f"To mend road {i}", "On Passage") for i in range(1, 61)),
        ],
    )
