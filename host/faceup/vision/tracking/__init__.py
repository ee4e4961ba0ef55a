"""Follows each die from frame to frame, and tells those that were thrown from the rest."""
