import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=30, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _private_folders(tmp_path, monkeypatch):
    """No test writes to the checkout or to the user's cache."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PARIS_SESSIONS", raising=False)
    monkeypatch.setenv("PARIS_CACHE", str(tmp_path / "cache"))
    # A closed port on loopback: a download that no test asked for fails at once.
    monkeypatch.setenv("PARIS_MIRROR", "http://127.0.0.1:9")
