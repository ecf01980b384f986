"""The course as a student gets it, installed afresh."""
