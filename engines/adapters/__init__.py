"""Libraries as engines. Each calls the public API as a user would, and mends none of its answers.

An adapter imports only NumPy and its library, so that `--python` can run it in another environment.
"""
