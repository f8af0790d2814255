"""The data behind the review and strategy pages."""

from aiohttp import web


def study_routes() -> list[web.RouteDef]:
    """Handlers reach a table's last game by `await request.app[SITE].last_record(request)`."""
    return []
