"""The front end that runs in the page's worker, under Pyodide."""
