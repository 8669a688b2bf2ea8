"""Talking to an engine in another process, one line of JSON each way."""
