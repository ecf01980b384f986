"""A package, so that Chromium and the server stop as soon as these tests end."""
