"""The options of a run."""

from dataclasses import dataclass

from paris_tui.errors import ParisError
from paris_tui.settings.option import option
from paris_tui.settings.source import MAX_RATINGS, WORLD, Source

NEWCOMER = "new"
NEEDS_A_PERSON = "--user new is you, so it needs `paris play`; give a user's id."
KNOWN_SHARE = 0.3
OWN_CODE = ("recommender", "choice", "drift_model")  # these can name package.module:Class

MODEL, LOOP, PEOPLE = "Recommender", "The loop", "Simulated users"


def names_own_code(name: str | None) -> bool:
    """Whether a value of one of OWN_CODE would import somebody's module."""
    return ":" in (name or "")


@dataclass(frozen=True, kw_only=True)
class Settings(Source):
    """Everything that decides a run: the same settings give the same events."""

    recommender: str = option(
        "paris",
        "A scorer (paris, nmf, mf, prcp, popular, random), a dial (bridge, explore, mmr, "
        "calibrated, consensus, notes), or SCORER+DIAL. Either can be your own module:Class.",
        MODEL,
    )
    discovery: float = option(0.0, "The dial λ, 0 to 1.", MODEL, flag="--lambda", limits=(0, 1))
    top_k: int = option(5, "Items in a list.", MODEL, limits=(1, 100))
    rank: int = option(5, "Factors in the model.", MODEL, limits=(1, 100))
    phi: float | None = option(
        None, "Fix every item's polarization Φ. Default: the classifier.", MODEL, limits=(0, 1)
    )
    solver: str = option(
        "fast", "Least squares, or the paper's gradient descent.", MODEL, choices=("fast", "sgd")
    )
    learning_rate: float = option(0.01, "The step size η of sgd.", MODEL, limits=(1e-6, 10))
    known: float | None = option(
        None,
        "The share of ratings known at the start. Default: 0.3; 1 for yourself on real ratings.",
        MODEL,
        limits=(0, 1),
    )
    user: str | None = option(None, "The id of the user to act as.", WORLD)
    items: str | None = option(
        None,
        "List every item, or only those that take a side. Default: all; sided for yourself.",
        MODEL,
        choices=("all", "sided"),
    )
    cold: float = option(
        0.0, "The share of users of whom nothing is known at the start.", PEOPLE, limits=(0, 1)
    )
    steps: int = option(30, "Lists shown to each user.", LOOP, limits=(1, 1_000_000))
    scenario: str = option(
        "a", "a: everyone has λ. b: only the acting user does.", LOOP, choices=("a", "b")
    )
    order: str = option(
        "user", "User after user, or all together in rounds.", LOOP, choices=("user", "round")
    )
    choice: str = option(
        "random", "How a user picks: random, top, taste, or package.module:Class.", PEOPLE
    )
    drift: float = option(
        0.0, "How far an opinion moves toward each item consumed.", PEOPLE, limits=(0, 1)
    )
    backfire: float = option(
        0.0, "How far it moves away from an item that is too distant.", PEOPLE, limits=(0, 1)
    )
    reinforce: float = option(
        0.0, "How far an item of its own side pushes it outward.", PEOPLE, limits=(0, 1)
    )
    drift_model: str | None = option(
        None, "Your own rule for how opinions move, as package.module:Class.", PEOPLE
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.scenario == "b" and self.order == "round":
            raise ParisError(
                "--order round needs --scenario a: in scenario b each user has a run of their own."
            )
        if self.drift_model and (self.drift or self.backfire or self.reinforce):
            raise ParisError(
                "--drift-model replaces --drift, --backfire and --reinforce; give one or the other."
            )
        if self.n_users * self.n_items * self.known_share(generated=True) > MAX_RATINGS:
            raise ParisError(
                f"--n-users × --n-items × --known is over the limit of {MAX_RATINGS:,} known "
                "ratings; lower one of them."
            )
        if self.solver != "sgd" and self.learning_rate != Settings.learning_rate:
            raise ParisError("--learning-rate applies only with --solver sgd.")

    def known_share(self, generated: bool) -> float:
        """A newcomer has no hidden ratings to protect, so a whole real record can be known."""
        if self.known is not None:
            return self.known
        return 1.0 if self.user == NEWCOMER and not generated else KNOWN_SHARE
