"""A run: putting cases to an engine, and turning its answers into a record."""
