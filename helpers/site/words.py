"""What the built pages say. What their scripts say is in web/words.js."""

from helpers.locale import phrase

TITLE = phrase("Losses and Margins")
OPENING = phrase(
    "A course on linear classifiers, from the first loss to kernels and real data. It all runs in "
    "your browser: move a control, change any line of code, and the picture follows."
)
BEGIN, SLIDES = phrase("Begin the course"), phrase("Slides for the classroom")
LESSONS, LOOK_UP, LICENCES = phrase("Lessons"), phrase("Look up"), phrase("Licences")
PATHS = phrase(
    "Begin with lesson 00. The **core** is lessons 01 to 07, and the full course is all of them, "
    "in order. Each takes about 45 minutes. The [review](review.md) asks again what you have done, "
    "with fresh numbers."
)
FILE_NAMES = phrase("Start here"), phrase("Learning from examples")  # which stand in as titles
CORE, NEEDS = phrase("core"), phrase("after {lessons}")
REVIEW = phrase(
    "# Review\n\nQuestions from the lessons that you have worked in, with fresh numbers each time. "
    "Those that you have lately got wrong come first."
)
KEEPING = phrase(
    "## Your work\n\nYour answers and your changes are kept in this browser, and sent nowhere. "
    "Download them to keep a copy, to hand them in, or to load them on another device."
)
INSTALLING = phrase(
    "## On your own computer\n\nThe same lessons run in JupyterLab. Download {link}, the package "
    "that this site was built from. Then, with [uv](https://docs.astral.sh/uv/), run this in the "
    "folder that holds it:"
)
MORE_DOCS = phrase("# More, in English\n\nThese pages have not been translated.")
UNTRANSLATED = phrase("This page is in English only.")
NO_SCRIPT = phrase("JavaScript is off, so the labs are still pictures and no code can be run.")
IMPORTS, CODE, CLASSROOM = phrase("Imports"), phrase("Code"), phrase("Classroom")
YOUR_ANSWER, FIGURE = phrase("Your answer"), phrase("A figure")

# Sphinx's and Furo's own words, as they have them.
PERMALINK = phrase("Link to this heading")
CREDIT = phrase("Made with {sphinx} and {author}'s {furo}")
THEME = [
    *(phrase("Skip to content"), phrase("Back to top"), phrase("On this page"), phrase("Search")),
    *(phrase("Next"), phrase("Previous"), phrase("Home"), phrase("Contents"), phrase("Menu")),
    *(phrase("Expand"), phrase("Light mode"), phrase("Dark mode"), phrase("Error")),
    *(phrase("Auto light/dark, in light mode"), phrase("Auto light/dark, in dark mode")),
    *(phrase("Toggle site navigation sidebar"), phrase("Toggle table of contents sidebar")),
    phrase("Toggle Light / Dark / Auto color theme"),
    phrase("Please activate JavaScript to enable the search functionality."),
]
