"""What is measured of a run, and what explains it."""
