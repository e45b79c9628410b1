"""The builder: a player's own bot, and its Practice."""
