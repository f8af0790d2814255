"""Every sentence that a player reads, in each language."""
