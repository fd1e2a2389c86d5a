pytest_plugins = ["workbook.plugin.hooks"]
