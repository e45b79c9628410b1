"""A league of bots on phones and on the projector."""
