"""Puts compare, explain or the map beside the list, whichever the scene holds."""

from typing import TYPE_CHECKING

from textual.widget import Widget

from paris_tui.tui.widgets.explain import Explain
from paris_tui.tui.widgets.feed import Compare
from paris_tui.views.explanation import Explanation
from paris_tui.views.scene import Scene

if TYPE_CHECKING:
    from paris_tui.tui.widgets.map import Map


class LensHolder:
    def __init__(self, parent: Widget) -> None:
        self._parent = parent
        self._widget: Compare | Explain | Map | None = None

    async def show(self, scene: Scene) -> None:
        if self._widget and type(scene.lens) is type(self._widget.scene.lens):
            self._widget.show(scene)
        elif self._widget or scene.lens:
            with self._parent.app.batch_update():
                if self._widget:
                    await self._widget.remove()
                self._widget = _widget_for(scene) if scene.lens else None
                self._parent.screen.set_class(bool(self._widget), "-lens")
                if self._widget:
                    await self._parent.mount(self._widget)


def _widget_for(scene: Scene) -> "Compare | Explain | Map":
    if isinstance(scene.lens, tuple):
        return Compare(scene)
    if isinstance(scene.lens, Explanation):
        return Explain(scene)
    from paris_tui.tui.widgets.map import Map

    return Map(scene)
