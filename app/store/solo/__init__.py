"""What is kept of play against the computer, outside the session."""
