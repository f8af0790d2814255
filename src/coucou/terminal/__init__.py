"""The terminal client: local games, hosted tables, rules and records."""
