"""Two ways to minimise equation 1: `fast`, and the paper's `sgd` as the plain reference."""
