"""Every action, declared once for the keyboard, the key bar, the help and the command palette."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.binding import Binding, BindingType

from paris_tui.views.ratings import digit_ratings, two_answers
from paris_tui.views.scene import Scene


class Key(NamedTuple):
    keys: str  # as Textual names them; none for an action that is only in the palette
    action: str
    command: str  # its name in the palette
    cap: str = ""  # the key as the help shows it; a pair of keys shares the first one's line
    help: str = ""
    word: str = ""  # in the key bar, which drops words from the end when it is short of room


EVERYWHERE = (
    Key("ctrl+p", "app.command_palette", "", "^p", "every action, and themes", "palette"),
    Key("question_mark", "help", "Help", "?", "this help", "help"),
    Key("q", "app.quit", "", "q", "quit (or Ctrl-C)", "quit"),
)

PLAY = (
    Key("down", "move(1)", "Choose the next item", "↑↓", "choose an item", "move"),
    Key("up", "move(-1)", "Choose the item above"),
    Key("enter", "enter", "Give the simulated rating", "enter", "rate as this user would", "rate"),
    Key("", "", "", "1-9 0", "your own rating; 0 is 10"),
    Key("y", "like(True)", "Like, or agree", "y n", "like, dislike"),
    Key("n", "like(False)", "Dislike, or disagree"),
    Key("p", "pass", "Pass on this item", "p", "pass on this item", "pass"),
    Key("equals_sign", "type('=')", "Type a rating", "=", "type any rating, then enter"),
    Key("right", "nudge(1)", "Turn the dial up", "←→", "turn the dial λ", "dial"),
    Key("left", "nudge(-1)", "Turn the dial down"),
    Key("home", "turn(0)", "Turn the dial to 0", "home end", "λ to 0, to 1"),
    Key("end", "turn(1)", "Turn the dial to 1"),
    Key("space", "auto", "Play automatically, or stop", "space", "let the user play on", "auto"),
    Key("u", "undo", "Undo", "u", "undo", "undo"),
    Key("r", "switch", "Next recommender", "r", "next recommender", "recommender"),
    Key("s", "skip", "Skip this list", "s", "skip this list", "skip"),
    Key("c", "look('compare')", "Compare with λ 0", "c", "compare with λ 0"),
    Key("e", "look('explain')", "Explain this item", "e", "explain this item"),
    Key("m", "look('map')", "Map of both camps", "m", "map of users and items"),
    Key("v", "reveal", "The reveal", "v", "the reveal: your lists so far"),
    Key("w", "save_elsewhere", "Save elsewhere", "w", "save to another file"),
    Key("", "change_recommender", "Change recommender"),
    Key("", "change_user", "Change user"),
    Key("", "change_world", "Change world"),
    *(Key(digit, f"type('{digit}')", "") for digit in "1234567890"),
    Key("minus", "type('-')", ""),
    Key("full_stop,comma", "type('.')", ""),
    Key("backspace", "erase", ""),
    Key("escape", "back_out", ""),
    *EVERYWHERE,
)

REPLAY = (
    Key("space", "toggle_playing", "Play or pause", "space", "play, pause", "play"),
    Key("right", "step(1)", "One event forward", "←→", "one event back, forward", "step"),
    Key("left", "step(-1)", "One event back"),
    Key("plus,equals_sign", "speed(1)", "Faster", "+-", "faster, slower", "speed"),
    Key("minus", "speed(-1)", "Slower"),
    Key("b", "branch", "Take over from here", "b", "take over from here", "take over"),
    Key("v", "reveal", "The reveal", "v", "the reveal, up to here", "reveal"),
    Key("u", "change_user", "Choose a user", "u", "follow one user, or all", "user"),
    Key("g", "go_to", "Go to a step", "g", "go to a step", "go to"),
    Key("home", "seek(0)", "First event", "home end", "first, last event"),
    Key("end", "seek(1)", "Last event"),
    Key("pagedown", "leap(1)", "A tenth forward", "pgup pgdn", "a tenth back, forward"),
    Key("pageup", "leap(-1)", "A tenth back"),
    Key("right_square_bracket", "to_turn(1)", "Next turn of the dial", "[ ]", "to a dial turn"),
    Key("left_square_bracket", "to_turn(-1)", "Previous turn of the dial"),
    Key("down", "move(1)", ""),
    Key("up", "move(-1)", ""),
    Key("enter", "enter", ""),
    Key("escape", "back_out", "Saved sessions", "esc", "the saved sessions", "sessions"),
    *EVERYWHERE,
)

BROWSER = (
    Key("", "", "", "↑↓", "choose a session", "choose"),
    # The table takes Enter itself, so that it cannot overtake an arrow.
    Key("", "open", "Replay this session", "enter", "replay it", "replay"),
    Key("escape", "app.menu", "The menu", "esc", "the menu", "menu"),
    *EVERYWHERE,
)

MENU = (
    Key("down", "move(1)", "", "↑↓", "choose", "choose"),
    Key("up", "move(-1)", ""),
    Key("enter,space", "pick", "", "enter", "start", "start"),
    *EVERYWHERE[1:],
)

_LEAVE = Key("escape", "back_out", "Leave the tour", "esc", "leave the tour", "full panel")


def keys_for(scene: Scene) -> list[Key]:
    """The keys that would do something now, and no others."""
    if scene.reveal:
        onward = (
            "open the dial" if scene.act == "reveal" else "go back" if scene.live else "play on"
        )
        go_on = Key("enter", "enter", "Go on", "enter", onward, onward)
        return [go_on, *[_LEAVE] * bool(scene.act), *EVERYWHERE[1:]]
    if not scene.live:
        idle = {"reveal": scene.world.no_camps, "branch": not scene.resumable}
        return [key for key in REPLAY if not idle.get(key.action)]
    if scene.act:
        return [*_tour_keys(scene), _LEAVE, *EVERYWHERE[1:]]
    scale, digits = scene.world.scale, sorted(digit_ratings(scene.world.scale).values())
    refused = {
        "enter": scene.yourself,
        "space": scene.yourself,
        "1-9 0": len(digits) < 2,
        "=": scale.votes,
        "e": scene.blind,
        "m": scene.blind,
        "v": scene.blind or scene.world.no_camps,
    }
    answers = ", ".join(two_answers(scale))
    changes = {"y n": {"help": answers, "word": "answer" * scene.yourself}}
    changes["p"] = {"word": "pass" * scene.yourself}
    if len(digits) > 1 and digits[-1] < 10:
        changes["1-9 0"] = {"cap": f"{digits[0]}-{digits[-1]}", "help": "your own rating"}
    return [key._replace(**changes.get(key.cap, {})) for key in PLAY if not refused.get(key.cap)]


def _tour_keys(scene: Scene) -> list[Key]:
    play = {key.cap: key for key in PLAY}
    answers = ", ".join(two_answers(scene.world.scale))
    answer = play["y n"]._replace(help=answers, word=answers)
    if scene.act == "blind":
        return [play["↑↓"], answer, play["p"], play["u"]._replace(word="")]
    papers = play["r"]._replace(help="the paper's dial, and back", word="other dial")
    answer, passing, undo = (key._replace(word="") for key in (answer, play["p"], play["u"]))
    return [play["←→"], play["↑↓"], answer, passing, papers, play["v"], undo]


def bindings(keys: Sequence[Key]) -> list[BindingType]:
    """With priority, a key is handled before the next is read, so their order always holds."""
    return [Binding(key.keys, key.action, show=False, priority=True) for key in keys if key.keys]
