"""The names in a room's folder, for those who write it and those who read it."""

DATABASE, SESSION, REPORT = "room.sqlite", "session.parquet", "report.html"
STUDY, ANSWERS, IDENTITIES = "study.toml", "answers.csv", "identities.csv"
BEFORE, AFTER = "before", "after"  # when a study's question is asked
