"""The default store: one file, and nothing to install."""

from coucou.store.sqlite.store import SqliteStore

__all__ = ["SqliteStore"]
