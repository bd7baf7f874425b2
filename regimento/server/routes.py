"""The features' routes, in the order in which they are tried."""

from fastapi import APIRouter

from regimento.server import (
    demo,
    fixtures,
    home,
    league_pages,
    pairing,
    scoring,
    secretary,
    sheets,
    signing_in,
    tables,
)
from regimento.server.amending import ballot_api, ballots, drafting, elections
from regimento.server.matches import routes as matches
from regimento.server.results import entering, mending, reviewing, scripts

ROUTERS: tuple[APIRouter, ...] = (
    tables.router,
    *matches.ROUTERS,
    scoring.router,
    home.router,
    signing_in.router,
    entering.router,
    reviewing.router,
    mending.router,
    scripts.router,
    fixtures.router,
    pairing.router,
    secretary.router,
    sheets.router,
    demo.router,
    ballot_api.router,
    ballots.router,
    elections.router,
    drafting.router,
    league_pages.router,  # last, so that a feature may take one of its addresses
)
