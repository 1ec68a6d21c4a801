"""What a stat sheet says, decided once for every markup."""
