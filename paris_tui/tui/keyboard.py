"""Textual's Unix driver, for keyboards that can send a byte that is not UTF-8.

Textual decodes the terminal's descriptor itself, strictly, and has no setting for that. A driver
of one's own is what `App` offers, and this one only starts the input again.
"""

from textual.drivers.linux_driver import LinuxDriver
from textual.events import Key


class TolerantDriver(LinuxDriver):
    def run_input_thread(self) -> None:
        """Of what was read with such a byte, the letters and digits are kept, up to any escape."""
        while not self.exit_event.is_set():
            try:
                return super().run_input_thread()
            except UnicodeDecodeError as error:
                typed = error.object.decode(errors="ignore").partition("\x1b")[0]
                for character in filter(str.isalnum, typed):
                    self.process_message(Key(character, character))
