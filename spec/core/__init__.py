"""What every chapter is written with: verdicts, tolerances, conventions and metrics."""
