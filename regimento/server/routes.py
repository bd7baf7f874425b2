"""The features' routes, in the order in which they are tried."""

from fastapi import APIRouter

from regimento.server import home, signing_in, tables

ROUTERS: tuple[APIRouter, ...] = (
    tables.router,
    home.router,
    signing_in.router,
)
