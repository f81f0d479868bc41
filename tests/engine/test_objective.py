import numpy as np
import pytest

from paris_tui.engine.model.objective import Objective, depolarize, target
from paris_tui.engine.model.sgd import descend, gradient

WORKED = [  # r, λ, r̄, g, Φ, r′, t
    (8, 0.5, 5.5, 2, 0.9, 6.831588, 7.415794),
    (3, 0.5, 5.5, 2, 0.9, 4.825029, 3.912515),
    (8, 1, 5.5, 2, 0.9, 5.783094, 5.783094),
    (3, 1, 5.5, 2, 0.9, 6.462750, 6.462750),
    (10, 1, 5.5, 9, 1, 3.5, 3.5),
    (1, 1, 5.5, 9, 1, 5.5, 5.5),
    (5.5, 0.2, 6, 0, 0.5, 5.476916, 5.495383),
    (8, 0, 5.5, 2, 0.9, 8, 8),
    (8, 1, 5.5, 2, 0, 8, 8),
]


@pytest.mark.parametrize(("r", "discovery", "mean", "gap", "phi", "moved", "t"), WORKED)
def test_worked_values(r, discovery, mean, gap, phi, moved, t):
    depolarized = depolarize(r, discovery, mean, gap, phi, like=5.5)
    assert depolarized == pytest.approx(moved, abs=1e-6)
    assert target(r, depolarized, discovery) == pytest.approx(t, abs=1e-6)


def test_one_worked_update():
    p, q = descend(np.array([1.0, 2]), np.array([2, 1.5]), 8, 6.831588, 0.5, eta=0.01)
    assert p == pytest.approx([1.096632, 2.072474], abs=1e-6)
    assert q == pytest.approx([2.048316, 1.596632], abs=1e-6)


def test_an_update_is_clipped_at_zero():
    p, q = descend(np.array([0.01, 3]), np.array([3.0, 3]), 1, 1, 0, eta=0.01)
    assert p[0] == 0 and (q > 0).all()


def test_equation_3_is_the_gradient_of_equation_1(make_known, rng):
    known = make_known()
    known.discovery[:] = rng.random(50)
    objective = Objective(known, "blend")
    p, q = rng.random((50, 5)), rng.random((200, 5))
    users, items, ratings = known.ratings()
    terms = objective.terms(ratings, known.discovery[users], items)
    along_p, along_q = gradient(p[users], q[items], ratings, *terms)
    for factors, owners, along in ((p, users, along_p), (q, items, along_q)):
        for row, column in [(0, 0), (7, 3), (49, 4)]:
            factors[row, column] += 1e-4
            above = objective.value(p, q)
            factors[row, column] -= 2e-4
            numerical = (above - objective.value(p, q)) / 2e-4
            factors[row, column] += 1e-4
            assert along[owners == row, column].sum() == pytest.approx(numerical, rel=1e-6)


def test_the_objective_is_least_squares_on_the_targets_plus_a_constant(make_known, rng):
    known = make_known(discovery=0.6)
    objective = Objective(known, "blend")
    users, items, ratings = known.ratings()
    targets = objective.targets(ratings, known.discovery[users], items)

    def constant():
        p, q = rng.random((50, 5)), rng.random((200, 5))
        return objective.value(p, q) - ((targets - np.vecdot(p[users], q[items])) ** 2).sum()

    assert constant() == pytest.approx(constant())
