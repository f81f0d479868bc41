"""From any table to parsed ratings: who gave what to which item, and on what scale."""
