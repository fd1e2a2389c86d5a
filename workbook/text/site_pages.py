"""The words around the site's pages that are only read."""

KATAS = "Game loop katas"
NAVIGATION = {
    "Guide": "docs/learning.html",
    "Notebooks": "notebooks/index.html",
    "Slides": "docs/slides.html",
    "Handout": "docs/handout.html",
    "For facilitators": "docs/facilitating.html",
    "Licences": "licences.html",
}
ABOUT_THE_INSTALLED_WORKBOOK = """> This page is about the workbook as installed on a computer.
> Its commands need a terminal. To do the katas here in your browser, read [the guide](learning.md).

"""
NOTEBOOKS = """# The notebooks

Each one explains a part of the timing, with charts. Here they have been run for you. Where one
says **Predict**, settle on an answer before you open ours.
"""
