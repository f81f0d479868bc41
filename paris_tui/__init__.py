"""Feel a filter bubble form, break it with a dial, and measure it."""

__version__ = "0.1.0"
