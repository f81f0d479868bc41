"""The simulation. It knows no screen or file format."""
