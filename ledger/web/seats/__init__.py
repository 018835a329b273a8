"""A seat for each player: its link, what it sees and may do, and what it proposes to the GM."""
