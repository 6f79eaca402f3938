"""Reading a class list. What the list does not make certain is asked of the host."""
