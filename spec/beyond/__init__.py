"""Chapters that go beyond the course. Each one names its published source."""
