"""Who is playing: each player's row, their session and their browsers."""
