import signal
import sys
from pathlib import Path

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


@pytest.fixture
def command(monkeypatch, capsys):
    """The command, without the cost of starting Python: its status, stdout and stderr."""
    from paris_tui.cli.main import main

    def call(*arguments):
        monkeypatch.setattr(sys, "argv", ["paris", *map(str, arguments)])
        with pytest.raises(SystemExit) as ended:
            main()
        return ended.value.code, *capsys.readouterr()

    monkeypatch.setattr(signal, "default_int_handler", signal.SIG_DFL)  # pytest keeps its own
    monkeypatch.setattr(sys, "path", [*sys.path])
    modules = set(sys.modules)
    yield call
    for name in sys.modules.keys() - modules:  # a test's own modules go with its folder
        if Path(getattr(sys.modules[name], "__file__", None) or "/").parent == Path.cwd():
            del sys.modules[name]
