"""The line at the top: where you are, and whether it is saved."""

from rich.cells import cell_len

from paris_tui.tui.lines import Line, Span, clipped, fitted, length
from paris_tui.tui.marks import glyph
from paris_tui.tui.widgets.panel import ScenePanel
from paris_tui.views.tour import ACT_TITLES
from paris_tui.views.world import briefly

BRAND = Span(" PaRIS ", "brand")
STATUS = 11  # the columns kept for the status, so that the rest never shifts
SHORTEST_TITLE = 16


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
            for act, name in ACT_TITLES.items()
        ]
        alone = [Span("  "), *(step[1] for step in steps if step[1].ink == "accent")]
        return [[Span("     "), *[span for step in steps for span in step][1:]], alone]

    def _facts(self) -> list[Line]:
        scene, dot = self.scene, Span(" · ", "muted")
        name = "yourself" if scene.live and scene.yourself else scene.who
        role = ("as " if scene.yourself else "you are ") * scene.live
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
