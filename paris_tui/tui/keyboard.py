"""Textual's Unix driver, for keyboards that can send a byte that is not UTF-8."""

from textual._xterm_parser import XTermParser
from textual.drivers.linux_driver import LinuxDriver


class TolerantDriver(LinuxDriver):
    def run_input_thread(self) -> None:
        """Drop the bytes that cannot be decoded, keep the keys that came with them, and go on."""
        while not self.exit_event.is_set():
            try:
                return super().run_input_thread()
            except UnicodeDecodeError as error:
                if keys := error.object.decode(errors="ignore"):
                    for message in XTermParser().feed(keys):
                        self.process_message(message)
