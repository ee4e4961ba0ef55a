"""Ordinary dice notation, such as `2d20kh1+5 vs 15`."""
