from tests.store.databases import cluster, location, opened, postgres_url, sqlite_path

__all__ = ["cluster", "location", "opened", "postgres_url", "sqlite_path"]
