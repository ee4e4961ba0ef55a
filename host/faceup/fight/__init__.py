"""Conditions, the steps that rolls offer, and the order of a fight. Knows no table."""
