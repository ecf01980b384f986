"""For a lecturer: whose work is whose, how far each student is, and marked assignments."""
