"""What every room needs: refusals, limits, names and safe text."""
