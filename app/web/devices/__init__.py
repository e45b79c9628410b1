"""Being the same player in several browsers."""
