"""Checks a page with axe-core, in the version that the page's package.json names."""

import json
import shutil
import subprocess

from workbook.course.clean_copy import PACKAGE

RUN = """async () => {
    const tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
    const { violations } = await axe.run({ runOnly: tags, resultTypes: ["violations"] });
    return violations.flatMap((rule) => rule.nodes.map((node) => `${rule.id}: ${node.target}`));
}"""


class Axe:
    def __init__(self, folder):
        package = json.loads((PACKAGE / "site" / "page" / "package.json").read_text())
        wanted = f"axe-core@{package['devDependencies']['axe-core']}"
        install = [shutil.which("npm"), "install", "--ignore-scripts", "--prefer-offline"]
        subprocess.run([*install, "--prefix", folder, wanted], check=True, capture_output=True)
        self._script = (folder / "node_modules" / "axe-core" / "axe.min.js").read_text("utf-8")

    def faults(self, page):
        if not page.evaluate("'axe' in window"):
            page.evaluate(self._script)
        found = []
        for scheme in ("dark", "light"):
            page.emulate_media(color_scheme=scheme)
            found += [f"{scheme}, {fault}" for fault in page.evaluate(RUN)]
        return found
