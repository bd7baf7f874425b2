"""Pages for a league and for a match. Published, they need no server, and fetch nothing.

A `LeagueView` works out only what is asked of it, and keeps in an `Archive` what will outlast
the next entry. `league_pages` knows each page by its address, `match_page` is a match's one page,
and `folder` writes files without touching anyone else's.
"""
