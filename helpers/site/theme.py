"""Furo's templates, with their words in the page's language, and with the switch to another."""

import re
from typing import Any

from sphinx.builders import Builder
from sphinx.jinja2glue import BuiltinTemplateLoader

from helpers.locale import say, speaking
from helpers.site import words

CREDIT = r"(?s)\{% trans %\}Made with .*?Furo</a>\s*\{% endtrans %\}"
LINKS = {
    "sphinx": '<a href="https://www.sphinx-doc.org/">Sphinx</a>',
    "author": '<a class="muted-link" href="https://pradyunsg.me">@pradyunsg</a>',
    "furo": '<a href="https://github.com/pradyunsg/furo">Furo</a>',
}
WORDS = rf"""(?<=[>"}}])\s*({"|".join(map(re.escape, words.THEME))})\s*(?=[<"{{])"""


class Templates(BuiltinTemplateLoader):
    """Furo has no catalogue, and many of its words are not marked for one."""

    def init(self, builder: Builder, *arguments: Any, **options: Any) -> None:
        super().init(builder, *arguments, **options)
        self.language = builder.config.language

    def get_source(self, environment: Any, template: str) -> Any:
        text, *rest = super().get_source(environment, template)
        with speaking(self.language):
            text = re.sub(CREDIT, say(words.CREDIT, **LINKS), text)
            text = re.sub(WORDS, lambda found: say(found[1]), text)
        return text.replace('<div class="page">', '{{ switch }}<div class="page">'), *rest
