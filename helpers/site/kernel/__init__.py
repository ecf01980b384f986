"""The Python that runs a page's cells in the reader's browser. It needs numpy alone."""
