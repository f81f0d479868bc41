"""The screens. Those that the first frame does not need are imported when they open."""
