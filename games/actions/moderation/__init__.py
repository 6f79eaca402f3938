"""What an operator does to games, players and the site. Each deed is logged in its own transaction."""
