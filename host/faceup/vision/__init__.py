"""From pictures to readings, from readings over time to throws, and from lessons to own dice."""
