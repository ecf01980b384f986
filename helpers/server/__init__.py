"""JupyterLab, the deck, and the extensions that every Jupyter server here loads."""
