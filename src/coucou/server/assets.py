"""The browser client's files and catalogs, compressed once and served from memory."""

import gzip
from hashlib import sha256
from pathlib import Path

import msgspec
from aiohttp import web

from coucou.text.catalog import languages, load_messages

_WEB = Path(__file__).parent.parent / "web"
_BROWSER_TOPICS = ("cards", "rules", "refusals", "web", "study")

# Not from `mimetypes`, which on Windows reads a registry that may call scripts plain text.
_CONTENT_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".svg": "image/svg+xml",
}


class Asset:
    def __init__(self, body: bytes, suffix: str) -> None:
        self._body = body
        self._gzipped = gzip.compress(body, mtime=0)
        self._content_type = _CONTENT_TYPES[suffix]
        self._etag = f'W/"{sha256(body).hexdigest()[:16]}"'

    async def serve(self, request: web.Request) -> web.Response:
        # Browsers ask again each time, so that an upgrade never mixes old and new modules.
        headers = {"ETag": self._etag, "Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
        if request.headers.get("If-None-Match") == self._etag:
            return web.Response(status=304, headers=headers)
        body = self._body
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            body, headers["Content-Encoding"] = self._gzipped, "gzip"
        return web.Response(
            body=body, headers=headers, content_type=self._content_type, charset="utf-8"
        )


def asset_routes() -> list[web.RouteDef]:
    pages = {
        "/": "index.html",
        "/t/{code}": "index.html",
        "/t/{code}/tv": "index.html",
        "/t/{code}/review": "review.html",
        "/strategy": "strategy.html",
    }
    assets = {path: _page(name, depth=path.count("/") - 1) for path, name in pages.items()}
    for file in _WEB.rglob("*"):
        if file.suffix in _CONTENT_TYPES and file.suffix != ".html":
            path = f"/static/{file.relative_to(_WEB).as_posix()}"
            assets[path] = Asset(file.read_bytes(), file.suffix)
    for language in languages():
        messages = msgspec.json.encode(load_messages(language, _BROWSER_TOPICS))
        assets[f"/api/text/{language}"] = Asset(messages, ".json")
    return [web.get(path, asset.serve) for path, asset in assets.items()]


def _page(name: str, depth: int) -> Asset:
    """Links are relative to the root, so the same page works under any sub-path."""
    root = b"../" * depth or b"./"
    return Asset((_WEB / name).read_bytes().replace(b"{{root}}", root), ".html")
