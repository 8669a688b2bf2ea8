"""From one submission's answers to its marks and feedback."""
