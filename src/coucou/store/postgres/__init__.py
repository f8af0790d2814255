"""The store that several servers share. It needs the `postgres` extra."""

from coucou.store.postgres.store import PostgresStore

__all__ = ["PostgresStore"]
