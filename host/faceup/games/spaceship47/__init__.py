"""Spaceship 47: its checks, its campaigns' sheets, and an example."""
