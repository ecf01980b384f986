"""Keep the Korean edition in step with the English: gather, check, compile and generate."""

from helpers import locale

KOREAN = "ko"
CATALOGUES = locale.HERE / KOREAN
