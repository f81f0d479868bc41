"""One self-contained page about a room, or about sessions that were handed in."""
