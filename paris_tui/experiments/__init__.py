"""Sweeps, statistics, and the paper's table and figures."""
