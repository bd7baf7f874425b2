"""The routes behind the guards, with every error in one shape."""

from importlib.metadata import version

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from regimento.server import pages
from regimento.server.failures import Failure
from regimento.server.guards import Guards
from regimento.server.hosting import Hosting
from regimento.server.routes import ROUTERS
from regimento.server.visits import Anyone, not_signed_in, visit_of
from regimento.support.errors import RegimentoError, Unknown
from regimento.support.i18n import _
from regimento.support.jsontypes import JsonObject

_ABOUT = (
    "The server acts as the member whose token is given. A POST that is repeated with the same "
    "Idempotency-Key header gets the first answer again, and does nothing more."
)
_MOST_FAULTS = 3


def _failure(request: Request, error: Exception) -> Failure:
    visit = visit_of(request)
    if isinstance(error, RegimentoError):
        failure = visit.failure(error)
        is_stranger = failure.status == 403 and not visit.credential and visit.wants_json
        return not_signed_in() if is_stranger else failure
    if isinstance(error, RequestValidationError):
        faults = error.errors()[:_MOST_FAULTS]
        if any(fault["loc"][0] == "path" for fault in faults):
            return Failure(404, _("there is nothing at this address"))
        if not any(fault["type"] == "json_invalid" or len(fault["loc"]) < 2 for fault in faults):
            fields = ", ".join(dict.fromkeys(ascii(each["loc"][1])[:40] for each in faults))
            message = _("these fields are missing, unknown or wrong: {fields}")
            return Failure(422, message.format(fields=fields))
    if isinstance(error, HTTPException) and error.status_code in (404, 405):
        return Failure(error.status_code, _("there is nothing at this address"))
    if visit.wants_json:
        return Failure(422, _("the body must be a JSON object, sent as application/json"))
    return Failure(422, _("this form could not be read; go back, and send it again"))


def _answer(request: Request, error: Exception) -> Response:
    response = pages.failed(visit_of(request), _failure(request, error))
    if isinstance(error, HTTPException):
        response.headers.update(error.headers or {})
    return response


def create(hosting: Hosting) -> FastAPI:
    app = FastAPI(
        title="Regimento",
        version=version("regimento"),
        description=_ABOUT,
        openapi_url=None,
        redirect_slashes=False,
    )
    app.add_middleware(Guards, hosting=hosting)
    for kind in (RegimentoError, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, _answer)

    @app.get("/health", summary="Whether the server is ready", openapi_extra={"security": []})
    async def health(visit: Anyone) -> dict[str, bool]:
        return {"ready": True}

    @app.get("/openapi.json", include_in_schema=False, response_model=None)
    def description(visit: Anyone) -> JsonObject:
        """The same for every club."""
        found = app.openapi()
        token = {"securitySchemes": {"token": {"type": "http", "scheme": "bearer"}}}
        return found | {"components": found["components"] | token, "security": [{"token": []}]}

    @app.get("/static/{name}", include_in_schema=False)
    async def static(visit: Anyone, name: str) -> Response:
        if name not in pages.static_files():
            raise Unknown(_("there is nothing at this address"))
        body, media_type = pages.static_files()[name]
        return Response(body, 200, {"cache-control": "max-age=31536000, immutable"}, media_type)

    # `include_router` would study every route over again, while the first visitor waits.
    for router in ROUTERS:
        app.router.routes.extend(router.routes)
    return app
