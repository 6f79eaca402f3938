"""Every write. Each change to a game runs inside `transaction.changing`."""
