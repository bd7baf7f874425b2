"""The club's server. It presents the application layer as pages and as JSON, and decides nothing.

A request passes the `guards`, which learn who is asking and in which language. Each route then
takes a `Visit` (as `Anyone`, `Reader`, `Member` or `Secretary`), calls a use case as its actor,
and answers through `pages` or with JSON. Any `RegimentoError` becomes a `Failure`, with its status
and its article. What a member can make slow goes through `workers`. `routes` lists the features.
"""
