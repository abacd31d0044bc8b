"""Choosing the database, and keeping it safe."""
