"""What an operation is made of, and where operations are found."""
