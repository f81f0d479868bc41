"""Trains the Φ classifier on generated histograms that are polarized, or not, by construction.

`python -m paris_tui.engine.model.training` prints the weights that `polarization` holds.
"""

import numpy as np

from paris_tui.engine.arrays import Bools, Floats, generator
from paris_tui.engine.model.polarization import MIN_RATINGS, features, shapes
from paris_tui.engine.scale import HIGH, LOW, MAX_GAP, MIDDLE

LEVELS = (2, 3, 5, 10, 0)  # 0 is a continuous scale
MOST_RATINGS = 300


def histogram(polarized: bool, rng: np.random.Generator) -> Floats:
    """One item's ratings: two sizeable wings if `polarized`; else dissent, a bell, or no shape."""
    count = round(MIN_RATINGS * (MOST_RATINGS / MIN_RATINGS) ** rng.random())
    levels = rng.choice(LEVELS)
    # On two levels any bell about the midpoint is a split, so only dissent is left as a contrast.
    form = "wings" if polarized or levels == 2 else rng.choice(["wings", "bell", "bell", "flat"])
    if form == "wings":
        minority = rng.uniform(0.22, 0.5) if polarized else rng.uniform(0, 0.15)
        wings = MIDDLE + rng.choice([-1, 1]) * np.array([1, -1]) * rng.uniform(2, 4.5, 2)
        sides = np.arange(count) < round(minority * count)
        ratings = rng.normal(wings[sides * 1], rng.uniform(0.3, 1.2))
    elif form == "bell":
        ratings = rng.normal(rng.uniform(LOW, HIGH), rng.uniform(0.5, 2), count)
    else:
        ratings = rng.uniform(LOW, HIGH, count)
    if levels:
        step = MAX_GAP / (levels - 1)
        ratings = LOW + step * np.round((ratings - LOW) / step)
    return np.asarray(ratings.clip(LOW, HIGH))


def examples(count: int, seed: int) -> tuple[Floats, Bools]:
    """Features, after a column of ones, and whether each item is polarized."""
    rng = generator(seed, "training")
    polarized = np.arange(count) % 2 == 0
    ratings = [histogram(each, rng) for each in polarized]
    items = np.arange(count).repeat([len(each) for each in ratings])
    shape = shapes(items, np.concatenate(ratings), count)
    return np.column_stack([np.ones(count), *features(shape)]), polarized


def train() -> tuple[float, ...]:
    """Logistic regression by Newton's method."""
    x, polarized = examples(10_000, seed=0)
    weights = np.zeros(x.shape[1])
    for _ in range(25):
        chance = 1 / (1 + np.exp(-x @ weights))
        weights += np.linalg.solve((x.T * chance * (1 - chance)) @ x, x.T @ (polarized - chance))
    return tuple(weights.round(4).tolist())


if __name__ == "__main__":
    print(train())
