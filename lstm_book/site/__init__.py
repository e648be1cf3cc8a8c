"""The Sphinx extension that turns the notebooks into a site that needs no other site."""

import sys
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx_exercise.directive import ExerciseDirective

from ..palette import COLOURS
from ..widgets import assets
from ..wording import SITE as words
from . import launch, packages, python, search, sharing, slides

__all__ = ["setup"]

HERE = Path(__file__).parent


def setup(app: Sphinx) -> dict[str, Any]:
    app.config.html_static_path.append(str(HERE / "static"))
    app.config.templates_path.append(str(HERE / "templates"))
    for sheet in ("book.css", "lstm-widgets.css", "print.css"):
        app.add_css_file(sheet)
    app.add_js_file("book.js")
    app.connect("builder-inited", _write_widget_assets)
    app.connect("html-page-context", _add_figure_scripts)
    app.connect("html-page-context", python.add_to_page)
    app.connect("html-page-context", _drop_thebe, priority=900)
    launch.connect(app)
    _connect_fetched(app)
    sharing.connect(app)
    # The notebooks number their exercises for JupyterLab. Sphinx counts to the same numbers.
    ExerciseDirective.option_spec["enumerator"] = str
    return {"parallel_read_safe": True}


def _connect_fetched(app: Sphinx) -> None:
    root = Path(app.srcdir)
    from_npm = packages.from_npm(root)
    libraries = packages.libraries(root) if from_npm else None
    if not libraries:
        print(words("build.offline"), file=sys.stderr)
    if from_npm:  # otherwise Sphinx's own search stays
        app.config.templates_path.append(str(HERE / "templates" / "search"))
        app.connect("build-finished", search.write)
    slides.connect(app, from_npm)
    python.write(root, Path(app.outdir) / "_static" / "python", from_npm, libraries)


def _write_widget_assets(app: Sphinx) -> None:
    # Equations and tables keep their color in a style attribute, which only !important beats.
    dark_math = "".join(
        f'html[data-theme="dark"] mjx-container [style*="rgb{tuple(bytes.fromhex(light[1:]))}"],'
        f'html[data-theme="dark"] .lstm-working [style*="{light}"]'
        f" {{ color: {dark} !important; }}\n"
        for light, dark in COLOURS.values()
    )
    files = {
        "lstm-widgets.css": assets.style_sheet() + dark_math,
        "lstm-core.js": assets.core_script(),
        **{f"lstm-figure-{kind}.js": assets.figure_script(kind) for kind in assets.KINDS},
        **{f"lstm-model-{name}.js": assets.model_script(name) for name in assets.MODELS},
    }
    static = Path(app.outdir) / "_static"
    static.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (static / name).write_text(text, encoding="utf-8")


def _add_figure_scripts(
    app: Sphinx, page: str, template: str, context: dict[str, Any], tree: Any
) -> None:
    """A page loads the figures that it has, and the core only if it has one."""
    kinds = assets.kinds_in(context.get("body", ""))
    if kinds:
        app.add_js_file("lstm-core.js", loading_method="defer")
    for kind in kinds:
        app.add_js_file(f"lstm-figure-{kind}.js", loading_method="defer")


def _drop_thebe(app: Sphinx, page: str, template: str, context: dict[str, Any], tree: Any) -> None:
    """Jupyter Book always loads Thebe, which is unused here and logs errors."""
    context["script_files"][:] = [
        script
        for script in context["script_files"]
        if "thebe" not in f"{script.filename} {script.attributes.get('body', '')}".lower()
    ]
