"""openapi-core as the judge of requests against an OpenAPI 3 document."""

import warnings
from typing import Any

from openapi_core import Config, OpenAPI
from openapi_core.contrib.werkzeug import WerkzeugOpenAPIRequest
from werkzeug.datastructures import Headers

from built import Built, Validator, as_received


def validator(document: dict[str, Any]) -> Validator:
    # Vendors' documents have flaws of their own; only the requests are on trial.
    openapi = OpenAPI.from_dict(document, config=Config(spec_validator_cls=None))  # type: ignore[arg-type]
    # It warns that it has no check for an OAuth token.
    warnings.filterwarnings("ignore", "Unsupported scheme type")

    def validate(built: Built, _: str) -> None:
        request = WerkzeugOpenAPIRequest(as_received(built))
        # WSGI would turn the header `api_key` into `Api-Key`.
        request.parameters.header = Headers(built["headers"])
        openapi.validate_request(request)

    return validate
