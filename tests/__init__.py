"""The tests, arranged as the package is. `lessons/` tests the notebooks and the docs."""
