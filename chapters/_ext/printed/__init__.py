"""Check the equations that the pages print. CONTRIBUTING.md describes their notes."""
