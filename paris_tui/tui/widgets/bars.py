"""The single lines above and below the panels."""

from collections.abc import Sequence

from rich.cells import cell_len

from paris_tui.tui.keys import Key
from paris_tui.tui.lines import Line, Span, clipped, fitted, inked, length, wrapped
from paris_tui.tui.marks import camp_name
from paris_tui.tui.widgets.panel import Panel, ScenePanel
from paris_tui.views.guidance import guidance
from paris_tui.views.scene import Scene
from paris_tui.views.world import briefly

BRAND = Span(" PaRIS ", "brand")
STATUS = 11  # the columns kept for the status, so that the rest never shifts


class Heading(ScenePanel):
    _status, _playing = Span(""), False

    def show_status(self, status: Span) -> None:
        if status != self._status:
            self._status = status
            self.redraw()

    def show_playing(self, playing: bool) -> None:
        """Whether the simulated user is playing on."""
        self._playing = playing
        self.redraw()

    def draw(self, width: int, height: int) -> list[Line]:
        scene = self.scene
        tail = [Span(", "), camp_name(scene.camp)] if scene.camp else []
        tail += [
            Span(" · ", "muted"),
            Span(clipped(scene.recommender, 20), "", "switch" * scene.live),
            Span(" · ", "muted"),
            Span(f"{scene.rated:,} rated"),
            Span(" ▶ auto" * self._playing, "accent", "auto"),
        ]
        room = width - length([BRAND, *tail]) - STATUS - 4
        name = "yourself" if scene.live and scene.yourself else scene.who
        role = "you are " * scene.live
        ways = (role + name, role + briefly(name), briefly(name))
        who = next((way for way in ways if cell_len(scene.world.title + way) <= room), ways[-1])
        world = clipped(scene.world.title, max(room - cell_len(who), room // 2))
        line = [
            BRAND,
            Span(f" {world}", "strong", "change_world" * scene.live),
            Span(" · ", "muted"),
            Span(clipped(who, room - cell_len(world)), "", "change_user"),
        ]
        return [fitted(line + tail, width - 1, [self._status])]


class Guide(ScenePanel):
    """The answer to the last key, or else the guidance. An alarm stands above both."""

    _alarm = ""

    def show_alarm(self, alarm: str) -> None:
        if alarm != self._alarm:
            self._alarm = alarm
            self.redraw()

    def draw(self, width: int, height: int) -> list[Line]:
        scene, room = self.scene, max(width - 2, 2)
        said, ink = (scene.message, "warning") if scene.message else (str(guidance(scene)), "guide")
        alarm = wrapped(self._alarm, room)[:4] if self._alarm else ()
        lines = [[Span(f" {text}", "alarm", "save_elsewhere")] for text in alarm]
        lines += [[Span(f" {text}", ink)] for text in wrapped(said, room)[:8]]
        if len(lines) != height:
            self.styles.height = len(lines)
        return lines


class KeyBar(Panel):
    def __init__(self, keys: Sequence[Key]) -> None:
        super().__init__()
        self._keys = [key for key in keys if key.word]

    def draw(self, width: int, height: int) -> list[Line]:
        hints = [
            inked([Span(f" {key.cap}", "key"), Span(f" {key.word} ")], "", key.action)
            for key in self._keys
        ]
        always = hints.pop(-2) + hints.pop()
        while hints and sum(map(length, hints)) + length(always) - 1 > width:  # its last space
            hints.pop()
        line = [span for hint in hints for span in hint]
        return [fitted(line, max(width, length(line + always)), always)]


def keys_for(scene: Scene, keys: Sequence[Key]) -> list[Key]:
    """With no simulated user, the bar offers a person's own ways to rate instead."""
    if not (scene.live and scene.yourself):
        return list(keys)
    own = Key("", "", "", "y n", word="vote" if scene.world.scale.votes else "like, dislike")
    return [own if key.action == "enter" else key for key in keys if key.action != "auto"]
