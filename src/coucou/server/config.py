"""What the operator chooses."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from ipaddress import IPv4Network, IPv6Network, ip_network

from yarl import URL

from coucou.game.errors import CoucouError, quoted
from coucou.server.limits import Limits
from coucou.table.state import Settings

Network = IPv4Network | IPv6Network


@dataclass(frozen=True, kw_only=True)
class Config:
    host: str
    port: int
    database: str = field(repr=False)
    defaults: Settings
    public_url: URL | None = None
    trusted_proxies: tuple[Network, ...] = ()
    metrics: bool = False
    limits: Limits = field(default_factory=Limits)


def parse_public_url(text: str) -> URL:
    """The server's root as phones see it, with a final slash."""
    try:
        url = URL(text.strip())
    except ValueError:
        url = URL()
    if url.scheme not in ("http", "https") or not url.host or url.user or url.query or url.fragment:
        raise CoucouError(
            f"--public-url must look like https://example.org/coucou, not {quoted(text)}"
        )
    return url.with_path(url.path.rstrip("/") + "/")


def parse_proxies(texts: Iterable[str]) -> tuple[Network, ...]:
    try:
        return tuple(
            ip_network(part, strict=False)
            for text in texts
            for part in text.replace(",", " ").split()
        )
    except ValueError as error:
        raise CoucouError(f"--trusted-proxy takes an address or a network: {error}") from None
