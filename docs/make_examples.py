"""Writes the example sessions. Run it from the project's root."""

from pathlib import Path

import paris_tui
from paris_tui.camps import RED
from paris_tui.engine.events import SIMULATED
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
    save(play, "bubble")


def tour():
    """A newcomer who likes red's headlines answers blind, and then turns the dial half way."""
    play = Play(paris_tui.load_world(), Settings(user="new", recommender="bridge"))
    play.actor = SIMULATED
    for discovery, lists in ((0, 10), (0.5, 6)):
        play.turn(discovery)
        for _ in range(lists):
            play.rate(0, 9 if play.now.shown[0].camp == RED else 2)
    save(play, "tour")


def save(play, name):
    Saver(play, Destination(Path(f"sessions/example-{name}.parquet"), force=True)).close()


if __name__ == "__main__":
    bubble()
    tour()
    crowd = {"n_users": 12, "steps": 12, "order": "round", "choice": "taste", "drift": 0.05}
    paris_tui.autoplay(
        recommender="bridge",
        discovery=0.4,
        out="sessions/example-crowd.parquet",
        force=True,
        **crowd,
    )
