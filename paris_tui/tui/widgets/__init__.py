"""Widgets that draw a scene, the same in play and in replay."""
