import pytest

import paris_tui


@pytest.fixture(scope="session")
def whole(tmp_path_factory):
    """The bytes of a small session."""
    path = tmp_path_factory.mktemp("whole") / "session.parquet"
    paris_tui.autoplay(n_users=4, steps=4, discovery=0.9, out=path)
    return path.read_bytes()


@pytest.fixture
def session(whole, tmp_path):
    path = tmp_path / "session.parquet"
    path.write_bytes(whole)
    return path
