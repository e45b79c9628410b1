"""The daily rival: one puzzle a day, the same for everyone."""
