"""The insides of `check`: run the reader's function, compare it, and say what is wrong."""
