"""What is known, Φ, equation 1, and its two solvers: `fast`, and the paper's `sgd`."""
