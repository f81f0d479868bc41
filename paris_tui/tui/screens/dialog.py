"""The base of the boxes that open over a screen."""

from typing import TypeVar

from textual.screen import ModalScreen

Result = TypeVar("Result")


class Dialog(ModalScreen[Result]):
    def action_close(self) -> None:
        if self.is_active:  # a second key may come before the first has closed it
            self.dismiss()
