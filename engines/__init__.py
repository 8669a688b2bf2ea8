"""Implementations to run against the spec: three of our own, and adapters for libraries."""
