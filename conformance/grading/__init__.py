"""Grading a class: from the download of a course platform to marks and feedback."""
