"""What every request passes through, whatever its feature: addresses, headers, limits and errors."""
