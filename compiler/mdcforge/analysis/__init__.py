"""What the numbers mean in play: fights, odds, balance and differences."""
