"""bravado-core as the judge of requests against a Swagger 2 document."""

import base64
import json
import logging
from collections.abc import Iterable
from types import SimpleNamespace
from typing import Any

from bravado_core.request import unmarshal_request
from bravado_core.spec import Spec
from werkzeug.routing import Map, Rule

from built import Built, Validator, as_received


def validator(document: dict[str, Any]) -> Validator:
    # It warns of every title that two schemas share.
    logging.getLogger("bravado_core").setLevel(logging.ERROR)
    config = {"validate_swagger_spec": False, "use_models": False}
    spec = Spec.from_dict(document, config=config)  # type: ignore[no-untyped-call]

    def validate(built: Built, template: str) -> None:
        received = as_received(built)
        full = document.get("basePath", "").rstrip("/") + template
        routes = Map([Rule(full.replace("{", "<").replace("}", ">"))]).bind("")
        request = SimpleNamespace(
            path=routes.match(received.path)[1],
            query=first_or_all(received.args.lists()),
            form=first_or_all(received.form.lists()),
            headers=received.headers,
            files=received.files,
            json=lambda: json.loads(base64.b64decode(built["body"]) or "null"),
        )
        unmarshal_request(request, spec.get_op_for_request(built["method"], full))  # type: ignore[no-untyped-call]

    return validate


def first_or_all(lists: Iterable[tuple[str, list[str]]]) -> dict[str, str | list[str]]:
    return {name: values[0] if len(values) == 1 else values for name, values in lists}
