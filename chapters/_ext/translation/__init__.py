"""The Japanese edition: its prose is its own, and all else comes from the English."""
