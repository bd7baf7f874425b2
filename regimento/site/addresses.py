"""Where things are within a page."""


def anchor(citation: str) -> str:
    """`15 § 2` is at `art-15.2`."""
    return "art-" + citation.replace(" § ", ".").replace("ú", "u")
