"""Roundcaller's rules engine."""
