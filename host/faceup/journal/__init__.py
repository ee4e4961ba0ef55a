"""The journal: every revision of every roll, and every throw, in SQLite."""
