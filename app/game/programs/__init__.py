"""What the site keeps up with a program that calls it. docs/programs.md has the protocol."""
