"""Keep links from outside away from the operator's own network."""

import ipaddress
from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import Self
from urllib.parse import urlsplit
from urllib.request import getproxies

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.resolver import CachingThreadedResolver
from scrapy.utils.defer import maybe_deferred_to_future
from scrapy.utils.httpobj import urlparse_cached
from twisted.internet.base import ReactorBase
from twisted.internet.defer import Deferred, succeed
from twisted.internet.error import DNSLookupError

from classifier.errors import InputError
from researcher_crawler.middlewares.refusal import Refusal

Network = ipaddress.IPv4Network | ipaddress.IPv6Network
DEFAULT_PORTS = {"http": 80, "https": 443}
# IPv6 addresses that only wrap an IPv4 one: mapped, compatible and NAT64.
WRAPPERS = [ipaddress.ip_network(prefix) for prefix in ("::ffff:0:0/96", "::/96", "64:ff9b::/96")]
INNER_ENDINGS = (".local", ".localhost", ".internal", ".lan", ".home.arpa")


def parse_networks(cidrs: Sequence[str]) -> list[Network]:
    try:
        return [ipaddress.ip_network(cidr.strip(), strict=False) for cidr in cidrs if cidr.strip()]
    except ValueError as error:
        raise InputError(f"ALLOWED_PRIVATE_NETWORKS: {error}") from error


def is_allowed(address: str, allowed: Sequence[Network]) -> bool:
    ip = ipaddress.ip_address(address)
    if any(ip in network for network in allowed):
        return True
    if any(ip in wrapper for wrapper in WRAPPERS):
        return is_allowed(str(ipaddress.IPv4Address(int(ip) & 0xFFFFFFFF)), allowed)
    return ip.is_global and not ip.is_multicast


def origin(url: str) -> tuple[str, str | None, int | None]:
    parts = urlsplit(url)
    return parts.scheme, parts.hostname, parts.port or DEFAULT_PORTS.get(parts.scheme)


class PinningResolver(CachingThreadedResolver):
    """Keeps the first answer for a name, so that we connect to the very address that the guard checked."""

    def __init__(self, reactor: ReactorBase, cache_size: int, timeout: float) -> None:
        super().__init__(reactor, cache_size, timeout)
        self._pinned: dict[str, str] = {}

    def getHostByName(self, name: str, timeout: Sequence[int] = ()) -> Deferred[str]:
        key = name.lower()
        if key in self._pinned:
            return succeed(self._pinned[key])
        return super().getHostByName(name, timeout).addCallback(lambda ip: self._pinned.setdefault(key, ip))


class AddressGuardMiddleware:
    """Refuse private addresses, and all schemes but http(s). It sees every redirect, and robots.txt."""

    def __init__(self, allowed: Sequence[Network], services: Collection[str]) -> None:
        self._allowed = allowed
        self._services = {origin(url) for url in services}
        self._passed: set[str] = set()
        self._behind_proxy = bool(getproxies().keys() & DEFAULT_PORTS.keys())

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        services = getattr(crawler.spider, "services", None)
        networks = parse_networks(crawler.settings.getlist("ALLOWED_PRIVATE_NETWORKS"))
        return cls(networks, services.origins if services else ())

    async def process_request(self, request: Request) -> None:
        url = urlparse_cached(request)
        if url.scheme not in DEFAULT_PORTS or not (host := url.hostname):
            raise Refusal("not http(s)")
        if host in self._passed or ("service" in request.meta and origin(request.url) in self._services):
            return
        address = await self._address(host)
        if address and not is_allowed(address, self._allowed):
            raise Refusal("private address")
        self._passed.add(host)

    async def _address(self, host: str) -> str | None:
        from twisted.internet import reactor  # Importing it any earlier would install the wrong one.

        with suppress(ValueError):
            return str(ipaddress.ip_address(host))
        try:
            return str(await maybe_deferred_to_future(reactor.resolve(host)))  # type: ignore[arg-type]
        except (DNSLookupError, UnicodeError) as error:
            # On a campus with a proxy, only the proxy can look up outside names.
            name = host.rstrip(".")
            if self._behind_proxy and "." in name and not name.endswith(INNER_ENDINGS):
                return None
            raise Refusal("host not found", lasting=False) from error
