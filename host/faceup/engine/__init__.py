"""Checks, their notation, outcomes and exact odds. It knows no game."""
