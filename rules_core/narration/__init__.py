"""Events into words, and the fight as the page shows it."""
