"""Who plays whom next. The rules say what is allowed and what is better, and this searches."""
