"""The code box: from a typed code or a pasted link to its page."""
