"""The result record, and one renderer per format."""
