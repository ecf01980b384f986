"""The course as a static website. docs/website.md describes it."""


class SiteError(Exception):
    """The site cannot be built. The message says why, and what to do."""
