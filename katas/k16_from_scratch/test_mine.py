"""Your own tests. In this kata there are no others to look at."""
