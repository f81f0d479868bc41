"""The board that a room's host projects."""
