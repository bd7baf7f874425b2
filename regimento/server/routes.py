"""The features' routes, in the order in which they are tried."""

from fastapi import APIRouter

from regimento.server import home, league_pages, signing_in, tables

ROUTERS: tuple[APIRouter, ...] = (
    tables.router,
    home.router,
    signing_in.router,
    league_pages.router,  # last, so that a feature may take one of its addresses
)
