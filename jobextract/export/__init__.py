"""Records, written as CSV, JSON Lines, XLSX, Parquet or a view for the terminal."""
