import json
import os
from contextlib import suppress

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paris_tui import ParisError, autoplay, open_session
from paris_tui.engine.recommenders.base import Scorer
from paris_tui.recording.reader import Session
from paris_tui.recording.resume import resumed_settings, resumed_world
from paris_tui.settings import Settings
from paris_tui.worlds import load_world


def rewrite(path, header=None, settings=None, **columns):
    table = pq.read_table(path)
    stored = json.loads(table.schema.metadata[b"paris"]) | (header or {})
    if settings:
        stored["settings"] |= settings
    for name, values in columns.items():
        place = table.schema.get_field_index(name)
        table = table.remove_column(place)
        if values is not None:
            table = table.add_column(place, name, pa.array([values] * len(table)))
    pq.write_table(table.replace_schema_metadata({"paris": json.dumps(stored)}), path)


DAMAGE = {
    "truncated": lambda path: path.write_bytes(path.read_bytes()[:-100]),
    "is empty": lambda path: path.write_bytes(b""),
    "not a Parquet file": lambda path: path.write_text("user,item,rating\n"),
    "not a session saved by paris": lambda path: pq.write_table(pa.table({"a": [1]}), path),
    "format_version 3.*upgrade": lambda path: rewrite(path, {"format_version": 3, "titles": 7}),
    "'rating' has the wrong type": lambda path: rewrite(path, rating="high"),
    "no column 'camp'": lambda path: rewrite(path, camp=None),
    "ovhr_tk is out of range": lambda path: rewrite(path, ovhr_tk=1.5),
    "event holds an unknown name": lambda path: rewrite(path, event="dance"),
    "contradict": lambda path: rewrite(path, step=0),
    "metadata cannot be read.*--top-k": lambda path: rewrite(path, settings={"top_k": 10**9}),
    "There is no session file": lambda path: path.unlink(),
    "is not a file": lambda path: (path.unlink(), path.mkdir()),
}


@pytest.mark.parametrize("cause", DAMAGE)
def test_a_bad_file_is_named_for_what_it_is(session, cause):
    DAMAGE[cause](session)
    with pytest.raises(ParisError, match=cause):
        open_session(session)


def test_a_small_file_that_unpacks_hugely_is_refused(session):
    table = pq.read_table(session)
    pq.write_table(table.take(np.zeros(150_000, int)), session, compression="zstd")
    assert session.stat().st_size < 1_000_000
    with pytest.raises(ParisError, match="unpacks to far more"):
        Session(session)


def test_a_flipped_bit_in_the_figures_is_noticed(session, whole):
    chunk = pq.read_metadata(session).row_group(0).column(11)
    at = chunk.data_page_offset + chunk.total_compressed_size - 20
    session.write_bytes(whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :])
    with pytest.raises(ParisError, match="damaged"):
        open_session(session)


@settings(max_examples=150)
@given(
    st.lists(
        st.tuples(st.floats(0, 1, exclude_max=True), st.binary(max_size=4)), min_size=1, max_size=3
    )
)
def test_damaged_bytes_give_a_result_or_a_sentence(tmp_path_factory, whole, changes):
    data, path = bytearray(whole), tmp_path_factory.getbasetemp() / "damaged.parquet"
    for where, patch in changes:
        at = int(where * len(data))
        data[at : at + max(len(patch), 1)] = patch
    path.write_bytes(data)
    with suppress(ParisError):
        assert open_session(path).summary["steps"] == 16


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=2), inner, max_size=2)
    ),
    max_leaves=3,
)


@settings(max_examples=150)
@given(st.data())
def test_damaged_metadata_gives_a_result_or_a_sentence(tmp_path_factory, whole, data):
    path = tmp_path_factory.getbasetemp() / "odd.parquet"
    path.write_bytes(whole)
    stored = json.loads(pq.read_metadata(path).metadata[b"paris"])
    header, options = (
        data.draw(st.dictionaries(st.sampled_from(sorted(keys)), JSON, max_size=1))
        for keys in (stored.keys() - {"settings"}, stored["settings"])
    )
    rewrite(path, header, options)
    with suppress(ParisError):
        assert '"steps": 16' in json.dumps(open_session(path).summary, allow_nan=False)


def test_a_strangers_code_is_imported_only_if_you_name_it(session, tmp_path, monkeypatch):
    (tmp_path / "planted.py").write_text("open('imported', 'w').close()")
    monkeypatch.syspath_prepend(tmp_path)
    for option in ("recommender", "choice", "drift_model"):
        rewrite(session, settings={"recommender": "paris", "choice": "random", option: "planted:X"})
        assert open_session(session).summary["users"] == 4
        with pytest.raises(ParisError, match="If you trust it"):
            resumed_settings(Session(session).header, {})
        named = resumed_settings(Session(session).header, {option: "planted:X"})
        assert getattr(named, option) == "planted:X"
    assert not os.listdir(tmp_path).count("imported")


@pytest.mark.parametrize("world", ["//host/share/r.csv", r"\\host\share\r.csv"])
def test_a_strangers_network_path_is_not_followed(session, world):
    rewrite(session, settings={"world": world, "n_users": 50})
    with pytest.raises(ParisError, match="another machine"):
        resumed_settings(Session(session).header, {})


def test_resume_keeps_the_settings_and_the_world(session):
    header = Session(session).header
    resumed_world(header, load_world(resumed_settings(header, {})))
    with pytest.raises(ParisError, match="--seed cannot change"):
        resumed_settings(header, {"seed": 1})
    with pytest.raises(ParisError, match="has changed"):
        resumed_world(header, load_world(Settings(n_users=4, gap=3)))


def test_names_too_long_for_one_metadata_key_go_on_in_the_next(monkeypatch):
    monkeypatch.setattr("paris_tui.recording.header.LONGEST", 1000)
    run = autoplay(n_users=4, steps=4, out="long.parquet")
    stored = pq.read_metadata("long.parquet").metadata
    assert len(stored) > 2 and max(map(len, stored.values())) == 1000
    assert open_session("long.parquet") == run


def test_the_header_says_what_each_camp_stands_for_and_what_was_never_shown(session):
    header, world = Session(session).header, load_world(Settings(n_users=4))
    for camp, side in header.camps.items():
        defining = world.camps.defining[camp][: len(side.statements)]
        assert side.statements == {world.items[n]: world.titles[n] for n in defining}
        assert len(side.statements.keys() - set(header.items)) == 8
    assert [side[:2] for side in header.camps.values()] == [("Build", 100), ("Conserve", 100)]


def test_a_scorer_that_gives_only_scores_leaves_predictions_null():
    class Newest(Scorer):
        predicts_ratings = False

        def predict(self, users, items, discovery):
            return np.zeros((len(users), 1)) + items

    run = autoplay(recommender=Newest(), n_users=2, steps=2, out="scores.parquet")
    assert open_session("scores.parquet") == run and run.summary["mse_test"] is None
    assert run.events["shown_predicted"].to_pylist() == [[None] * 5] * 6
