"""Our worker for R, which serves engines and submissions alike, and needs no package."""
