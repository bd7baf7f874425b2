"""The routes of matches, in the order in which they are tried."""

from regimento.server.matches import api, lobby, seats, table

ROUTERS = (api.router, lobby.router, seats.router, table.router)
