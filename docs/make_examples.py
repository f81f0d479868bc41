"""Writes the example sessions. Run it from the project's root."""

from pathlib import Path

import paris_tui
from paris_tui.engine.run.play import Play
from paris_tui.recording.destination import Destination
from paris_tui.recording.saver import Saver
from paris_tui.settings import Settings


def bubble():
    """Ten lists in the bubble, and then the dial goes up."""
    play = Play(paris_tui.load_world(), Settings(user="7"))
    for discovery, lists in ((0, 10), (0.5, 3), (0.8, 6), (1, 6)):
        play.turn(discovery)
        for _ in range(lists):
            play.simulate()
    Saver(play, Destination(Path("sessions/example-bubble.parquet"), force=True)).close()


if __name__ == "__main__":
    bubble()
    crowd = {"n_users": 12, "steps": 12, "order": "round", "choice": "taste", "drift": 0.05}
    paris_tui.autoplay(
        recommender="bridge",
        discovery=0.4,
        out="sessions/example-crowd.parquet",
        force=True,
        **crowd,
    )
