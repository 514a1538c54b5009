"""A request as the `requests` example prints it."""

import base64
from collections.abc import Callable
from typing import TypedDict
from urllib.parse import urlsplit

from werkzeug.wrappers import Request


class Built(TypedDict):
    method: str
    url: str
    headers: dict[str, str]
    body: str


# Takes a request and the path template of its operation, and raises if it is refused.
Validator = Callable[[Built, str], None]


def as_received(built: Built) -> Request:
    url = urlsplit(built["url"])
    return Request.from_values(
        path=url.path,
        base_url=f"{url.scheme}://{url.netloc}",
        query_string=url.query,
        method=built["method"],
        headers=built["headers"],
        data=base64.b64decode(built["body"]),
    )
