"""How a league of bots is played. A bot is known by its side: its position among the entrants, from 0."""
