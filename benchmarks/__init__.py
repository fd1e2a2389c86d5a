"""Speed and memory, as ratios within one run. docs/figures.md has the results and the method."""
