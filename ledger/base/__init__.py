"""What every package needs: errors, limits, name matching, English, and reading and writing users' files."""
