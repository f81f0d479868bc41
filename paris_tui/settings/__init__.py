"""Every option of a run, declared once for the commands, the app and Python."""

from paris_tui.settings.run import NEWCOMER, Settings
from paris_tui.settings.source import GENERATED, Source

__all__ = ["GENERATED", "NEWCOMER", "Settings", "Source"]
