"""Blue Planet's Synergy System: its checks, its campaigns' sheets, and an example."""
