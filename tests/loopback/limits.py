"""Discord's rate limits: the global one as published, and a channel's and a webhook's as they have been seen."""

import time
from collections.abc import Callable

from aiohttp import web

from tests.loopback.faults import answer
from tests.loopback.world import APP

GLOBAL, CHANNEL, WEBHOOK = (50, 1.0), (5, 5.0), (5, 2.0)  # requests in so many seconds


class Limits:
    def __init__(self) -> None:
        self._windows: dict[object, tuple[float, int]] = {}  # when each ends, and how many it has left
        self.refused = 0

    def _take(self, key: object, most: int, seconds: float) -> tuple[int, float]:
        """How many are left, which is negative if this one is too many, and for how long."""
        ends, left = self._windows.get(key, (0, 0))
        if ends <= (now := time.monotonic()):
            ends, left = now + seconds, most
        self._windows[key] = ends, max(left - 1, 0)
        return left - 1, ends - now

    def _refuse(self, seconds: float, *, everywhere: bool) -> web.Response:
        self.refused += 1
        return answer({"message": "slow down", "retry_after": seconds, "global": everywhere}, 429)

    def serve(self, method: str, path: str, route: Callable[[], web.Response]) -> web.Response:
        kind, major, *_ = (*path.split("/"), "")
        if kind == "interactions" or (kind, major) == ("webhooks", str(APP)):
            return route()
        left, seconds = self._take("global", *GLOBAL)
        if left < 0:
            return self._refuse(seconds, everywhere=True)
        limit = WEBHOOK if kind == "webhooks" else CHANNEL
        left, seconds = self._take((method, kind, major), *limit)
        response = self._refuse(seconds, everywhere=False) if left < 0 else route()
        told = {"Limit": limit[0], "Remaining": max(left, 0), "Reset-After": f"{seconds:.3f}", "Bucket": method + kind}
        response.headers.update({f"X-RateLimit-{name}": str(value) for name, value in told.items()})
        return response
