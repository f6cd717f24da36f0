"""Politeness and safety for every request."""
