"""The simulations and charts behind the notebooks, kept here so that their cells stay short."""

import logging

# On its first run matplotlib may announce its font cache, which would land in a cell's output.
logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)
