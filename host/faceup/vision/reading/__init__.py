"""From one picture to a reading of each die in it."""
