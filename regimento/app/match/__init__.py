"""A match in progress. Each use case is told who is acting, and `access` says what they may do."""
