"""Worlds from statements that nobody has rated."""

from collections import Counter

import numpy as np
import pyarrow as pa

from paris_tui.camps import BLUE, RED
from paris_tui.engine.scale import Scale
from paris_tui.engine.truth import RecordedTruth
from paris_tui.engine.world import World
from paris_tui.errors import ParisError
from paris_tui.settings import Source
from paris_tui.settings.source import MAX_RATINGS
from paris_tui.worlds.assemble import fingerprint
from paris_tui.worlds.generated import GeneratedTruth
from paris_tui.worlds.layouts.parsed import ParsedRatings
from paris_tui.worlds.layouts.scales import VOTES
from paris_tui.worlds.limits import check_count
from paris_tui.worlds.messages import listed, masked, shown
from paris_tui.worlds.statements import MAX_STATEMENTS
from paris_tui.worlds.tables.table import Table, coded
from paris_tui.worlds.vocabulary import NO_RATING, folded

COMMON_GROUND = NO_RATING | {"both", "neither", "neutral", "common", "all", "0"}
GOOD_GAME = 20  # statements a side: four lists of five


def simulate_crowd(table: Table, pairs: list[tuple[str, str]], source: Source) -> ParsedRatings:
    """Half of the crowd is on each side, and rates as the generated world's users do."""
    sides: dict[str, str] = {}
    for text, side in pairs:
        if folded(sides.setdefault(text, side)) != folded(side):
            raise ParisError(f"{table.name} puts {shown(text)!r} on two sides; give it one.")
    if len(sides) < len(pairs):
        table.left_out.append(f"statements that stand twice: {len(pairs) - len(sides):,}")
    spellings = {folded(side): side for side in reversed(sides.values())}
    counts = Counter(spellings[folded(s)] for s in sides.values() if folded(s) not in COMMON_GROUND)
    if len(counts) != 2:
        found = listed([f"{side} ({count})" for side, count in counts.most_common()]) or "none"
        raise ParisError(
            f"{table.name} is a topic, which needs exactly two sides, but it has {found}. Write "
            "'both' beside a statement that both sides like."
        )
    check_count(table.name, source.n_users * len(sides), MAX_RATINGS, "ratings")
    labels = sorted(counts, key=folded)
    camp_of = dict(zip(map(folded, labels), (RED, BLUE), strict=True))
    item_camps = np.array([camp_of.get(folded(side), 0) for side in sides.values()], np.int8)
    user_camps = np.resize(np.array([RED, BLUE], np.int8), source.n_users)
    # One file is one world, as with real ratings, so --seed plays no part in the crowd.
    truth = GeneratedTruth(user_camps, item_camps, source.gap, 0)
    users, items, ratings = truth.entries(np.arange(source.n_users * len(sides)))
    ids = coded(pa.array(users + 1)), coded(pa.array(items + 1))
    understood = {
        "Layout": "a topic: statements and their sides",
        "Users": f"a simulated crowd of {source.n_users:,}, half on each side (see --n-users)",
    }
    if (fewest := min(counts.values())) < GOOD_GAME:
        understood["Check length"] = (
            f"a side with {fewest} statements soon runs out; a good game has {GOOD_GAME} or more"
        )
    parsed = ParsedRatings(table, items, *ids, ratings, Scale(), understood)
    name_of = {RED: labels[0], BLUE: labels[1], 0: ""}
    parsed.titles = {str(n): text for n, text in enumerate(sides, 1)}
    parsed.item_camps = {str(n): name_of[camp] for n, camp in enumerate(item_camps.tolist(), 1)}
    parsed.user_camps = {str(n): name_of[camp] for n, camp in enumerate(user_camps.tolist(), 1)}
    return parsed


def unrated_world(statements: list[str], source: Source, name: str, address: str) -> World:
    """Items to vote on, and as yet no users."""
    check_count(name, len(statements), MAX_STATEMENTS, "statements")
    titles = [text if source.keep_ids else masked(text) for text in dict.fromkeys(statements)]
    items, none = [str(n + 1) for n in range(len(titles))], np.empty(0, np.int64)
    truth = RecordedTruth(none, none, np.empty(0), 0, len(items))
    repeats = len(statements) - len(titles)
    return World(
        name=name,
        address=address,
        scale=VOTES,
        users=[],
        items=items,
        titles=titles,
        truth=truth,
        camps=None,
        no_camps="Nobody has voted on these statements yet.",
        fingerprint=fingerprint([], titles, truth, VOTES, None),
        understood={"Layout": "statements, one a line, with no ratings"},
        left_out=[f"statements that stand twice: {repeats:,}"] if repeats else [],
    )
