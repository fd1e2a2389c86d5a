"""The part of the workbook that runs inside pytest."""
