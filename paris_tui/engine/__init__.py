"""The simulation. It does no I/O and knows no screen or file format."""
