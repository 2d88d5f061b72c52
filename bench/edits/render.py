"""Renders pages with MkDocs or Sphinx. Each line of input is [path, source], and each line of output a page."""

import gc
import html
import io
import json
import logging
import re
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

Render = Callable[[str, str], tuple[str, list[str]]]


def mkdocs_renderer(folder: Path) -> Render:
    from mkdocs.config import load_config
    from mkdocs.structure.files import get_files
    from mkdocs.structure.pages import Page

    config = load_config(str(folder.parent / "mkdocs.yml"))
    files = get_files(config)
    log = io.StringIO()
    logging.getLogger("mkdocs").addHandler(logging.StreamHandler(log))

    def render(path: str, source: str) -> tuple[str, list[str]]:
        log.seek(log.truncate(0))
        file = files.get_file_from_path(path)
        file.content_string = source
        page = Page(None, file, config)
        page.read_source(config)
        page.render(config, files)
        return f"<title>{html.escape(page.title)}</title>{page.content}", log.getvalue().splitlines()

    return render


def stand_in_for_extensions(app: Any, sources: str) -> None:  # noqa: ANN401
    """The workspaces lack their extensions and their code. Unknown directives become boxes, and roles links."""
    from docutils import nodes
    from docutils.parsers.rst import directives, roles
    from docutils.parsers.rst.languages import en
    from sphinx.roles import XRefRole
    from sphinx.util.docutils import SphinxDirective

    def run(self: Any) -> list[Any]:  # noqa: ANN401
        return [nodes.container("", *self.parse_content_to_nodes(), classes=[self.name])]

    box = type("Box", (SphinxDirective,), {"has_content": True, "run": run})
    domains = [app.env.domains["py"], app.env.domains["std"]]
    for name in set(re.findall(r"\.\. ([\w-]+)::", sources)) - {*en.directives, *directives._directives}:
        if not any(name in domain.directives for domain in domains):
            app.add_directive(name, box)
    for name in set(re.findall(r"(?<!\w):([\w-]+):`", sources)) - {*en.roles, *roles._roles}:
        if not any(name in domain.roles for domain in domains):
            app.add_role(name, XRefRole())

    def missing(_app: object, _env: object, node: Any, content: object) -> object:  # noqa: ANN401
        return nodes.reference("", "", content, refuri=f"missing:{node['reftype']}/{node['reftarget']}")

    app.connect("missing-reference", missing)


def sphinx_renderer(folder: Path) -> Render:
    from sphinx.application import Sphinx

    log = io.StringIO()
    output = tempfile.mkdtemp(dir=folder.parent)
    app = Sphinx(folder, folder, output, output, "html", status=None, warning=log)
    stand_in_for_extensions(app, "\n".join(path.read_text() for path in folder.rglob("*.rst")))
    builder = app.builder
    builder.read()
    builder.prepare_writing(app.env.found_docs)
    # Colouring code takes most of the time, and shows nothing about an edit.
    builder.highlighter.highlight_block = lambda code, *_, **__: f"<pre>{html.escape(code)}</pre>"
    current: dict[str, str] = {}
    builder.handle_page = lambda _name, context, **_: current.update(body=context["body"])
    app.connect("source-read", lambda _app, _name, source: source.__setitem__(0, current["source"]))

    def render(path: str, source: str) -> tuple[str, list[str]]:
        log.seek(log.truncate(0))
        name, current["source"] = path.removesuffix(".rst"), source
        app.env.clear_doc(name)
        builder.read_doc(name)
        app.env._pickled_doctree_cache.pop(name, None)
        builder.write_doc(name, app.env.get_and_resolve_doctree(name, builder, tags=builder.tags))
        return current["body"], [
            re.sub(r"\d+", "", line) for line in re.findall(r"(?:WARNING|ERROR).*", log.getvalue())
        ]

    return render


def main() -> None:
    # By default, collecting garbage takes half of Sphinx's time.
    gc.set_threshold(500_000, 5, 5)
    render = {"mkdocs": mkdocs_renderer, "sphinx": sphinx_renderer}[sys.argv[1]](Path(sys.argv[2]))
    for line in sys.stdin:
        body, problems = render(*json.loads(line))
        print(json.dumps({"html": body, "problems": problems}), flush=True)


if __name__ == "__main__":
    main()
