"""Players' own programs: their keys, the starter files, and the protocol that docs/programs.md describes."""
