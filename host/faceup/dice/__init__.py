"""Types of dice, and the files of a user's own. Nothing here looks at a picture."""
