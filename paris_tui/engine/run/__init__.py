"""A run: the simulation, and the people or simulated users who drive it."""
