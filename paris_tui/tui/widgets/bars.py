"""The single lines above and below the panels."""

from collections.abc import Sequence

from rich.cells import cell_len
from textual.geometry import Size

from paris_tui.tui.keys import Key
from paris_tui.tui.lines import Line, Span, clipped, fitted, inked, length, wrapped
from paris_tui.tui.marks import glyph, sentences
from paris_tui.tui.widgets.panel import Panel, ScenePanel
from paris_tui.views.guidance import guidance
from paris_tui.views.tour import blind_advice, dial_advice
from paris_tui.views.world import briefly

BRAND = Span(" PaRIS ", "brand")
STATUS = 11  # the columns kept for the status, so that the rest never shifts
SHORTEST_TITLE = 16
ACTS = {"blind": "Answer", "reveal": "Reveal", "dial": "Dial"}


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
        """The fullest form that fits. In the last, the world's name is cut short."""
        scene, room = self.scene, width - STATUS - length([BRAND]) - 1
        forms = self._acts() if scene.act else self._facts()
        title = scene.world.title
        needed = min(cell_len(title), SHORTEST_TITLE)
        tail = next((each for each in forms if length(each) + needed <= room), forms[-1])
        world = Span(f" {clipped(title, max(room - length(tail), 8))}", "strong")
        world = world._replace(action="change_world" * (scene.live and not scene.act))
        return [fitted([BRAND, world, *tail], width - 1, [self._status])]

    def _acts(self) -> list[Line]:
        now = "reveal" if self.scene.reveal else self.scene.act
        steps = [
            [Span("  ›  ", "muted"), Span(name, "accent" if act == now else "muted")]
            for act, name in ACTS.items()
        ]
        alone = [Span("  "), *(step[1] for step in steps if step[1].ink == "accent")]
        return [[Span("     "), *[span for step in steps for span in step][1:]], alone]

    def _facts(self) -> list[Line]:
        scene, dot = self.scene, Span(" · ", "muted")
        name = "yourself" if scene.live and scene.yourself else scene.who
        role = "you are " * scene.live
        camp = [Span(", "), glyph(scene.camp, f" {scene.world.name_of(scene.camp)}")]
        camp, mark = (camp, [Span(" "), glyph(scene.camp, "")]) if scene.camp else ([], [])
        recommender = [dot, Span(clipped(scene.recommender, 20), "", "switch" * scene.live)]
        rated = [
            dot,
            Span(f"{scene.rated:,} rated"),
            Span(" ▶ auto" * self._playing, "accent", "auto"),
        ]
        whole, brief, bare = (
            [dot, Span(each, "", "change_user")]
            for each in (role + name, role + briefly(name), briefly(name))
        )
        return [
            *(who + camp + recommender + rated for who in (whole, brief, bare)),
            bare + mark + recommender + rated,
            bare + mark + rated,
            mark + rated,
            mark,
        ]


class Guide(ScenePanel):
    """The answer to the last key, or else the guidance. An alarm stands above both."""

    _alarm = ""
    notice = ""  # how the world was read, until play starts

    def show_alarm(self, alarm: str) -> None:
        if alarm != self._alarm:
            self._alarm = alarm
            self.redraw()

    def redraw(self) -> None:
        if len(self.draw(self.screen.size.width, 0)) != self.size.height:
            self.refresh(layout=True)
        super().redraw()

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self.draw(width, 0))

    def draw(self, width: int, height: int) -> list[Line]:
        scene, room = self.scene, max(width - 2, 2)
        advise = {"blind": blind_advice, "dial": dial_advice, "reveal": None, None: guidance}[
            scene.act
        ]
        said = scene.message or ("" if scene.reveal or not advise else str(advise(scene)))
        alarm = wrapped(self._alarm, room)[:4] if self._alarm else ()
        notice = wrapped(self.notice, room) if self.notice and not scene.reveal else ()
        if len(notice) > 4:
            notice = (*notice[:3], "… and more, which `paris inspect` lists.")
        lines = [[Span(f" {text}", "alarm", "save_elsewhere")] for text in alarm]
        lines += [[Span(f" {text}", "muted")] for text in notice]
        ink = "warning" if scene.message else "guide"
        lines += [[Span(" "), *line] for line in sentences(said, room, scene.world, ink)[:8]]
        lines += [[]] * (
            2 * bool(scene.act and not scene.reveal) - len(lines)
        )  # so that nothing jumps
        return lines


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
