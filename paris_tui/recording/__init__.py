"""Session files: one Parquet row an event."""
