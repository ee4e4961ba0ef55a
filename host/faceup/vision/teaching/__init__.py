"""Teaches a user's own dice from pictures, and recognises them in play."""
