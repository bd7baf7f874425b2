"""The use cases. The command line, the Python classes and the site only present them."""
