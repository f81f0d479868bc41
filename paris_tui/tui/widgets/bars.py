"""The lines below the panels: the guidance, and the keys."""

from collections.abc import Sequence

from textual.geometry import Size

from paris_tui.tui.keys import Key
from paris_tui.tui.lines import Line, Span, fitted, inked, length, wrapped
from paris_tui.tui.marks import sentences
from paris_tui.tui.widgets.panel import Panel, ScenePanel
from paris_tui.views.guidance import guidance
from paris_tui.views.tour import blind_advice, dial_advice

MOST_NOTICE = 6  # lines


class Guide(ScenePanel):
    """The answer to the last key, or else the guidance. An alarm stands above both."""

    _alarm = ""
    notice = ""  # how the world was read, until play starts

    def show_alarm(self, alarm: str) -> None:
        if alarm != self._alarm:
            self._alarm = alarm
            self.redraw()

    def redraw(self) -> None:
        super().redraw()
        if len(self._lines) != self.size.height or not self._lines:
            self.refresh(layout=True)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self.draw(width, 0))

    def draw(self, width: int, height: int) -> list[Line]:
        scene, room = self.scene, max(width - 2, 2)
        advise = {"blind": blind_advice, "dial": dial_advice}.get(scene.act or "", guidance)
        said = scene.message or ("" if scene.reveal else str(advise(scene)))
        alarm = wrapped(self._alarm, room)[:4] if self._alarm else ()
        notice = wrapped(self.notice, room) if self.notice and not scene.reveal else ()
        if len(notice) > MOST_NOTICE:
            notice = (*notice[: MOST_NOTICE - 1], "… and more, which `paris inspect` lists.")
        lines = [[Span(f" {text}", "alarm", "save_elsewhere")] for text in alarm]
        lines += [[Span(f" {text}", "muted")] for text in notice]
        ink = "warning" if scene.message else "guide"
        lines += [[Span(" "), *line] for line in sentences(said, room, scene.world, ink)[:8]]
        least = 2 if scene.act and not scene.reveal else 0  # so that the tour's list stays still
        return lines + [[]] * (least - len(lines))


class KeyBar(Panel):
    def __init__(self, keys: Sequence[Key]) -> None:
        super().__init__()
        self._keys = keys

    def show(self, keys: Sequence[Key]) -> None:
        if keys != self._keys:
            self._keys = keys
            self.redraw()

    def draw(self, width: int, height: int) -> list[Line]:
        hints = [
            inked([Span(f" {key.cap}", "key"), Span(f" {key.word} ")], "", key.action)
            for key in self._keys
            if key.word
        ]
        always = hints.pop(-2) + hints.pop()
        while hints and sum(map(length, hints)) + length(always) - 1 > width:  # its last space
            hints.pop()
        line = [span for hint in hints for span in hint]
        return [fitted(line, max(width, length(line + always)), always)]
