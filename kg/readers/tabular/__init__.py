"""What all tabular input shares: CSV, TSV, workbooks and data frames become one `Sheet` of text."""
