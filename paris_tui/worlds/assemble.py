"""From entries to a world that depends neither on the order of the rows nor on the file's form."""

import hashlib
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from paris_tui.engine.arrays import Floats, Ints
from paris_tui.engine.people.fill import FilledTruth
from paris_tui.engine.scale import Scale
from paris_tui.engine.truth import RecordedTruth
from paris_tui.engine.world import Camps, World
from paris_tui.errors import ParisError
from paris_tui.settings import Source
from paris_tui.settings.source import MAX_ITEMS, MAX_RATINGS, MAX_USERS
from paris_tui.worlds.camp_labels import choose_camps, groups_of
from paris_tui.worlds.layouts.parsed import ParsedRatings
from paris_tui.worlds.limits import check_count
from paris_tui.worlds.repeats import latest
from paris_tui.worlds.tables.table import Cells, CodedColumn


def assemble(parsed: ParsedRatings, source: Source, name: str, address: str) -> World:
    scale = replace(parsed.scale, threshold=source.threshold)
    users, items, truth = settle(parsed, source.min_ratings)
    camps, no_camps = choose_camps(parsed, source, truth, users, items, scale.like)
    names = parsed.user_names
    world = World(
        name=name,
        address=address,
        scale=scale,
        users=users,
        items=items,
        titles=[parsed.titles.get(id) or id for id in items],
        truth=truth,
        camps=camps,
        no_camps=no_camps,
        fingerprint=fingerprint(users, items, truth, scale, camps),
        user_names=[names.get(id, id) for id in users] if names else None,
        groups=groups_of(parsed, users),
        credit=parsed.credit,
        understood=parsed.understood,
        left_out=parsed.table.left_out,
    )
    return _filled(world, truth) if source.fill else world


def _filled(world: World, recorded: RecordedTruth) -> World:
    truth = FilledTruth(recorded, len(world.items))
    errors = {"error": truth.error, "baseline_error": truth.baseline_error}
    return replace(
        world,
        truth=truth,
        unfilled=recorded,
        fill={name: round(error * world.scale.unit**2, 6) for name, error in errors.items()},
        fingerprint=f"{world.fingerprint}:filled",
    )


def settle(parsed: ParsedRatings, min_ratings: int) -> tuple[list[str], list[str], RecordedTruth]:
    """The ids in order, and one rating for each pair that has one."""
    name, notes = parsed.table.name, parsed.table.left_out
    check_count(name, len(parsed.ratings), MAX_RATINGS, "ratings")
    check_count(name, len(parsed.users.texts), MAX_USERS, "users")
    check_count(name, len(parsed.items.texts), MAX_ITEMS, "items")
    if np.isnan(parsed.ratings).all():
        raise ParisError(f"{name} holds no ratings: every one is blank or marked as missing.")
    users, items = _in_order(parsed.users), _in_order(parsed.items)
    for kind, ids in (("users", users), ("items", items)):
        if alike := _look_alikes(ids.texts):
            parsed.understood[f"Check {kind}"] = f"{alike[0]!r} and {alike[1]!r} count as two"
    bits = len(items.texts).bit_length()
    # In place, since fresh memory costs more than the arithmetic.
    pairs, spare = users.codes, items.codes
    pairs <<= bits
    pairs |= spare
    pairs, kept = latest(parsed, pairs)
    spare = np.bitwise_and(pairs, (1 << bits) - 1, out=spare[: len(pairs)])
    items = CodedColumn(items.texts, spare)
    users = CodedColumn(users.texts, np.right_shift(pairs, bits, out=pairs))
    ratings: Floats = parsed.ratings[kept]
    del pairs, spare, kept
    if (passes := np.isnan(ratings)).any():
        notes.append(f"passes and absences, which are not ratings: {passes.sum():,}")
        users, items, ratings = users.at(~passes), items.at(~passes), ratings[~passes]
    if min_ratings > 1:
        kept = _well_rated(users.codes, items.codes, min_ratings)
        notes.append(f"ratings below --min-ratings {min_ratings}: {len(ratings) - len(kept):,}")
        users, items, ratings = users.at(kept), items.at(kept), ratings[kept]
    if not len(ratings):
        raise ParisError(
            f"--min-ratings {min_ratings} leaves nothing of {name}; give a lower number."
            if min_ratings > 1
            else f"{name} holds no ratings: every vote was taken back by a pass."
        )
    (user_ids, user), (item_ids, item) = _in_use(users), _in_use(items)
    truth = RecordedTruth(user, item, parsed.scale.inward(ratings), len(user_ids), len(item_ids))
    return user_ids, item_ids, truth


def _in_order(ids: CodedColumn) -> CodedColumn:
    """Natural order: u2 before u10, and 007 just before 7."""
    keys = pa.table({"natural": _natural(ids.texts), "text": ids.texts})
    order = pc.sort_indices(keys, [("natural", "ascending"), ("text", "ascending")]).to_numpy()
    places = np.empty(len(order), np.int64)
    places[order] = np.arange(len(order))
    return CodedColumn(ids.texts.take(order), places[ids.codes])


def _natural(texts: Cells) -> Cells:
    """Text in which every number is 20 digits long, or the number alone where that is all."""
    with suppress(pa.ArrowInvalid):
        if pc.all(pc.ascii_is_decimal(texts)).as_py():
            return texts.cast(pa.int64())
    padded = pc.replace_substring_regex(texts, r"\d+", "0" * 20 + r"\0")
    return pc.replace_substring_regex(padded, r"0*(\d{20,})", r"\1")


def _look_alikes(texts: Cells) -> list[str]:
    """Ids that differ only as a slip of the hand would: they stay apart, but it is worth a word."""
    if pc.all(pc.ascii_is_decimal(texts)).as_py():
        return []
    spelling = pc.utf8_rtrim(pc.utf8_lower(pc.utf8_normalize(texts, "NFKC")), ".")
    codes = spelling.dictionary_encode().indices.to_numpy()
    counts = np.bincount(codes)
    return texts.filter(codes == counts.argmax()).to_pylist() if counts.max() > 1 else []


def _well_rated(users: Ints, items: Ints, least: int) -> Ints:
    """Dropping a user can leave an item short, and so on, until all who remain have enough."""
    kept = np.arange(len(users))
    while True:
        enough = (np.bincount(users)[users] >= least) & (np.bincount(items)[items] >= least)
        if enough.all():
            return kept
        kept, users, items = kept[enough], users[enough], items[enough]


def _in_use(ids: CodedColumn) -> tuple[list[str], Ints]:
    codes = ids.codes
    used = np.bincount(codes, minlength=len(ids.texts)) > 0
    return ids.texts.filter(used).to_pylist(), codes if used.all() else (used.cumsum() - 1)[codes]


def fingerprint(
    users: list[str], items: list[str], truth: RecordedTruth, scale: Scale, camps: Camps | None
) -> str:
    about = (users, items, scale.low + 0.0, scale.high + 0.0, scale.votes, scale.like)
    digest = hashlib.sha256(ascii(about).encode())
    arrays = [truth.counts.astype("<i4"), truth.items.astype("<i4"), truth.ratings]
    for array in arrays + ([camps.users, camps.items] if camps else []):
        digest.update(array.data)
    return digest.hexdigest()[:32]
