"""The files that course platforms give and take."""
