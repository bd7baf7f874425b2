"""What the JSON routes share."""

from fastapi import APIRouter
from pydantic import BaseModel, Field

_MEANINGS = {
    401: "No valid token",
    403: "Not permitted",
    404: "Unknown",
    409: "Out of date",
    413: "Too large",
    422: "Bad input, or a refusal by the rules",
    429: "Too often",
}


class Error(BaseModel):
    error: str = Field(description="A sentence, in the language of Accept-Language.")
    article: str | None = Field(description="The article behind a refusal, such as 15 § 2.")


def router() -> APIRouter:
    """For JSON routes. They are the only ones in the OpenAPI description."""
    return APIRouter(
        prefix="/api",
        responses={
            status: {"model": Error, "description": meaning}
            for status, meaning in _MEANINGS.items()
        },
    )
